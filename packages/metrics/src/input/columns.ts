import {
  columnParts,
  conflictingOptions,
  findColumn,
  InputError,
  MISSING,
  msg,
  NOT_A_FLAG,
  normalizeText,
  option,
  quoteList,
  requireColumn,
  requireColumnParts,
} from '@chronosplit/core/internal';
import type { EvaluateOptions } from '../options';
import type { Truths } from './batch';

export interface ModelColumns {
  prediction?: string;
  confidence?: string;
  probabilities: string[];
  /** Set if the user listed `probabilities`: the class that each was paired with, if any. */
  pairedClasses?: (string | undefined)[];
}

export interface TruthColumns {
  label: string;
  user?: string;
  unseen?: string;
  time?: string;
}

export const PROBABILITY_PREFIX = /^\s*p[_ ](?=\s*\S)/i;

/** A column that an option names must be there; a default one need not. */
function optional(names: readonly string[], given: string | undefined, optionName: string, usual: string) {
  return given === undefined ? findColumn(names, usual) : requireColumn(names, given, optionName);
}

export function mapModelColumns(names: readonly string[], options: EvaluateOptions): ModelColumns {
  if (options.task === 'regression') return mapRegressionColumns(names, options);
  // A column that holds probabilities may be called `prediction` or `confidence`.
  const pairs = options.probabilities?.map((entry) => splitPair(names, entry));
  const others = names.filter((name) => !pairs?.some(({ column }) => column === name));
  const prediction = optional(
    options.prediction ? names : others,
    options.prediction,
    'prediction',
    'prediction',
  );
  const confidence = optional(
    options.confidence ? names : others,
    options.confidence,
    'confidence',
    'confidence',
  );
  const keys = [options.user, options.time].flatMap((name) => columnParts(names, String(name ?? '')));
  const taken = [prediction, confidence, options.label, options.unseen, ...keys, ...(options.by ?? [])];
  const probabilities =
    pairs?.map(({ column }) => column) ??
    names.filter((name) => PROBABILITY_PREFIX.test(name) && !taken.includes(name));
  if (prediction === undefined && probabilities.length === 0) {
    requireColumn(
      names,
      'prediction',
      'prediction',
      msg`Or give probabilities, as p_<class> or with ${option('probabilities')}.`,
    );
  }
  return { prediction, confidence, probabilities, pairedClasses: pairs?.map(({ label }) => label) };
}

function mapRegressionColumns(names: readonly string[], options: EvaluateOptions): ModelColumns {
  const idle = (['probabilities', 'confidence', 'positive'] as const).find((name) =>
    options[name]?.toString(),
  );
  if (idle)
    throw conflictingOptions(
      'A regression has no classes.',
      msg`Leave out ${option(idle)}, or give ${option('task', 'classification')}.`,
    );
  return {
    prediction: requireColumn(names, options.prediction ?? 'prediction', 'prediction'),
    probabilities: [],
  };
}

/** A class may hold `=` itself, as `<=50K` does, so the pair is cut where a column's name begins. */
function splitPair(names: readonly string[], entry: string): { label?: string; column: string } {
  const cuts = findColumn(names, entry) ? [] : [...entry.matchAll(/(?<=.)=/gs)].map(({ index }) => index);
  const cut = cuts.find((at) => findColumn(names, entry.slice(at + 1))) ?? cuts.at(-1);
  const column = requireColumn(names, cut === undefined ? entry : entry.slice(cut + 1), 'probabilities');
  return { label: cut === undefined ? undefined : normalizeText(entry.slice(0, cut)), column };
}

/** For predictions that carry their own truth. */
export function mapTruthColumns(names: readonly string[], options: EvaluateOptions): TruthColumns {
  return {
    label: requireColumn(names, options.label ?? 'label', 'label'),
    user: options.user ? requireColumnParts(names, options.user, 'user') : findColumn(names, 'user_id'),
    unseen: optional(names, options.unseen, 'unseen', 'unseen'),
    time: options.time
      ? requireColumnParts(names, options.time, 'time')
      : (findColumn(names, 'bucket_start_ts') ?? findColumn(names, 'timestamp')),
  };
}

/** Throws for the first row that has a truth but no user, cohort or time. Returns how many have no truth. */
export function checkTruths(
  { truth, user, unseen, start }: Truths,
  columns: TruthColumns,
  firstRow = 0,
): number {
  const isCoded = truth instanceof Int32Array;
  let withoutTruth = 0;
  for (let row = 0; row < truth.length; row++) {
    const rowId = firstRow + row;
    if (isCoded ? truth[row] === MISSING : Number.isNaN(truth[row])) withoutTruth++;
    else if (user && user[row] === MISSING) {
      const place = { rowId, column: columns.user };
      throw new InputError('missing_user', 'This row has no user.', 'Fill it in or remove the row.', place);
    } else if (unseen && unseen[row] === NOT_A_FLAG) {
      const fix = msg`Write one of ${quoteList(['true', 'false', '1', '0'])}, or name the right column with ${option('unseen')}.`;
      throw new InputError('invalid_flag', 'This is neither true nor false.', fix, {
        rowId,
        column: columns.unseen,
      });
    } else if (start && Number.isNaN(start[row])) {
      const fix = msg`Correct it, or say how times are written with ${option('timeFormat')}.`;
      throw new InputError('invalid_time', 'This is not a time.', fix, { rowId, column: columns.time });
    }
  }
  return withoutTruth;
}
