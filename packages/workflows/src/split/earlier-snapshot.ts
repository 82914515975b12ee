import type { Reason } from '@chronosplit/core';
import type { Engine } from '@chronosplit/io';
import type { Extension, Manifest } from '@chronosplit/snapshot';
import { holdOutHistory } from '@chronosplit/split';
import { ASSIGNMENTS_FILE, openSnapshotTable } from '../snapshot-folder';

/** The reasons that the split itself gives, to windows that were eligible. */
const WAS_ELIGIBLE = new Set<string | null>([
  null,
  'purged',
  'before_test_period',
] satisfies (Reason | null)[]);

/** Which side of the hold-out line each user has been on, in a snapshot and in all that it extends. */
export async function readExtension(engine: Engine, folder: string, manifest: Manifest): Promise<Extension> {
  const table = await openSnapshotTable(engine, folder, manifest, [ASSIGNMENTS_FILE]);
  const { user, reason } = await table.read({
    user: { as: 'text', column: 'user' },
    reason: { as: 'text', column: 'reason' },
  });
  const wasEligible = Uint8Array.from([null, ...reason.values], (name) => Number(WAS_ELIGIBLE.has(name)));
  const hasEligible = new Uint8Array(user.values.length + 1);
  const [users, reasons] = [user.codes, reason.codes];
  for (let row = 0; row < users.length; row++) hasEligible[users[row] + 1] |= wasEligible[reasons[row] + 1];
  const eligible = user.values.filter((_, code) => hasEligible[code + 1]);
  return {
    id: manifest.id,
    ...holdOutHistory(eligible, manifest.heldOutUsers, manifest.extends ?? undefined),
  };
}
