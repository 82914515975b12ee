import {
  InputError,
  MISSING,
  msg,
  option,
  parseDuration,
  quote,
  REASONS,
  type Reason,
  reasonCode,
  type TextColumn,
  toWindows,
} from '@chronosplit/core/internal';
import { type Engine, FileTable } from '@chronosplit/io/internal';
import type { Manifest } from '@chronosplit/snapshot/internal';
import type { SplitRows } from '@chronosplit/split/internal';
import { openPartitions } from '../predict/model-data';
import { readAssignments } from '../snapshot-folder';
import { sessionReadOptions } from '../split/session-read-options';

const DROPPED = [reasonCode('out_of_range'), reasonCode('invalid')];

/** A snapshot's rows, indexed by `row_id`. Only sessions that a column names need more than its assignments. */
export async function readSplitRows(
  engine: Engine,
  folder: string,
  manifest: Manifest,
): Promise<{ rows: SplitRows; truth: TextColumn }> {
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
      session: mapping.sessionGap ? undefined : await readSessionIds(engine, folder, manifest),
      label: undefined,
      rejected: undefined,
      missingCritical: undefined,
    };
    rows.sessions = toWindows(columns, { ...mapping, dropInvalid: true }).sessions;
  }
  return { rows, truth };
}

async function readSessionIds(engine: Engine, folder: string, manifest: Manifest): Promise<Int32Array> {
  const { mapping, output, counts } = manifest;
  const column = mapping.session as string;
  if (output.format === null) {
    throw new InputError(
      'assignments_only',
      msg`This snapshot keeps sessions whole, and was written with ${option('assignmentsOnly')}, so it lacks the column ${quote(column)} that names them.`,
      msg`Split again without ${option('assignmentsOnly')}.`,
      { file: folder },
    );
  }
  // A session may begin with an excluded window, but none reaches into test.
  const { files } = await openPartitions(engine, folder, manifest, ['train', 'validation', 'excluded']);
  const table = await FileTable.open(engine, files, sessionReadOptions(manifest));
  const { rowIds, session } = await table.read({
    rowIds: { as: 'number', column: output.rowIdColumn },
    session: { as: 'id', column },
  });
  const ids = new Int32Array(counts.total).fill(MISSING);
  for (let row = 0; row < rowIds.length; row++) ids[rowIds[row]] = session[row];
  return ids;
}
