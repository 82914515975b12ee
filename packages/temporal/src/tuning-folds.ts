import { parseOptions, type ResultColumn, type TextColumn } from '@chronosplit/core/internal';
import {
  cutTuningFolds,
  type SplitRows,
  summarizeTuningFolds,
  type TuningFold,
  type TuningOptions,
  type TuningSummary,
  tuningOptions,
} from '@chronosplit/split/internal';
import { refuseRandomFolds } from './options';
import type { TemporalSplit } from './temporal-split';

export interface TuningFolds extends TuningSummary {
  /** The rows are indices, in order. */
  folds: (TuningFold & Record<'trainRows' | 'evaluateRows', Uint32Array>)[];
}

/** Folds in time order, from a split's train and validation rows alone. */
export function tuningFolds(split: TemporalSplit, options: TuningOptions = {}): TuningFolds {
  refuseRandomFolds(options);
  const { count } = parseOptions(tuningOptions, options);
  const rows = rowsOf(split);
  const ranges = cutTuningFolds(rows, split.policy, count);
  const { label } = split.assignments.columns;
  const truth = { codes: (label as Column<'text'>).codes as Int32Array, values: split.classes };
  const summary = summarizeTuningFolds(rows, truth, ranges, count);
  const folds = summary.folds.map((fold) => ({
    ...fold,
    trainRows: rowsInFold(ranges.trainFrom, ranges.trainUntil, fold.index, fold.train.count),
    evaluateRows: rowsInFold(ranges.evaluateFrom, ranges.evaluateUntil, fold.index, fold.evaluate.count),
  }));
  return { ...summary, folds };
}

type Column<Kind> = Extract<ResultColumn, { kind: Kind }>;

/** The reverse of `windowColumns` and `outcomeColumns`. */
function rowsOf({ assignments: { columns }, sessions }: TemporalSplit): SplitRows {
  const [start, end] = [columns.start, columns.end] as Column<'time'>[];
  const [split, reason] = [columns.split, columns.reason].map(
    (column) => (column as Column<'text'>).codes as Uint8Array,
  );
  return {
    user: columns.user as Column<'text'> & TextColumn,
    start: start.micros,
    end: end.shift === undefined ? end.micros : undefined,
    duration: end.shift ?? 0,
    sessions,
    split,
    reason,
  };
}

function rowsInFold(from: Uint32Array, until: Uint32Array, fold: number, count: number): Uint32Array {
  const rows = new Uint32Array(count);
  for (let row = 0, next = 0; next < count; row++)
    if (from[row] <= fold && fold < until[row]) rows[next++] = row;
  return rows;
}
