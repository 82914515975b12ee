import {
  findColumn,
  gather,
  InputError,
  MemoryTable,
  optionalColumn,
  parseOptions,
  type TableInput,
  type TextColumn,
  type Warning,
} from '@chronosplit/core';
import {
  countRows,
  inSecondModel,
  type LabelledRows,
  type ModelValues,
  SECOND_MODEL,
  takeModel,
  truthWarnings,
  wantsStart,
} from './count-rows';
import { parseGate } from './gates';
import { mapModelColumns, mapTruthColumns } from './input/columns';
import { checkLabelsAgree, pairRows } from './input/rows';
import { type EvaluateOptions, evaluateOptions } from './options';
import { type Evaluation, summarize } from './summarize';

/**
 * Scores predictions that carry their true labels. `against` is a second model's predictions, matched
 * by `row_id` if both tables have one, else by position.
 */
export function evaluate(
  input: TableInput,
  { against, ...rest }: EvaluateOptions & { against?: TableInput } = {},
): Evaluation {
  const options = parseOptions(evaluateOptions, rest);
  const { gates, timezone, timeFormat } = options;
  gates.forEach(parseGate);
  const table = new MemoryTable(input);
  if (table.rowCount === 0) truthWarnings(0, 0);
  const columns = mapTruthColumns(table.columnNames, options);
  const truths = table.read({
    label: { as: 'text', column: columns.label },
    user: optionalColumn('text', columns.user),
    unseen: optionalColumn('flag', columns.unseen),
  });
  const rows: LabelledRows = { ...truths, columns };
  const model = readModel(table, options);
  const other =
    against &&
    inSecondModel(() => readOther(new MemoryTable(against), table, rows.label, columns.label, options));
  const warnings: Warning[] = [];
  if (columns.time !== undefined && wantsStart(rows, options.rejectLabel)) {
    const request = { as: 'time', column: columns.time, timezone, timeFormat } as const;
    const { time } = table.locating(() => table.read({ time: request }));
    rows.start = time.micros;
    warnings.push(...time.warnings);
  }

  try {
    const counted = countRows(rows, model, { ...options, against: other?.model });
    return summarize(counted.counts, { ...counted, gates, warnings: [...counted.warnings, ...warnings] });
  } catch (error) {
    const isOther = other && error instanceof InputError && error.place.file === SECOND_MODEL;
    const rethrow = (thrown: unknown) => (): never => {
      throw thrown;
    };
    if (!isOther) return table.locating(rethrow(error));
    const inOther = error.at({ file: undefined, rowId: other.rows[error.place.rowId ?? -1] });
    return inSecondModel(() => other.table.locating(rethrow(inOther)));
  }
}

export function readModel(table: MemoryTable, options: EvaluateOptions): ModelValues {
  const columns = mapModelColumns(table.columnNames, options);
  const { prediction, confidence } = table.read({
    prediction: optionalColumn('text', columns.prediction),
    confidence: optionalColumn('number', columns.confidence),
  });
  const probabilities = columns.probabilities.map((column) => table.read({ p: { as: 'number', column } }).p);
  return {
    columns,
    predictions: prediction?.values,
    prediction: prediction?.codes,
    confidence,
    probabilities,
  };
}

/** The second model in the row order of the first, and where each of those rows is in its own table. */
function readOther(
  table: MemoryTable,
  first: MemoryTable,
  truth: TextColumn,
  labelColumn: string,
  options: EvaluateOptions,
) {
  const text = (from: MemoryTable, name: string) =>
    from.read({ text: optionalColumn('text', findColumn(from.columnNames, name)) }).text;
  const model = readModel(table, options);
  const [ours, theirs] = [first, table].map((from) => ({
    rowCount: from.rowCount,
    ids: text(from, 'row_id'),
  }));
  const { inFirst, inSecond } = pairRows(ours, theirs);
  const label = text(table, labelColumn);
  const column = findColumn(table.columnNames, labelColumn);
  if (label && column !== undefined) {
    table.locating(() => checkLabelsAgree(label, { ...truth, codes: gather(truth.codes, inFirst) }, column));
  }
  return { table, rows: inSecond, model: takeModel(model, inSecond) };
}
