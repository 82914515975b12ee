import { InputError, plural } from '@chronosplit/core';
import { type Engine, FileTable, findInputFiles } from '@chronosplit/io';
import type { ImbalanceMethod } from '@chronosplit/split';

/** One fit and one scoring. Rows are given by `row_id`. */
export interface ModelJob {
  /** Each needs a truth. A row that is listed twice trains twice. */
  train: Uint32Array;
  weights: Record<string, number> | null;
  /** What to tell a command about how the classes were balanced. */
  imbalance?: ImbalanceMethod;
  /** For `{validation}`, which is otherwise empty. */
  validation?: Uint32Array;
  /** At least one, all different. */
  score: Uint32Array;
}

/** A model's output file, known to hold exactly the rows that were asked for. */
export interface Scored {
  table: FileTable;
  /** For each of the job's `score`, its row in `table`. */
  positions: Uint32Array;
}

export async function openScored(engine: Engine, path: string, wanted: Uint32Array): Promise<Scored> {
  const table = await FileTable.open(engine, await findInputFiles([path]));
  if (!table.columnNames.includes('row_id')) throw wrongRows('It has no column row_id.');
  const { ids } = await table.read({ ids: { as: 'number', column: 'row_id' } });
  const indexOf = indexRows(wanted);
  const positions = new Uint32Array(wanted.length).fill(ids.length);
  for (let row = 0; row < ids.length; row++) {
    const index = indexOf[ids[row]] ?? -1;
    if (Number.isNaN(ids[row])) throw wrongRows(`Its row ${row + 1} has no number for a row_id.`);
    if (index < 0) throw wrongRows(`It has row_id ${ids[row]}, which is not in {input}.`);
    if (positions[index] < row) throw wrongRows(`It has row_id ${ids[row]} twice.`);
    positions[index] = row;
  }
  if (ids.length === wanted.length) return { table, positions };
  const first = wanted[positions.indexOf(ids.length)];
  throw wrongRows(
    `It lacks ${plural(wanted.length - ids.length, 'row')} of {input}, such as row_id ${first}.`,
  );
}

/** For each `row_id` up to the highest, its index in `ids`, or -1. */
export function indexRows(ids: Uint32Array | Float64Array): Int32Array {
  let highest = 0;
  for (let i = 0; i < ids.length; i++) highest = Math.max(highest, ids[i]);
  const indexOf = new Int32Array(highest + 1).fill(-1);
  for (let i = 0; i < ids.length; i++) indexOf[ids[i]] = i;
  return indexOf;
}

const wrongRows = (problem: string) => new InputError('wrong_rows', problem, 'Score each row once.');
