import {
  findColumn,
  gather,
  InputError,
  labelColumn,
  MISSING,
  optionalColumn,
  requireColumn,
  type TextColumn,
} from '@chronosplit/core';
import type { FileTable } from '@chronosplit/io';
import {
  checkLabelsAgree,
  type EvaluateOptions,
  type Floats,
  type ModelColumns,
  type ModelValues,
  mapModelColumns,
  RowMatcher,
  type TruthColumns,
} from '@chronosplit/metrics';

type OnProgress = (fraction: number) => void;

/** A file's predictions for some rows, in the order of those rows. */
export interface Predictions extends ModelValues {
  table: FileTable;
  /** Where each row is in `table`. */
  sourceRows: Int32Array;
  /** How many other rows the file has. */
  ignored: number;
}

/** Some of the rows of a snapshot. */
export interface WantedRows {
  /** Their `row_id`s, each once, in any order. */
  rows: Int32Array;
  /** Of the whole snapshot. A `row_id` beyond it is an error; any other that is not wanted is passed over. */
  rowCount: number;
  /** By `row_id`. If it is given, a label column in the file must agree with it. */
  truth?: TextColumn;
}

export type PredictionOptions = Pick<
  EvaluateOptions,
  'label' | 'prediction' | 'confidence' | 'probabilities'
> & {
  rowIdColumn?: string;
};

export const truthRequests = (columns: TruthColumns) =>
  ({
    label: labelColumn(columns.label),
    user: optionalColumn('text', columns.user),
    unseen: optionalColumn('flag', columns.unseen),
  }) as const;

export const modelRequests = (columns: ModelColumns) =>
  ({
    prediction: optionalColumn('text', columns.prediction),
    confidence: optionalColumn('number', columns.confidence),
    probabilities: { as: 'numbers', columns: columns.probabilities },
  }) as const;

/** Reads the predictions for exactly the wanted rows, by `row_id`. Their values are checked when counted. */
export function readPredictions(
  table: FileTable,
  wanted: WantedRows,
  options: PredictionOptions = {},
  onProgress?: OnProgress,
): Promise<Predictions> {
  const { rows, rowCount, truth } = wanted;
  const isWanted = new Uint8Array(rowCount);
  const positionOf = new Int32Array(rowCount);
  for (let i = 0; i < rows.length; i++) {
    isWanted[rows[i]] = 1;
    positionOf[rows[i]] = i;
  }
  return inFile(table, async () => {
    const names = table.columnNames;
    const id = requireColumn(
      names,
      options.rowIdColumn ?? 'row_id',
      '--row-id-column',
      'It comes with each row of the snapshot.',
    );
    const label =
      truth && (options.label ? requireColumn(names, options.label, '--label') : findColumn(names, 'label'));
    const matcher = new RowMatcher(isWanted);
    const place = (ids: Floats | undefined, labels: TextColumn | undefined, firstRow: number) => {
      const found = matcher.match(ids as Floats);
      if (truth && labels && label)
        checkLabelsAgree(labels, { ...truth, codes: gather(truth.codes, found) }, label, firstRow);
      return gather(positionOf, found);
    };
    const read = await collect(table, options, { count: rows.length, id, label, place }, onProgress);
    return { ...read, ...matcher.finish() };
  });
}

/** Reads a file's predictions in its own order, or with its row `i` moved to `positions[i]`. */
export function readAllPredictions(
  table: FileTable,
  options: PredictionOptions,
  positions = new Int32Array(table.rowCount).map((_, row) => row) as Int32Array,
  onProgress?: OnProgress,
): Promise<Predictions> {
  const place: Placing['place'] = (_ids, _labels, firstRow) => positions.subarray(firstRow);
  return inFile(table, async () => ({
    ...(await collect(table, options, { count: table.rowCount, place }, onProgress)),
    ignored: 0,
  }));
}

