import {
  findColumn,
  InputError,
  MemoryTable,
  optionalColumn,
  parseOptions,
  plural,
  type TableInput,
  type Warning,
} from '@chronosplit/core';
import { needsDays } from './bootstrap/intervals';
import { addBatch } from './counts/add-batch';
import { type Truths, takeBatch, takeRows } from './counts/batch';
import { type Counts, createCounts } from './counts/counts';
import { parseGate } from './gates';
import { type ModelPlan, modelOutput, planClasses } from './input/classes';
import { checkTruths, mapModelColumns, mapTruthColumns } from './input/columns';
import { alignRows, checkLabelsAgree } from './input/rows';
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
  options.gates.forEach(parseGate);
  const table = new MemoryTable(input);
  if (table.rowCount === 0) throw nothingToScore('There are no predictions.');
  const columns = mapTruthColumns(table.columnNames, options);
  const { label, user, unseen } = table.read({
    label: { as: 'text', column: columns.label },
    user: optionalColumn('text', columns.user),
    unseen: optionalColumn('flag', columns.unseen),
  });
  const model = openModel(table, options);
  const other = against && inSecondModel(() => openModel(new MemoryTable(against), options));
  const labels = { values: label.values, column: columns.label };
  const plan = planClasses(labels, other ? [model, other] : [model], options.rejectLabel);
  const { classes, warnings } = plan;

  const truths: Truths = { truth: takeRows(plan.truthCodes, label.codes), user: user?.codes, unseen };
  const unscored = table.locating(() => checkTruths(truths, columns));
  if (unscored === table.rowCount) throw nothingToScore('No row has a true label.');
  if (unscored) warnings.push(rowsWithoutTruth(unscored));
  if (columns.time !== undefined && needsDays(truths)) {
    const { timezone, timeFormat } = options;
    const request = { as: 'time', column: columns.time, timezone, timeFormat } as const;
    const { time } = table.locating(() => table.read({ time: request }));
    truths.start = time.micros;
    warnings.push(...time.warnings);
    table.locating(() => checkTruths(truths, columns));
  }

  const layout = { classes, users: user?.values, rejectThreshold: options.rejectThreshold };
  const counts = createCounts(layout);
  let otherCounts: Counts | undefined;
  let otherOutcomes: Int32Array | undefined;
  if (other) {
    otherCounts = createCounts(layout);
    const into = otherCounts;
    otherOutcomes = inSecondModel(() =>
      other.table.locating(() => addOther(into, other, plan.models[1], table, truths, columns.label)),
    );
  }
  table.locating(() =>
    addBatch(counts, { ...truths, ...model.output(plan.models[0]), against: otherOutcomes }),
  );
  return summarize(counts, { against: otherCounts, gates: options.gates, warnings });
}

function openModel(table: MemoryTable, options: EvaluateOptions) {
  const columns = mapModelColumns(table.columnNames, options);
  const { prediction } = table.read({ prediction: optionalColumn('text', columns.prediction) });
  const numbers = (column: string) => table.read({ numbers: { as: 'number', column } }).numbers;
  const output = (plan: ModelPlan) =>
    modelOutput(plan, {
      prediction: prediction?.codes,
      confidence: columns.confidence === undefined ? undefined : numbers(columns.confidence),
      probabilities: columns.probabilities.map(numbers),
    });
  return { table, columns, predictions: prediction?.values, output };
}

/** Counts the second model, and returns its outcomes in the row order of the first. */
function addOther(
  counts: Counts,
  other: ReturnType<typeof openModel>,
  plan: ModelPlan,
  first: MemoryTable,
  truths: Truths,
  labelColumn: string,
): Int32Array {
  const rows = pairRows(first, other.table);
  const paired = takeBatch(truths, rows);
  const column = findColumn(other.table.columnNames, labelColumn);
  if (column !== undefined) {
    const { label } = other.table.read({ label: { as: 'text', column } });
    checkLabelsAgree(label, { codes: paired.truth, values: [...counts.classes] }, column);
  }
  const outcomes = addBatch(counts, { ...paired, ...other.output(plan) });
  const reordered = new Int32Array(rows.length);
  for (let row = 0; row < rows.length; row++) reordered[rows[row]] = outcomes[row];
  return reordered;
}

function pairRows(first: MemoryTable, second: MemoryTable): Int32Array {
  const [ids, otherIds] = [first, second].map(
    (table) => table.read({ ids: optionalColumn('text', findColumn(table.columnNames, 'row_id')) }).ids,
  );
  if (ids && otherIds) return alignRows(ids, otherIds);
  if (first.rowCount === second.rowCount) return new Int32Array(first.rowCount).map((_, row) => row);
  throw new InputError(
    'row_mismatch',
    `It has ${plural(second.rowCount, 'row')} and the first model has ${plural(first.rowCount, 'row')}.`,
    'Score both on the same rows, in the same order or with a row_id column.',
  );
}

function inSecondModel<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError ? error.at({ file: 'against' }) : error;
  }
}

export function rowsWithoutTruth(count: number): Warning {
  const message = `Left out ${plural(count, 'row')} whose true label is empty or the reject label.`;
  return { code: 'rows_without_truth', message, details: { count } };
}

function nothingToScore(problem: string): InputError {
  return new InputError('nothing_to_score', problem, 'Give at least one row with a label and a prediction.');
}
