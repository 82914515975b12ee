import { gather, InputError } from '@chronosplit/core';
import type { Counts } from './counts';

export type Floats = Float32Array | Float64Array;

/** What a model said about some rows. It needs `prediction` or `probabilities`. */
export interface ModelOutput {
  /** Class codes; `MISSING` abstains. */
  prediction?: Int32Array;
  confidence?: Floats;
  /** One column per class, a gap meaning 0. A column after the last class is the reject label's. */
  probabilities?: readonly (Floats | undefined)[];
  /** Column names for errors. */
  names?: { confidence?: string; probabilities?: readonly (string | undefined)[] };
}

export interface Truths {
  /** Class codes. A row with `MISSING` is skipped unchecked. */
  truth: Int32Array;
  user?: Int32Array;
  /** 1 for unseen, 0 for seen. */
  unseen?: Uint8Array;
  /** Microseconds since 1970. Only used when `needsDays`. */
  start?: Float64Array;
}

export interface Batch extends Truths, ModelOutput {
  /** What `addBatch` returned for a second model on these rows. It pairs the models row by row. */
  against?: Int32Array;
  /** The position of the first row in its table, for errors. */
  firstRow?: number;
}

const COLUMNS = ['truth', 'user', 'unseen', 'start', 'prediction', 'confidence', 'against'] as const;

export function takeBatch(batch: Batch, rows: Int32Array): Batch {
  const columns = COLUMNS.map((key) => [key, batch[key] && gather(batch[key], rows)]);
  const probabilities = batch.probabilities?.map((column) => column && gather(column, rows));
  return { ...Object.fromEntries(columns), probabilities, names: batch.names };
}

export function checkShape({ classes, users }: Counts, batch: Batch): void {
  const { truth, user, prediction, probabilities } = batch;
  if (!prediction && !probabilities) throw invalidBatch('It has neither predictions nor probabilities.');
  if (!user !== !users) throw invalidBatch('Only one of it and the layout has users.');
  if (probabilities && ![0, 1].includes(probabilities.length - classes.length)) {
    throw invalidBatch('It does not have one probability column per class.');
  }
  const columns = [...COLUMNS.map((key) => batch[key]), ...(probabilities ?? [])];
  if (columns.some((column) => column && column.length !== truth.length)) {
    throw invalidBatch('Its columns differ in length.');
  }
}

export function invalidBatch(problem: string, rowId?: number): InputError {
  const fix = 'Pass columns of one length, coded by the layout of the counts.';
  return new InputError('invalid_batch', `This batch cannot be counted. ${problem}`, fix, { rowId });
}
