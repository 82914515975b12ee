import { parseDuration } from '@chronosplit/core';
import { eligibleRows, type Timeline } from '@chronosplit/drift';
import type { Engine } from '@chronosplit/io';
import type { Manifest } from '@chronosplit/snapshot';
import {
  ASSIGNMENT_COLUMNS,
  ASSIGNMENTS_FILE,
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
  const { reason, end, ...columns } = await readSnapshotTable(
    engine,
    folder,
    manifest,
    [ASSIGNMENTS_FILE],
    (table) =>
      table.read({
        ...ASSIGNMENT_COLUMNS,
        reason: { as: 'text', column: 'reason' },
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
    eligible: eligibleRows(reason.codes, reason.values),
    heldOutUsers: manifest.heldOutUsers,
    frozen: isFrozen ? { split, unseen } : undefined,
  };
}
