import {
  findColumn,
  InputError,
  isWord,
  labelSurveyRequests,
  MemoryTable,
  optionalColumn,
  parseOptions,
  type TableInput,
  type TextColumn,
} from '@chronosplit/core/internal';
import { countRows, type LabelledRows, type ModelValues, takeModel } from './count-rows';
import { parseGate } from './gates';
import { mapModelColumns, mapTruthColumns } from './input/columns';
import { byColumns, groupByQuartile, groupByText } from './input/groups';
import { modelRequests, truthRequests } from './input/requests';
import { checkLabelsAgree, pairRows, takeLabels } from './input/rows';
import { settleTask, statedTask, surveyTargets, usesDaysAsUnits } from './input/survey';
import { type EvaluateOptions, evaluateOptions } from './options';
import { inSecondModel, SECOND_MODEL, truthWarnings } from './pipeline';
import type { ScoredTask } from './registry';
import { type AnyEvaluation, type Evaluation, type RegressionEvaluation, summarize } from './summarize';

type Options = EvaluateOptions & { against?: TableInput };

/**
 * Scores predictions that carry their true labels. `against` is a second model's predictions, matched
 * by `row_id` if both tables have one, else by position. Labels with fractions are a regression even without
 * `task`, but only that option gives the result its type.
 */
export function evaluate(input: TableInput, options: Options & { task: 'regression' }): RegressionEvaluation;
export function evaluate(input: TableInput, options?: Options): Evaluation;
export function evaluate(input: TableInput, { against, ...rest }: Options = {}): AnyEvaluation {
  const given = parseOptions(evaluateOptions, rest);
  const { gates, timezone, timeFormat } = given;
  gates.forEach(parseGate);
  const table = new MemoryTable(input);
  if (table.rowCount === 0) truthWarnings(0, 0);
  const columns = mapTruthColumns(table.columnNames, given);
  const options = { ...given, task: table.withErrorLocation(() => findTask(table, columns.label, given)) };
  const truths = table.read(truthRequests(columns, options.task));
  const { time } = table.withErrorLocation(() =>
    table.read({
      time:
        columns.time !== undefined && usesDaysAsUnits(truths.user?.values)
          ? ({ as: 'time', column: columns.time, timezone, timeFormat } as const)
          : undefined,
    }),
  );
  const groups = byColumns(table.columnNames, options.by).map(
    (column) =>
      groupByQuartile(column, table.read(labelSurveyRequests(column))) ??
      groupByText(column, table.read({ text: { as: 'text', column } }).text),
  );
  const rows: LabelledRows = { ...truths, start: time?.micros, groups, columns };
  const model = readModel(table, options);
  const other =
    against &&
    inSecondModel(() => readOther(new MemoryTable(against), table, rows.label, columns.label, options));

  try {
    const counted = countRows(rows, model, { ...options, against: other?.model });
    return summarize(counted.counts, {
      ...counted,
      gates,
      warnings: [...counted.warnings, ...(time?.warnings ?? [])],
    });
  } catch (error) {
    const isOther = other && error instanceof InputError && error.place.file === SECOND_MODEL;
    const rethrow = (thrown: unknown) => (): never => {
      throw thrown;
    };
    if (!isOther) return table.withErrorLocation(rethrow(error));
    const inOther = error.at({ file: undefined, rowId: other.rows[error.place.rowId ?? -1] });
    return inSecondModel(() => other.table.withErrorLocation(rethrow(inOther)));
  }
}

function findTask(table: MemoryTable, column: string, options: EvaluateOptions): ScoredTask {
  const stated = statedTask(table.columnNames, options);
  if (stated === 'classification' || (!stated && isWord(table.readRows([column], [0])[0][0])))
    return 'classification';
  return settleTask([surveyTargets(table.read(labelSurveyRequests(column)))], column, stated).task;
}

export function readModel(table: MemoryTable, options: EvaluateOptions): ModelValues {
  const columns = mapModelColumns(table.columnNames, options);
  const { prediction, ...read } = table.read(modelRequests(columns, options.task));
  return { columns, predictions: prediction?.values, prediction: prediction?.codes, ...read };
}

/** The second model in the row order of the first, and where each of those rows is in its own table. */
function readOther(
  table: MemoryTable,
  first: MemoryTable,
  truth: TextColumn | Float64Array,
  labelColumn: string,
  options: EvaluateOptions,
) {
  const model = readModel(table, options);
  const [ours, theirs] = [first, table].map((from) => ({
    rowCount: from.rowCount,
    ids: from.read({ text: optionalColumn('text', findColumn(from.columnNames, 'row_id')) }).text,
  }));
  const { inFirst, inSecond } = pairRows(ours, theirs);
  const column = findColumn(table.columnNames, labelColumn);
  if (column !== undefined) {
    const { label } = table.read({
      label: { as: truth instanceof Float64Array ? 'number' : 'text', column },
    });
    table.withErrorLocation(() => checkLabelsAgree(label, takeLabels(truth, inFirst), column));
  }
  return { table, rows: inSecond, model: takeModel(model, inSecond) };
}
