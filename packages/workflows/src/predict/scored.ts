import { gather, InputError, MISSING } from '@chronosplit/core/internal';
import { describeFile, type Engine, FileTable } from '@chronosplit/io/internal';
import { RowMatcher } from '@chronosplit/metrics/internal';
import type { ImbalanceMethod } from '@chronosplit/split/internal';

/** One fit and one scoring. Rows are given by `row_id`. */
export interface ModelJob {
  /** Each needs a truth. A row that is listed twice trains twice. */
  train: Uint32Array;
  weights: Record<string, number> | null;
  /** What to tell a command about how the classes were balanced. */
  imbalance?: ImbalanceMethod | null;
  /** For `{validation}`, which is otherwise empty. */
  validation?: Uint32Array;
  /** At least one, all different. */
  score: Uint32Array;
}

/** A model's output file, known to hold exactly the rows that were asked for. */
export interface Scored {
  table: FileTable;
  /** For each row of `table`, its index in the job's `score`. */
  positions: Int32Array;
}

export async function openScored(engine: Engine, path: string, wanted: Uint32Array): Promise<Scored> {
  // A predicted class may be called NA.
  const table = await FileTable.open(engine, [describeFile(path)], { naValues: [] });
  if (!table.columnNames.includes('row_id')) {
    throw new InputError('missing_column', 'It has no column row_id.', 'Copy it from {input}.');
  }
  const { ids } = await table.read({ ids: { as: 'number', column: 'row_id' } });
  const indexOf = indexRows(wanted);
  const isWanted = new Uint8Array(indexOf.length);
  for (let i = 0; i < wanted.length; i++) isWanted[wanted[i]] = 1;
  const matcher = new RowMatcher(isWanted);
  const rows = matcher.match(ids);
  if (matcher.finish().ignored === 0) return { table, positions: gather(indexOf, rows) };
  const problem = `It has rows that are not in {input}, such as row_id ${ids[rows.indexOf(MISSING)]}.`;
  throw new InputError('row_mismatch', problem, 'Score only the rows of {input}.');
}

/** For each `row_id` up to the highest, its index in `ids`, or -1. */
export function indexRows(ids: Uint32Array | Float64Array): Int32Array {
  let highest = 0;
  for (let i = 0; i < ids.length; i++) highest = Math.max(highest, ids[i]);
  const indexOf = new Int32Array(highest + 1).fill(-1);
  for (let i = 0; i < ids.length; i++) indexOf[ids[i]] = i;
  return indexOf;
}
