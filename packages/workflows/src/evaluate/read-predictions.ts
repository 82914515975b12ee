import {
  findColumn,
  gather,
  InputError,
  MISSING,
  optionalColumn,
  requireColumn,
  shareable,
} from '@chronosplit/core/internal';
import type { FileTable, RowRange } from '@chronosplit/io/internal';
import {
  checkLabelsAgree,
  classRequest,
  type EvaluateOptions,
  type Floats,
  type Labels,
  type ModelValues,
  mapModelColumns,
  modelRequests,
  RowMatcher,
  SECOND_MODEL,
  takeLabels,
} from '@chronosplit/metrics/internal';
import type { Manifest } from '@chronosplit/snapshot/internal';
import { isConsecutive, listKept, scatterCodes, scatterFloats, scatterRows } from './scatter';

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
  truth?: Labels;
}

export type PredictionOptions = Pick<
  EvaluateOptions,
  'task' | 'label' | 'prediction' | 'confidence' | 'probabilities' | 'by'
> & {
  rowIdColumn?: string;
  /** Those that are known already. */
  classes?: readonly string[];
};

/** Reads the predictions for exactly the wanted rows, by `row_id`. Their values are checked when counted. */
export function readPredictions(
  table: FileTable,
  wanted: WantedRows,
  options: PredictionOptions = {},
  onProgress?: OnProgress,
): Promise<Predictions> {
  const isWanted = new Uint8Array(wanted.rowCount);
  for (let i = 0; i < wanted.rows.length; i++) isWanted[wanted.rows[i]] = 1;
  const matcher = new RowMatcher(isWanted);
  return withFileLocation(table, async () => {
    const file = await planPredictions(
      table,
      { classes: wanted.truth && 'codes' in wanted.truth ? wanted.truth.values : undefined, ...options },
      { byId: true, withLabels: Boolean(wanted.truth) },
    );
    const placing = placeByRow(file, wanted, (ids) => matcher.match(ids));
    return { ...withValuesInUse(await collect(file, placing, onProgress)), ...matcher.finish() };
  });
}

/** `predict` writes row_id; a copy of a partition has the snapshot's own name for it. */
export function findRowIdColumn(names: readonly string[], given?: string, snapshot?: Manifest): string {
  const name = given ?? names.find((column) => column === snapshot?.output.rowIdColumn) ?? 'row_id';
  return requireColumn(names, name, 'rowIdColumn', 'It comes with each row of the snapshot.');
}

/** Finds a file's columns, and settles how to stream them. */
export async function planPredictions(
  table: FileTable,
  options: PredictionOptions,
  { byId = false, withLabels = false } = {},
) {
  const names = table.columnNames;
  const id = byId ? findRowIdColumn(names, options.rowIdColumn) : undefined;
  const findLabel = () =>
    options.label ? requireColumn(names, options.label, 'label') : findColumn(names, 'label');
  const label = withLabels ? findLabel() : undefined;
  const columns = mapModelColumns(names, options);
  const plan = await table.plan({
    id: optionalColumn('number', id),
    label:
      options.task === 'regression'
        ? optionalColumn('number', label)
        : classRequest(label, 'label', options.classes),
    ...modelRequests(columns, options.task, options.classes),
  });
  return { table, id, label, columns, plan, isRegression: options.task === 'regression' };
}

export type PredictionFile = Awaited<ReturnType<typeof planPredictions>>;

/** `match` gives the row that each id stands for, or `MISSING` if it is not wanted. */
export function placeByRow(
  { label }: PredictionFile,
  { rows, rowCount, truth }: WantedRows,
  match: (ids: Floats) => Int32Array,
): Placing {
  const positionOf = new Int32Array(rowCount);
  for (let i = 0; i < rows.length; i++) positionOf[rows[i]] = i;
  return {
    count: rows.length,
    place(ids, labels, firstRow) {
      const found = match(ids as Floats);
      if (truth && labels && label) checkLabelsAgree(labels, takeLabels(truth, found), label, firstRow);
      return gather(positionOf, found);
    },
  };
}

/** Reads a file's predictions in its own order, or with its row `i` moved to `positions[i]`. */
export function readAllPredictions(
  table: FileTable,
  options: PredictionOptions,
  positions?: Int32Array,
  onProgress?: OnProgress,
): Promise<Predictions> {
  const place: Placing['place'] = (_ids, _labels, firstRow) => positions?.subarray(firstRow);
  return withFileLocation(table, async () => ({
    ...withValuesInUse(
      await collect(await planPredictions(table, options), { count: table.rowCount, place }, onProgress),
    ),
    ignored: 0,
  }));
}

