import { findColumn, InputError, MISSING, plural, type TextColumn } from '@chronosplit/core/internal';
import type { FileTable } from '@chronosplit/io/internal';
import { type Predictions, readPredictions } from '../evaluate/read-predictions';
import type { BenchmarkManifest } from './manifest';
import type { CheckedCompareOptions } from './options';

/** What a model's file is checked against. */
export interface Expected {
  manifest: BenchmarkManifest;
  /** The `row_id`s of the test rows. */
  rows: Int32Array;
  options: CheckedCompareOptions;
}

/** A model's output for each test row. If a classifier's file repeats the target, that must agree with the snapshot. */
export async function readModel(
  table: FileTable,
  expected: Expected,
  truth: TextColumn | Float64Array,
): Promise<Predictions> {
  const { manifest, rows, options } = expected;
  const { prediction, probabilities } = options;
  const { columnNames } = table;
  const classes = truth instanceof Float64Array ? undefined : truth;
  const repeatsTarget =
    columnNames.includes(manifest.target) &&
    findColumn(columnNames, prediction ?? 'prediction') !== manifest.target;
  const read = await readPredictions(
    table,
    {
      rows,
      rowCount: manifest.counts.total,
      truth: classes && repeatsTarget ? { ...classes, codes: byRowId(classes.codes, expected) } : undefined,
    },
    {
      task: manifest.task,
      prediction,
      probabilities,
      rowIdColumn: rowIdColumn(table, expected),
      label: manifest.target,
      classes: classes?.values,
    },
  );
  refuseOtherRows(read.ignored, table);
  // A benchmark rejects nothing.
  return { ...read, columns: { ...read.columns, confidence: undefined }, confidence: undefined };
}

/** The snapshot's own name for row numbers comes first: a `row_id` beside it is then one of the source's columns. */
function rowIdColumn({ columnNames }: FileTable, { manifest, options }: Expected): string {
  return options.rowIdColumn ?? findColumn(columnNames, manifest.output.rowIdColumn) ?? 'row_id';
}

function byRowId(values: Int32Array, { manifest, rows }: Omit<Expected, 'options'>): Int32Array {
  const spread = new Int32Array(manifest.counts.total).fill(MISSING);
  for (let i = 0; i < rows.length; i++) spread[rows[i]] = values[i];
  return spread;
}

function refuseOtherRows(count: number, table: FileTable): void {
  if (count === 0) return;
  throw new InputError(
    'row_mismatch',
    `It has predictions for ${plural(count, 'row')} outside the test set.`,
    "Predict exactly the rows of the snapshot's test file, each with its row_id.",
    { file: table.name },
  );
}
