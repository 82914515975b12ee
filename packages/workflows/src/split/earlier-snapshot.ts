import {
  command,
  messageFields,
  msg,
  parseDuration,
  REASONS,
  type Reason,
  type Warning,
} from '@chronosplit/core/internal';
import type { Engine } from '@chronosplit/io/internal';
import type { Extension, Manifest } from '@chronosplit/snapshot/internal';
import { cutHistory, emptyEdges, holdOutHistory, measureEdges } from '@chronosplit/split/internal';
import { ASSIGNMENTS_FILE, assignmentColumns, openSnapshotTable } from '../snapshot-folder';

/** The reasons that the split itself gives, to windows that were eligible. */
const WAS_ELIGIBLE = new Set<string | null>([
  null,
  'purged',
  'before_test_period',
] satisfies (Reason | null)[]);

/** The earlier snapshot may be one that does not fit in memory. */
const ROWS_AT_ONCE = 2 ** 21;

/** Each user's side of the hold-out line and their cuts, in a snapshot and in all that it extends. */
export async function readExtension(engine: Engine, folder: string, manifest: Manifest): Promise<Extension> {
  const { policy, mapping } = manifest;
  const table = await openSnapshotTable(engine, folder, manifest, [ASSIGNMENTS_FILE]);
  const { user, start, split } = assignmentColumns(manifest);
  const plan = await table.plan({
    user,
    start,
    split,
    end: mapping.window === null ? { as: 'time', column: 'end' } : undefined,
    eligible: {
      as: 'choice',
      column: 'reason',
      among: REASONS,
      choose: (reason: string | null) => +WAS_ELIGIBLE.has(reason),
    },
  });
  const users = plan.columns.find(({ key }) => key === 'user')?.values ?? [];
  const edges = emptyEdges(users);
  const hasEligible = new Uint8Array(users.length + 1);
  const duration = parseDuration(mapping.window ?? '0');
  for (const range of table.ranges(ROWS_AT_ONCE)) {
    const { user, start, end, split, eligible } = await table.collect(plan, { range });
    measureEdges({ user, start: start.micros, end: end?.micros, duration }, split, policy, edges);
    for (let row = 0; row < eligible.length; row++) hasEligible[user.codes[row] + 1] |= eligible[row];
  }
  const earlier = manifest.extends ?? undefined;
  const eligible = users.filter((_, code) => hasEligible[code + 1]);
  return {
    id: manifest.id,
    ...holdOutHistory(eligible, manifest.heldOutUsers, earlier),
    cuts: cutHistory([edges], policy, earlier?.cuts),
  };
}

/** The cuts of a snapshot are read off its rows, but those before it are known only if it records them. */
export function unknownCutWarnings({ extends: before }: Manifest): Warning[] {
  if (!before || before.cuts) return [];
  const message = msg`The earlier snapshot does not record the cuts of the one that it extends, ${before.id.slice(0, 12)}, so rows that trained there may be tested here. Before scoring a model of that age, ${command('diff')} its snapshot against this one.`;
  return [{ code: 'history_without_cuts', ...messageFields(message), details: { id: before.id } }];
}
