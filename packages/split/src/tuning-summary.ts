import {
  endOf,
  formatCount,
  InputError,
  messageFields,
  msg,
  option,
  plural,
  quoteList,
  TEST,
  type TextColumn,
  type Warning,
} from '@chronosplit/core/internal';
import { classWeights } from './imbalance';
import { type TimeRange, timeRange } from './summary';
import type { FoldRanges, SplitRows } from './tuning-folds';

export interface FoldSide {
  count: number;
  users: number;
  timeRange: TimeRange | null;
}

export interface TuningFold {
  index: number;
  train: FoldSide;
  /** `unseenCount` of its rows belong to users who have no training row in this fold. */
  evaluate: FoldSide & { unseenCount: number };
  /** From this fold's own training rows. Null without classes. */
  classWeights: Record<string, number> | null;
}

export interface TuningSummary {
  /** The train and validation rows. */
  tuningCount: number;
  folds: TuningFold[];
  warnings: Warning[];
}

/** Counts the folds, and refuses any that is of no use. `truth` has no values for a task without classes. */
export function summarizeTuningFolds(
  rows: SplitRows,
  truth: TextColumn,
  ranges: FoldRanges,
  count: number,
): TuningSummary {
  const classes = truth.values;
  const tallies = () => Array.from({ length: count }, () => new Tally(rows, truth));
  const [arriving, evaluated] = [tallies(), tallies()];
  let tuningCount = 0;
  for (let row = 0; row < rows.split.length; row++) {
    tuningCount += +(rows.split[row] < TEST);
    if (ranges.trainUntil[row]) arriving[ranges.trainFrom[row]].add(row);
    if (ranges.evaluateUntil[row]) evaluated[ranges.evaluateFrom[row]].add(row);
  }

  const trained = new Tally(rows, truth);
  const untrained = new Map<string, number>();
  const folds = evaluated.map((scored, index): TuningFold => {
    trained.merge(arriving[index]);
    if (trained.count === 0 || scored.count === 0)
      throw emptyFold(index, trained.count === 0, count, tuningCount);
    classes.forEach((label, code) => {
      if (scored.byClass[code] && !trained.byClass[code]) untrained.set(label, index);
    });
    const unseenCount = scored.byUser.reduce((sum, size, user) => sum + (trained.byUser[user] ? 0 : size), 0);
    const sizes = Object.fromEntries(classes.map((label, code) => [label, trained.byClass[code]]));
    return {
      index,
      train: trained.describe(),
      evaluate: { ...scored.describe(), unseenCount },
      classWeights: classes.length ? classWeights(sizes) : null,
    };
  });
  return { tuningCount, folds, warnings: [...absentClasses(untrained), ...unevenFolds(folds)] };
}

class Tally {
  count = 0;
  readonly byUser: Int32Array;
  readonly byClass: Int32Array;
  private start = Number.POSITIVE_INFINITY;
  private end = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly rows: SplitRows,
    private readonly truth: TextColumn,
  ) {
    this.byUser = new Int32Array(rows.user.values.length);
    this.byClass = new Int32Array(truth.values.length);
  }

  add(row: number): void {
    this.count++;
    this.byUser[this.rows.user.codes[row]]++;
    if (this.byClass.length) this.byClass[this.truth.codes[row]]++;
    this.start = Math.min(this.start, this.rows.start[row]);
    this.end = Math.max(this.end, endOf(this.rows, row));
  }

  merge(other: Tally): void {
    this.count += other.count;
    for (const name of ['byUser', 'byClass'] as const)
      for (let code = 0; code < this[name].length; code++) this[name][code] += other[name][code];
    this.start = Math.min(this.start, other.start);
    this.end = Math.max(this.end, other.end);
  }

  describe(): FoldSide {
    const users = this.byUser.reduce((sum, size) => sum + +(size > 0), 0);
    return { count: this.count, users, timeRange: timeRange(this.start, this.end) };
  }
}

function emptyFold(index: number, lacksTraining: boolean, count: number, tuningCount: number): InputError {
  return new InputError(
    'empty_fold',
    `Fold ${index} of ${formatCount(count)} would have nothing to ${lacksTraining ? 'train on' : 'evaluate'}. Train and validation have ${plural(tuningCount, 'row')}, and equal times, whole sessions and the gap limit where they can be cut.`,
    count > 1
      ? msg`Give a lower ${option('count')}.`
      : msg`Tune on the validation partition, or split with a shorter ${option('gap')}.`,
  );
}

/** `lastFolds` has, for each class that a fold evaluates before training on it, the last such fold. */
function absentClasses(lastFolds: ReadonlyMap<string, number>): Warning[] {
  if (lastFolds.size === 0) return [];
  const classes = [...lastFolds.keys()];
  const lastFold = Math.max(...lastFolds.values());
  const message = `${plural(classes.length, 'class is', 'classes are')} evaluated in a fold that does not train on ${classes.length > 1 ? 'them' : 'it'}, as late as fold ${lastFold}: ${quoteList(classes)}. No setting can score well there.`;
  return [{ code: 'class_absent_from_fold', message, details: { classes, lastFold } }];
}

const MAX_SIZE_RATIO = 3;

function unevenFolds(folds: readonly TuningFold[]): Warning[] {
  const sizes = folds.map(({ evaluate }) => evaluate.count);
  const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
  if (most <= MAX_SIZE_RATIO * least) return [];
  const message = msg`The folds evaluate from ${formatCount(least)} to ${formatCount(most)} rows, so a plain mean of their scores favours the rows of the small ones. Weigh the scores by size, or give a lower ${option('count')}.`;
  return [{ code: 'uneven_folds', ...messageFields(message), details: { least, most } }];
}
