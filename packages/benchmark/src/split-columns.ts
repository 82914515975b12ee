import { groupRows, InputError, plural, type TextColumn, type Warning } from '@chronosplit/core/internal';
import { labelWarning } from './classes';
import { duplicatedTestRows, type RowKeys } from './duplicates';
import { type BenchmarkOptions, parseBenchmarkOptions } from './options';
import { type Partition, SEED, shuffledPartition, stratifiedPartition, testCountOf } from './partition';
import {
  absentClassWarnings,
  type BenchmarkSummary,
  type ClassShare,
  classDistribution,
  classesAbsentFrom,
  duplicateWarnings,
} from './summary';
import { readTarget, type TargetColumn } from './target';
import { refuseWindows, timeWarnings } from './time-columns';
import { sharedUserWarnings, type UserColumn } from './user-columns';

export interface BenchmarkColumns {
  target: TargetColumn;
  /** For messages. */
  targetName?: string;
  /** Every column of the table, so that windowed data is refused. */
  columnNames: readonly string[];
  /** The columns that hold dates or times; see `looksLikeTimes`. */
  timeColumns?: readonly string[];
  /** The columns that say whose row it is; see `namesUsers`. */
  userColumns?: readonly UserColumn[];
  /** Without these, duplicates are not looked for. */
  rowKeys?: RowKeys;
}

export interface BenchmarkSplit extends Partition {
  /** The test rows that duplicate a training row, in test order; null if no row keys were given. */
  duplicateTestRows: Int32Array | null;
  summary: BenchmarkSummary;
}

interface Outcome extends Partition {
  stratified: boolean;
  distribution: ClassShare[] | null;
  warnings: Warning[];
}

/** The benchmark split for a caller that has read the columns itself. It changes none of them. */
export function splitBenchmarkColumns(
  columns: BenchmarkColumns,
  options: BenchmarkOptions = {},
): BenchmarkSplit {
  const { task, dropInvalid, independentRows } = parseBenchmarkOptions(options);
  const { rowKeys, timeColumns = [], userColumns = [] } = columns;
  refuseWindows(columns.columnNames, independentRows);
  const total = (columns.target instanceof Float64Array ? columns.target : columns.target.codes).length;

  const target = readTarget(columns.target, { task, dropInvalid, name: columns.targetName });
  const { train, test, stratified, distribution, warnings } =
    target.task === 'regression' ? splitNumbers(target.numbers) : splitClasses(target.classes);
  const kept = train.length + test.length;
  const summary: BenchmarkSummary = {
    task: target.task,
    seed: SEED,
    stratified,
    counts: { total, train: train.length, test: test.length, excluded: total - kept },
    ratios: { train: train.length / kept, test: test.length / kept },
    classDistribution: distribution,
    classesAbsentFromTest: classesAbsentFrom('test', distribution),
    duplicateTestCount: null,
    warnings: [
      ...timeWarnings(timeColumns),
      ...sharedUserWarnings(userColumns, { train, test }),
      ...target.warnings,
      ...warnings,
      ...absentClassWarnings(distribution),
    ],
  };
  const split = { train, test, duplicateTestRows: null, summary };
  return rowKeys ? withDuplicates(split, rowKeys) : split;
}

/** Completes a split that was made without row keys, for a caller that finds them meanwhile. */
export function withDuplicates(split: BenchmarkSplit, rowKeys: RowKeys): BenchmarkSplit {
  requireOnePerRow('key', rowKeys.length, split.summary.counts.total);
  return withDuplicateRows(split, duplicatedTestRows(rowKeys, split));
}

/** The same for a caller that has found the duplicated test rows, in test order. */
export function withDuplicateRows(split: BenchmarkSplit, duplicateTestRows: Int32Array): BenchmarkSplit {
  const { summary, test } = split;
  const count = duplicateTestRows.length;
  const warnings = [...summary.warnings, ...duplicateWarnings(count, test.length)];
  return { ...split, duplicateTestRows, summary: { ...summary, duplicateTestCount: count, warnings } };
}

export function requireOnePerRow(what: string, count: number, rowCount: number): void {
  if (count === rowCount) return;
  throw new InputError(
    'length_mismatch',
    `The table has ${plural(rowCount, 'row')} but ${plural(count, what)}.`,
    `Pass one ${what} for each row.`,
  );
}

function splitNumbers(numbers: Float64Array): Outcome {
  const rows = rowsKept(numbers.length, (row) => Number.isFinite(numbers[row]));
  requireTwoRows(rows.length);
  return { ...shuffledPartition(rows), stratified: false, distribution: null, warnings: [] };
}

function splitClasses(classes: TextColumn): Outcome {
  const { codes, values } = classes;
  const groups = groupRows(codes, values.length);
  requireTwoRows(groups.rows.length);
  const sizes = groups.offsets.subarray(1).map((end, code) => end - groups.offsets[code]);
  const warnings = obstaclesToStratifying(values, sizes, groups.rows.length);
  const stratified = warnings.length === 0;
  const partition = stratified
    ? stratifiedPartition(groups.rows, sizes)
    : shuffledPartition(rowsKept(codes.length, (row) => codes[row] >= 0));
  const distribution = classDistribution(classes, sizes, partition.test);
  return { ...partition, stratified, distribution, warnings };
}

function obstaclesToStratifying(labels: string[], sizes: Int32Array, total: number): Warning[] {
  const plain = 'The split is a plain shuffle, not stratified, because';
  const singles = labels.filter((_, code) => sizes[code] === 1);
  if (singles.length > 0) {
    const cause = `${plural(singles.length, 'class has', 'classes have')} only one row`;
    return labelWarning('single_row_class', singles, `${plain} ${cause}`);
  }
  // The training set is never the smaller side.
  const testCount = testCountOf(total);
  if (testCount >= labels.length) return [];
  const message = `${plain} a test set of ${plural(testCount, 'row')} cannot hold ${plural(labels.length, 'class', 'classes')}.`;
  return [{ code: 'too_many_classes', message, details: { classCount: labels.length, testCount } }];
}

function rowsKept(total: number, isKept: (row: number) => boolean): Int32Array {
  const rows = new Int32Array(total);
  let count = 0;
  for (let row = 0; row < total; row++) if (isKept(row)) rows[count++] = row;
  return rows.subarray(0, count);
}

function requireTwoRows(count: number): void {
  if (count >= 2) return;
  throw new InputError(
    'too_few_rows',
    `The table has ${plural(count, 'row')} with a usable target, and a split needs at least 2.`,
    'Check that the data, the target and the task are the ones you meant.',
  );
}
