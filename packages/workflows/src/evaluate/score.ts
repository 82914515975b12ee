import { gather, InputError, SPLITS, type Split } from '@chronosplit/core';
import {
  type Counted,
  type CountSettings,
  countRows,
  type LabelledRows,
  type ModelValues,
  SECOND_MODEL,
} from '@chronosplit/metrics';
import type { Manifest } from '@chronosplit/snapshot';
import type { Assignments } from '../snapshot-folder';
import { type Predictions, throwLocated } from './read-predictions';
import type { About } from './write-evaluation';

/** The `row_id`s of one partition. */
export function rowsOfSplit({ split }: Pick<Assignments, 'split'>, name: Split): Int32Array {
  const code = SPLITS.indexOf(name);
  const rows = new Int32Array(split.length);
  let count = 0;
  for (let row = 0; row < split.length; row++) if (split[row] === code) rows[count++] = row;
  return rows.subarray(0, count);
}

export function labelledRows(
  { truth, user, unseen, start }: Omit<Assignments, 'table'>,
  rows: Int32Array,
): LabelledRows {
  return {
    label: { ...truth, codes: gather(truth.codes, rows) },
    user: { ...user, codes: gather(user.codes, rows) },
    unseen: gather(unseen, rows),
    start: gather(start, rows),
  };
}

const isFromFile = (model: ModelValues): model is Predictions => 'sourceRows' in model;

/** `countRows`, whose errors name the file, row and value if the model was read from a file. */
export async function countModels(
  rows: LabelledRows,
  model: ModelValues,
  settings: CountSettings = {},
): Promise<Counted> {
  try {
    return countRows(rows, model, settings);
  } catch (error) {
    const culprit =
      error instanceof InputError && error.place.file === SECOND_MODEL ? settings.against : model;
    if (culprit && isFromFile(culprit)) await throwLocated(error, culprit);
    throw error;
  }
}

export const aboutSnapshot = ({ id, policy }: Manifest, split: Split): About => ({
  snapshot: { id, policyVersion: policy.version, split },
});
