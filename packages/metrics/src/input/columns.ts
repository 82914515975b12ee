import {
  columnParts,
  findColumn,
  InputError,
  MISSING,
  NOT_A_FLAG,
  quoteList,
  requireColumn,
  requireColumnParts,
} from '@chronosplit/core';
import type { Truths } from '../counts/batch';
import type { EvaluateOptions } from '../options';

export interface ModelColumns {
  prediction?: string;
  confidence?: string;
  probabilities: string[];
}

export interface TruthColumns {
  label: string;
  user?: string;
  unseen?: string;
  time?: string;
}

export const PROBABILITY_PREFIX = /^\s*p[_ ](?=\s*\S)/i;

/** A column that an option names must be there; a default one need not. */
function optional(names: readonly string[], given: string | undefined, flag: string, usual: string) {
  return given === undefined ? findColumn(names, usual) : requireColumn(names, given, flag);
}

export function mapModelColumns(names: readonly string[], options: EvaluateOptions): ModelColumns {
  const prediction = optional(names, options.prediction, '--prediction', 'prediction');
  const confidence = optional(names, options.confidence, '--confidence', 'confidence');
  const taken = [
    prediction,
    confidence,
    options.label,
    options.unseen,
    ...[options.user, options.time].flatMap((name) => columnParts(names, String(name ?? ''))),
  ];
  const probabilities =
    options.probabilities?.map((name) => requireColumn(names, name, '--probabilities')) ??
    names.filter((name) => PROBABILITY_PREFIX.test(name) && !taken.includes(name));
  if (prediction === undefined && probabilities.length === 0) {
    requireColumn(
      names,
      'prediction',
      '--prediction',
      'Or give probabilities, as p_<class> or with --probabilities.',
    );
  }
  return { prediction, confidence, probabilities };
}

/** For predictions that carry their own truth. */
export function mapTruthColumns(names: readonly string[], options: EvaluateOptions): TruthColumns {
  return {
    label: requireColumn(names, options.label ?? 'label', '--label'),
    user: options.user ? requireColumnParts(names, options.user, '--user') : findColumn(names, 'user_id'),
    unseen: optional(names, options.unseen, '--unseen', 'unseen'),
    time: options.time
      ? requireColumnParts(names, options.time, '--time')
      : (findColumn(names, 'bucket_start_ts') ?? findColumn(names, 'timestamp')),
  };
}

/** Throws for the first row that has a truth but no user, cohort or time. Returns how many have no truth. */
export function checkTruths(
  { truth, user, unseen, start }: Truths,
  columns: TruthColumns,
  firstRow = 0,
): number {
  let withoutTruth = 0;
  for (let row = 0; row < truth.length; row++) {
    const rowId = firstRow + row;
    if (truth[row] === MISSING) withoutTruth++;
    else if (user && user[row] === MISSING) {
      const place = { rowId, column: columns.user };
      throw new InputError('missing_user', 'This row has no user.', 'Fill it in or remove the row.', place);
    } else if (unseen && unseen[row] === NOT_A_FLAG) {
      const fix = `Write one of ${quoteList(['true', 'false', '1', '0'])}, or name the right column with --unseen.`;
      throw new InputError('invalid_flag', 'This is neither true nor false.', fix, {
        rowId,
        column: columns.unseen,
      });
    } else if (start && Number.isNaN(start[row])) {
      const fix = 'Correct it, or say how times are written with --time-format.';
      throw new InputError('invalid_time', 'This is not a time.', fix, { rowId, column: columns.time });
    }
  }
  return withoutTruth;
}
