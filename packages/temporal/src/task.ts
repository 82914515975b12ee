import {
  conflictingOptions,
  formatCount,
  hasFraction,
  InputError,
  inferTask,
  isWord,
  labelSurveyRequests,
  type Mapping,
  type MemoryTable,
  type Message,
  measurementsAmong,
  messageFields,
  msg,
  nestedLabel,
  option,
  parseDecimal,
  quote,
  surveyLabels,
  type Task,
  type Warning,
} from '@chronosplit/core/internal';
import type { TemporalOptions } from './options';

/** The column from which the windows' labels are read, if any. */
export function labelToRead({ labelFrom, label }: Mapping, task: Task | undefined): string | null {
  return labelFrom === 'column' && task !== 'none' ? label : null;
}

/** One non-numeric label makes the task classification, so the first rows usually save a scan of the column. */
export const firstLabelRows = (rowCount: number) => [...Array(Math.min(200, rowCount)).keys()];

export function refuseNestedLabel(table: Pick<MemoryTable, 'isNested'>, column: string | null): void {
  if (column !== null && table.isNested(column)) throw nestedLabel(column);
}

export const startsWithWords = (table: MemoryTable, column: string) =>
  table.readRows([column], firstLabelRows(table.rowCount))[0].some(isWord);

export function inferTableTask(table: MemoryTable, column: string | null): Task {
  if (column === null || startsWithWords(table, column)) return 'classification';
  return inferTask([surveyLabels(table.read(labelSurveyRequests(column)))]);
}

/** Records a task in a mapping, and refuses the options that do not apply to it. */
export function withTask(mapping: Mapping, task: Task, options: TemporalOptions): Mapping {
  if (task === 'classification') return mapping;
  const orClasses =
    task === 'none' ? '' : msg` If the labels are classes, give ${option('task', 'classification')}.`;
  const refuse = (problem: Message, fix: Message) =>
    conflictingOptions(msg`${problem}, and the task is ${task}.`, msg`${fix}${orClasses}`);
  if (mapping.labelFrom === 'blocks')
    throw refuse(
      msg`${option('blocks')} gives each window a class`,
      task === 'none' ? 'Leave it out.' : 'Put the numbers in a column of the windows.',
    );
  if (options.imbalance === 'balanced-sampling')
    throw refuse('Balanced sampling needs classes', msg`Leave out ${option('imbalance')}.`);
  if (options.rejectLabel !== undefined)
    throw refuse(
      msg`${option('rejectLabel')} names a class`,
      msg`Leave it out; ${option('rejected')} names a column that marks such windows.`,
    );
  if (task === 'none' && options.label !== undefined)
    throw refuse(
      msg`${option('label')} names a label`,
      msg`To keep that column out of the features, give it to ${option('ignore')}.`,
    );
  return { ...mapping, task };
}

/** When no task was given: refuses classes that look like quantities, and could not be read as such. */
export function refuseQuantities(classes: readonly string[], { labelFrom, label }: Mapping): void {
  const numbers = classes.map(parseDecimal);
  const stray = classes.find((_, index) => Number.isNaN(numbers[index]));
  if (labelFrom === 'blocks' && hasFraction(stray === undefined ? numbers : measurementsAmong(classes))) {
    throw new InputError(
      'ambiguous_task',
      'The labels of the blocks are numbers with fractions, and blocks can give only classes.',
      msg`If they are classes, give ${option('task', 'classification')}. For regression, put the numbers in a column of the windows.`,
    );
  }
  if (!hasFraction(measurementsAmong(classes))) return;
  throw new InputError(
    'ambiguous_task',
    `The labels look like quantities, but ${stray === undefined ? 'one in a row that was left out' : quote(stray)} is not a plain number.`,
    msg`For quantities, write them like 3.5, or give ${option('task', 'regression')} to be shown the row. For classes, give ${option('task', 'classification')}.`,
    { column: label ?? undefined },
  );
}

/** When no task was given. Whole numbers are classes by default, although so many are more often counts or prices. */
export function manyNumbersWarnings(classes: readonly string[]): Warning[] {
  const count = measurementsAmong(classes).length;
  if (count === 0) return [];
  const message = msg`The labels are ${formatCount(count)} different whole numbers, and each is taken for a class. If they are quantities, give ${option('task', 'regression')}; if not, ${option('task', 'classification')}.`;
  return [{ code: 'numbers_as_classes', ...messageFields(message), details: { count } }];
}
