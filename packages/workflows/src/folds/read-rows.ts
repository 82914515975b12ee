import {
  MISSING,
  parseDuration,
  quote,
  REASONS,
  type Reason,
  reasonCode,
  type TextColumn,
  toWindows,
} from '@chronosplit/core/internal';
import { type Engine, FileTable } from '@chronosplit/io/internal';
import type { SplitRows } from '@chronosplit/split/internal';
import { readAssignments } from '../snapshot-folder';
import { openRows, type Snapshot } from '../snapshot-rows';
import { sessionReadOptions } from '../split/session-read-options';

const DROPPED = [reasonCode('out_of_range'), reasonCode('invalid')];

/** A snapshot's rows, indexed by `row_id`. Only sessions that a column names need more than its assignments. */
export async function readSplitRows(
  engine: Engine,
  snapshot: Snapshot,
): Promise<{ rows: SplitRows; truth: TextColumn }> {
  const { folder, manifest } = snapshot;
  const { mapping, policy } = manifest;
  const { user, start, split, truth, table } = await readAssignments(engine, folder, manifest);
  const { reason, end } = await table.read({
    reason: {
      as: 'choice',
      column: 'reason',
      among: REASONS,
      choose: (name: string | null) => reasonCode(name as Reason),
    },
    end: mapping.window === null ? { as: 'time', column: 'end' } : undefined,
  });
  const duration = parseDuration(mapping.window ?? '0');
  const rows: SplitRows = { user, start, end: end?.micros, duration, split, reason, sessions: undefined };
  if (policy.boundary === 'session') {
    // Rows without a user count for no session, as those that the split dropped did not.
    const codes = user.codes.map((code, row) => (DROPPED.includes(reason[row]) ? MISSING : code));
    const columns = {
      user: { ...user, codes },
      start: { micros: start, warnings: [] },
      end,
      session: mapping.sessionGap ? undefined : await readSessionIds(engine, snapshot),
      label: undefined,
      rejected: undefined,
      missingCritical: undefined,
    };
    rows.sessions = toWindows(columns, { ...mapping, dropInvalid: true }).sessions;
  }
  return { rows, truth };
}

async function readSessionIds(engine: Engine, snapshot: Snapshot): Promise<Int32Array> {
  const { manifest } = snapshot;
  const column = manifest.mapping.session as string;
  const need = `The folds keep sessions whole, so they need the column ${quote(column)}.`;
  // A session may begin with an excluded window, but none reaches into test.
  const { table, idColumn } = await openRows(engine, snapshot, ['train', 'validation', 'excluded'], {
    need,
    columns: [column],
  });
  const request = { as: 'id', column } as const;
  if (idColumn === undefined) return (await table.read({ session: request })).session;
  const partitions = await FileTable.open(engine, table.files, {
    ...sessionReadOptions(manifest),
    keyColumns: () => [idColumn, column],
  });
  const { rowIds, session } = await partitions.read({
    rowIds: { as: 'number', column: idColumn },
    session: request,
  });
  const ids = new Int32Array(manifest.counts.total).fill(MISSING);
  for (let row = 0; row < rowIds.length; row++) ids[rowIds[row]] = session[row];
  return ids;
}
