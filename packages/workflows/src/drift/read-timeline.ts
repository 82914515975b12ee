import { parseDuration, REASONS } from '@chronosplit/core';
import { isEligible, type Timeline } from '@chronosplit/drift';
import type { Engine } from '@chronosplit/io';
import type { Manifest } from '@chronosplit/snapshot';
import {
  ASSIGNMENTS_FILE,
  assignmentColumns,
  decodeAssignments,
  readSnapshotTable,
} from '../snapshot-folder';

export async function readTimeline(
  engine: Engine,
  folder: string,
  manifest: Manifest,
  isFrozen: boolean,
): Promise<Timeline> {
  const { window } = manifest.mapping;
  const { eligible, end, ...columns } = await readSnapshotTable(
    engine,
    folder,
    manifest,
    [ASSIGNMENTS_FILE],
    (table) =>
      table.read({
        ...assignmentColumns(manifest),
        eligible: {
          as: 'choice',
          column: 'reason',
          among: REASONS,
          choose: (reason: string | null) => +isEligible(reason),
        },
        end: window === null ? { as: 'time', column: 'end' } : undefined,
      }),
  );
  const { user, truth, start, split, unseen } = decodeAssignments(columns, manifest);
  return {
    user,
    truth,
    start,
    end: end?.micros,
    duration: parseDuration(window ?? '0'),
    eligible,
    heldOutUsers: manifest.heldOutUsers,
    frozen: isFrozen ? { split, unseen } : undefined,
  };
}