interface Placing {
  count: number;
  /** The rows of the file to read, if not all. */
  range?: RowRange;
  /** The position of each row of a batch, or `MISSING` to pass over it. Undefined keeps the file's order. */
  place(ids: Floats | undefined, labels: Labels | undefined, firstRow: number): Int32Array | undefined;
}

export async function collect(
  { table, columns, plan, isRegression }: PredictionFile,
  { count, place, range }: Placing,
  onProgress?: OnProgress,
): Promise<Omit<Predictions, 'ignored'>> {
  const floats = (name: string) =>
    shareable<Floats>(table.column(name).type === 'FLOAT' ? Float32Array : Float64Array, count);
  const prediction = columns.prediction === undefined || isRegression ? undefined : new Int32Array(count);
  const quantity = isRegression ? shareable(Float64Array, count) : undefined;
  const confidence = columns.confidence === undefined ? undefined : floats(columns.confidence);
  const probabilities = columns.probabilities.map(floats);
  const sourceRows = new Int32Array(count);
  let [from, to] = [new Int32Array(0), new Int32Array(0)];
  await table.scan(
    plan,
    (batch, firstRow) => {
      const positions = place(
        batch.id,
        batch.label instanceof Int32Array
          ? { codes: batch.label, values: plan.values.label ?? [] }
          : batch.label,
        firstRow,
      );
      const { length } = batch.prediction ?? batch.quantity ?? batch.probabilities[0];
      if (from.length < length) [from, to] = [new Int32Array(length), new Int32Array(length)];
      const kept = positions ? listKept(positions, length, from, to) : length;
      if (positions) scatterRows(firstRow, from, sourceRows, to, kept);
      else for (let row = firstRow; row < firstRow + length; row++) sourceRows[row] = row;
      const isRun = !positions || (kept === length && isConsecutive(to, kept));
      const move = <Column extends Int32Array | Floats>(
        values: Column | undefined,
        into: Column | undefined,
        scatter: (values: Column, from: Int32Array, into: Column, to: Int32Array, count: number) => void,
      ) =>
        values &&
        into &&
        (isRun ? into.set(values, positions ? to[0] : firstRow) : scatter(values, from, into, to, kept));
      move(batch.prediction, prediction, scatterCodes);
      move(batch.quantity, quantity, scatterFloats);
      move(batch.confidence, confidence, scatterFloats);
      for (const [k, into] of probabilities.entries()) move(batch.probabilities[k], into, scatterFloats);
    },
    { range, onProgress },
  );
  const predictions = prediction && plan.values.prediction;
  return { table, sourceRows, columns, predictions, prediction, quantity, confidence, probabilities };
}

/** Drops the predicted values that only ignored rows have, so that they do not become classes. */
export function withValuesInUse<Model extends ModelValues>(model: Model, isUsed?: Uint8Array): Model {
  const { prediction, predictions = [] } = model;
  if (!prediction) return model;
  const used = isUsed ?? new Uint8Array(predictions.length);
  for (let row = 0; row < prediction.length; row++)
    if (prediction[row] !== MISSING) used[prediction[row]] = 1;
  let next = 0;
  const codeOf = Int32Array.from(used, (flag) => (flag ? next++ : MISSING));
  return {
    ...model,
    prediction: gather(codeOf, prediction),
    predictions: predictions.filter((_, code) => used[code]),
  };
}

/** Like `table.withErrorLocation`, but names the table's file in every error that has none. */
export async function withFileLocation<Result>(
  table: FileTable,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await table.withErrorLocation(work);
  } catch (error) {
    throw error instanceof InputError && error.place.file === undefined
      ? error.at({ file: table.name })
      : error;
  }
}

/** Throws an error about a row of `predictions` again, with its file, row and value. */
export function throwLocated(
  error: unknown,
  { table, sourceRows }: Pick<Predictions, 'table' | 'sourceRows'>,
): Promise<never> {
  return withFileLocation(table, () => {
    if (!(error instanceof InputError)) throw error;
    throw error.at({ file: undefined, rowId: sourceRows[error.place.rowId ?? -1] });
  });
}

/** Runs `work`, whose errors are about rows of `models`, and names the file, row and value of the one at fault. */
export async function withModelErrorLocation<Result>(
  models: readonly (ModelValues | undefined)[],
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const culprit = models[+(error instanceof InputError && error.place.file === SECOND_MODEL)];
    if (culprit && 'sourceRows' in culprit) await throwLocated(error, culprit as Predictions);
    throw error;
  }
}
