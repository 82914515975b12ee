import { InputError, MISSING } from '@chronosplit/core/internal';
import {
  type AnyEvaluation,
  countRows,
  decideRows,
  type LabelledRows,
  type ModelValues,
  type Settings,
  summarize,
} from '@chronosplit/metrics/internal';
import type { FoldResult } from './result';

/** One fold's rows and the model's output for them. */
export interface FoldJob {
  rows: LabelledRows;
  model: ModelValues;
  settings: Settings;
  /** For errors: where each of these rows is in the fold, unless they are all of it. */
  positions?: Int32Array;
}

export interface FoldScore extends Pick<FoldResult<AnyEvaluation>, 'metrics'> {
  /** As `decideRows` gives them. */
  outcomes: Int32Array;
}

/** Checks the model's output and scores it. It takes and gives plain data, so that another thread can do it. */
export function scoreFold({ rows, model, settings, positions }: FoldJob): FoldScore {
  const { label } = rows;
  const hasTruth =
    label instanceof Float64Array
      ? label.some((target) => !Number.isNaN(target))
      : label.codes.some((code) => code !== MISSING);
  try {
    const counted = hasTruth ? countRows(rows, model, settings) : undefined;
    const known = counted?.withoutTruth === 0 ? counted.outcomes : undefined;
    const { outcomes } = decideRows(label, model, settings, known);
    if (!counted) return { outcomes, metrics: null };
    const { perUser } = counted.counts;
    const { classes, overall, seen, unseen, users } = summarize<AnyEvaluation>(counted.counts, {
      users: perUser,
    });
    return { outcomes, metrics: { classes, overall, seen, unseen, ...(perUser && { users }) } };
  } catch (error) {
    throw positions && error instanceof InputError
      ? error.at({ rowId: positions[error.place.rowId ?? -1] })
      : error;
  }
}
