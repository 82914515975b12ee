import { checkQuantities, NO_REJECT_LABEL } from '@chronosplit/benchmark';
import {
  findColumn,
  gather,
  InputError,
  MISSING,
  plural,
  requireColumn,
  type TextColumn,
} from '@chronosplit/core';
import type { FileTable } from '@chronosplit/io';
import { addBatch, createCounts, modelOutput, planClasses, RowMatcher } from '@chronosplit/metrics';
import { inFile, type Predictions, readPredictions, throwLocated } from '../evaluate/read-predictions';
import type { BenchmarkManifest } from './manifest';
import type { CheckedCompareOptions } from './options';

/** What a model's file is held against. */
export interface Expected {
  manifest: BenchmarkManifest;
  /** The `row_id`s of the test rows. */
  rows: Int32Array;
  options: CheckedCompareOptions;
}

/** A model's class for each test row. If the file repeats the target, that must agree with the snapshot. */
export async function readClasses(
  table: FileTable,
  expected: Expected,
  truth: TextColumn,
): Promise<TextColumn> {
  const { manifest, rows, options } = expected;
  const { prediction, probabilities } = options;
  const { columnNames } = table;
  const rowCount = manifest.counts.total;
  const repeatsTarget =
    columnNames.includes(manifest.target) &&
    findColumn(columnNames, prediction ?? 'prediction') !== manifest.target;
  const read = await readPredictions(
    table,
    {
      rows,
      rowCount,
      truth: repeatsTarget ? { ...truth, codes: byRowId(truth.codes, expected) } : undefined,
    },
    {
      prediction,
      probabilities,
      rowIdColumn: rowIdColumn(table, expected),
      label: manifest.target,
      classes: truth.values,
    },
  );
  refuseOtherRows(read.ignored, table);
  if (read.prediction) return { codes: read.prediction, values: [...(read.predictions ?? [])] };
  try {
    return mostProbable(read, truth);
  } catch (error) {
    return throwLocated(error, read);
  }
}

function mostProbable({ columns, probabilities }: Predictions, truth: TextColumn): TextColumn {
  const { classes, truthCodes, models } = planClasses(truth, [{ columns }], NO_REJECT_LABEL);
  const batch = { truth: gather(truthCodes, truth.codes), ...modelOutput(models[0], { probabilities }) };
  // An outcome is twice the predicted class, plus 1 if its confidence is low.
  return {
    values: classes,
    codes: addBatch(createCounts({ classes }), batch).map((outcome) => outcome >> 1),
  };
}

/** A model's number for each test row. */
export function readQuantities(table: FileTable, expected: Expected): Promise<Float64Array> {
  const { manifest, rows, options } = expected;
  return inFile(table, async () => {
    const id = requireColumn(table.columnNames, rowIdColumn(table, expected), '--row-id-column');
    const column = requireColumn(table.columnNames, options.prediction ?? 'prediction', '--prediction');
    const { ids, said } = await table.read({
      ids: { as: 'number', column: id },
      said: { as: 'number', column },
    });
    const isTest = new Uint8Array(manifest.counts.total);
    for (let i = 0; i < rows.length; i++) isTest[rows[i]] = 1;
    const matcher = new RowMatcher(isTest);
    const found = matcher.match(ids);
    refuseOtherRows(matcher.finish().ignored, table);
    try {
      checkQuantities(said, 'prediction');
    } catch (error) {
      throw (error as InputError).at({ column });
    }
    const sourceRows = byRowId(
      found.map((_, row) => row),
      { manifest, rows: found },
    );
    return gather(said, gather(sourceRows, rows));
  });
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