interface Placing {
  count: number;
  id?: string;
  label?: string;
  /** The position of each row of a batch, or `MISSING` to pass over it. */
  place(ids: Floats | undefined, labels: TextColumn | undefined, firstRow: number): Int32Array;
}

async function collect(
  table: FileTable,
  options: PredictionOptions,
  { count, id, label, place }: Placing,
  onProgress?: OnProgress,
) {
  const columns = mapModelColumns(table.columnNames, options);
  const plan = await table.planBatches({
    id: optionalColumn('number', id),
    label: optionalColumn('text', label),
    ...modelRequests(columns),
  });
  const floats = (name: string) =>
    new (table.column(name).type === 'FLOAT' ? Float32Array : Float64Array)(count);
  const prediction = columns.prediction === undefined ? undefined : new Int32Array(count);
  const confidence = columns.confidence === undefined ? undefined : floats(columns.confidence);
  const probabilities = columns.probabilities.map(floats);
  const sourceRows = new Int32Array(count);
  await table.stream(plan, (batch, firstRow) => {
    const positions = place(
      batch.id,
      batch.label && { codes: batch.label, values: plan.values.label ?? [] },
      firstRow,
    );
    const { length } = batch.prediction ?? batch.probabilities[0];
    const { from, to } = keptRows(positions, length);
    for (let i = 0; i < from.length; i++) sourceRows[to[i]] = firstRow + from[i];
    if (prediction && batch.prediction) scatter(batch.prediction, from, prediction, to);
    if (confidence && batch.confidence) scatter(batch.confidence, from, confidence, to);
    batch.probabilities.forEach((column, index) => void scatter(column, from, probabilities[index], to));
    onProgress?.((firstRow + length) / table.rowCount);
  });
  const said = prediction && valuesInUse({ codes: prediction, values: plan.values.prediction ?? [] });
  return {
    table,
    sourceRows,
    columns,
    predictions: said?.values,
    prediction: said?.codes,
    confidence,
    probabilities,
  };
}

/** Which rows of a batch are kept is unpredictable, so it is settled once, without a branch, for all columns. */
function keptRows(positions: Int32Array, length: number): Record<'from' | 'to', Int32Array> {
  const [from, to] = [new Int32Array(length), new Int32Array(length)];
  let count = 0;
  for (let i = 0; i < length; i++) {
    from[count] = i;
    to[count] = positions[i];
    count += ~positions[i] >>> 31;
  }
  return { from: from.subarray(0, count), to: to.subarray(0, count) };
}

function scatter(
  values: Int32Array | Floats,
  from: Int32Array,
  into: Int32Array | Floats,
  to: Int32Array,
): void {
  for (let i = 0; i < from.length; i++) into[to[i]] = values[from[i]];
}

/** What was predicted only for rows that are passed over must not become a class. */
function valuesInUse({ codes, values }: TextColumn): TextColumn {
  const isUsed = new Uint8Array(values.length);
  for (let row = 0; row < codes.length; row++) if (codes[row] !== MISSING) isUsed[codes[row]] = 1;
  let next = 0;
  const codeOf = Int32Array.from(isUsed, (used) => (used ? next++ : MISSING));
  return { codes: gather(codeOf, codes), values: values.filter((_, code) => isUsed[code]) };
}

/** Like `table.locating`, for work in which every error is about this table. */
export async function inFile<Result>(
  table: FileTable,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await table.locating(work);
  } catch (error) {
    throw error instanceof InputError && error.place.file === undefined
      ? error.at({ file: table.name })
      : error;
  }
}

/** Throws an error about a row of `predictions` again, with its file, row and value. */
export function throwLocated(error: unknown, { table, sourceRows }: Predictions): Promise<never> {
  return inFile(table, () => {
    if (!(error instanceof InputError)) throw error;
    throw error.at({ file: undefined, rowId: sourceRows[error.place.rowId ?? -1] });
  });
}
