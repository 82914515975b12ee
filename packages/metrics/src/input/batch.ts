import { gather, InputError } from '@chronosplit/core/internal';
import type { Counts } from '../counts';

export type Floats = Float32Array | Float64Array;

/** What a model said about some rows. A classifier needs `prediction` or `probabilities`. */
export interface ModelOutput {
  /** Class codes; `MISSING` abstains. */
  prediction?: Int32Array;
  confidence?: Floats;
  /** One column per class, a gap meaning 0. A column after the last class is the reject label's. */
  probabilities?: readonly (Floats | undefined)[];
  /** A regression's prediction. */
  quantity?: Floats;
  /** Column names for errors. */
  names?: {
    truth?: string;
    confidence?: string;
    quantity?: string;
    probabilities?: readonly (string | undefined)[];
  };
}

export interface Truths {
  /** Class codes, or a regression's numbers. A row with `MISSING` or NaN is skipped unchecked. */
  truth: Int32Array | Floats;
  user?: Int32Array;
  /** 1 for unseen, 0 for seen. */
  unseen?: Uint8Array;
  /** Microseconds since 1970. With one user or none, it makes days the units of intervals. */
  start?: Float64Array;
  /** For each of the layout's groupings, each row's group, or `MISSING` for none. */
  groups?: readonly Int32Array[];
}

export interface Batch extends Truths, ModelOutput {
  /** The position of the first row in its table, for errors. */
  firstRow?: number;
}

const COLUMNS = ['truth', 'user', 'unseen', 'start', 'prediction', 'confidence', 'quantity'] as const;

export function takeBatch(batch: Batch, rows: Int32Array): Batch {
  const columns = COLUMNS.map((key) => [key, batch[key] && gather(batch[key], rows)]);
  const probabilities = batch.probabilities?.map((column) => column && gather(column, rows));
  const groups = batch.groups?.map((column) => gather(column, rows));
  return { ...Object.fromEntries(columns), probabilities, groups, names: batch.names };
}

export function checkShape({ task, classes, users, groupings }: Counts, batch: Batch): void {
  const { truth, user, prediction, probabilities, quantity, groups = [] } = batch;
  if (task === 'regression' ? !quantity : !prediction && !probabilities)
    throw invalidBatch('It has no predictions.');
  if (!user !== !users) throw invalidBatch('Only one of it and the layout has users.');
  if (groups.length !== groupings.length) throw invalidBatch('It does not have one column per grouping.');
  if (probabilities && ![0, 1].includes(probabilities.length - classes.length)) {
    throw invalidBatch('It does not have one probability column per class.');
  }
  const columns = [...COLUMNS.map((key) => batch[key]), ...(probabilities ?? []), ...groups];
  if (columns.some((column) => column && column.length !== truth.length)) {
    throw invalidBatch('Its columns differ in length.');
  }
}

export function invalidBatch(problem: string, rowId?: number): InputError {
  const fix = 'Pass columns of one length, coded by the layout of the counts.';
  return new InputError('invalid_batch', `This batch cannot be counted. ${problem}`, fix, { rowId });
}
