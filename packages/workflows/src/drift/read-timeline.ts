import { parseDuration } from '@chronosplit/core';
import { eligibleRows, type Timeline } from '@chronosplit/drift';
import type { Engine } from '@chronosplit/io';
import type { Manifest } from '@chronosplit/snapshot';
import { readAssignments } from '../snapshot-folder';

export async function readTimeline(
  engine: Engine,
  folder: string,
  manifest: Manifest,
  isFrozen: boolean,
): Promise<Timeline> {
  const { table, user, truth, start, split, unseen } = await readAssignments(engine, folder, manifest);
  const { window } = manifest.mapping;
  const { reason, end } = await table.read({
    reason: { as: 'text', column: 'reason' },
    end: window === null ? { as: 'time', column: 'end' } : undefined,
  });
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
