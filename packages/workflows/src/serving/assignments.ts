import { join } from 'node:path';
import { parquetToArrowStream } from '@chronosplit/io/internal';
import { ASSIGNMENTS_FILE } from '../snapshot-folder';

/** Writes a snapshot's assignments as an Arrow stream. */
export function exportAssignments({ snapshot, out }: { snapshot: string; out: string }): Promise<void> {
  return parquetToArrowStream(join(snapshot, ASSIGNMENTS_FILE), out);
}
