import { choicesFromText, parseDuration, REASONS } from '@chronosplit/core/internal';
import { isEligible, isValid, type Timeline } from '@chronosplit/drift/internal';
import type { Engine, FileTable } from '@chronosplit/io/internal';
import type { Manifest } from '@chronosplit/snapshot/internal';
import { readAssignments } from '../snapshot-folder';

export async function readTimeline(
  engine: Engine,
  folder: string,
  manifest: Manifest,
  isFrozen: boolean,
): Promise<{ timeline: Timeline; assignments: FileTable }> {
  const { window } = manifest.mapping;
  const { user, truth, target, start, split, unseen, table } = await readAssignments(
    engine,
    folder,
    manifest,
  );
  const { reason, end } = await table.read({
    reason: { as: 'text', column: 'reason', among: REASONS },
    end: window === null ? { as: 'time', column: 'end' } : undefined,
  });
  const timeline = {
    user,
    truth,
    target,
    start,
    end: end?.micros,
    duration: parseDuration(window ?? '0'),
    eligible: choicesFromText(reason, (text) => +isEligible(text)),
    valid: choicesFromText(reason, (text) => +isValid(text)),
    heldOutUsers: manifest.heldOutUsers,
    frozen: isFrozen ? { split, unseen } : undefined,
  };
  return { timeline, assignments: table };
}
