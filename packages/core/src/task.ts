import { InputError } from './errors';
import { msg, option } from './message';
import { isMissingValue, parseDecimal } from './text';

/** What a label is: a class, a number, or absent. */
export const TASKS = ['classification', 'regression', 'none'] as const;
export type Task = (typeof TASKS)[number];

/** The task of a manifest or a mapping. One that records none is classification. */
export const taskOf = ({ task }: { task?: Task }): Task => task ?? 'classification';

/** Up to this many different numbers are plausible as classes. */
export const MAX_INFERRED_CLASSES = 20;
const MIN_NUMBER_SHARE = 0.8;

/** Values that are not finite are passed over. */
export function hasFraction(numbers: ArrayLike<number>): boolean {
  for (let i = 0; i < numbers.length; i++) {
    if (Number.isFinite(numbers[i]) && !Number.isInteger(numbers[i])) return true;
  }
  return false;
}

/** Whether a cell is neither a number nor missing. */
export const isWord = (cell: string | null) =>
  !isMissingValue(cell) && Number.isNaN(parseDecimal(cell ?? ''));

/** What some rows of a label column hold. */
export interface LabelSurvey {
  hasFraction: boolean;
  hasWord: boolean;
}

export const labelSurveyRequests = (column: string) =>
  ({ numbers: { as: 'number', column }, missing: { as: 'missing', columns: [column] } }) as const;

export function surveyLabels(read: { numbers: ArrayLike<number>; missing: Uint8Array }): LabelSurvey {
  const { numbers, missing } = read;
  return {
    hasFraction: hasFraction(numbers),
    hasWord: missing.some((isMissing, row) => !isMissing && Number.isNaN(numbers[row])),
  };
}

/** Numbers with a fraction among them are regression. The surveys may cover the rows in any order. */
export function inferTask(surveys: readonly LabelSurvey[]): Task {
  const isQuantity = surveys.some((part) => part.hasFraction) && !surveys.some((part) => part.hasWord);
  return isQuantity ? 'regression' : 'classification';
}

/** The numbers among distinct labels that are plainly measurements, but for a stray `?` or decimal commas. */
export function measurementsAmong(labels: readonly string[]): number[] {
  const numbers = labels
    .map((label) => parseDecimal(label.replace(',', '.')))
    .filter((value) => !Number.isNaN(value));
  return numbers.length > MAX_INFERRED_CLASSES && numbers.length >= MIN_NUMBER_SHARE * labels.length
    ? numbers
    : [];
}

export function nestedLabel(column: string): InputError {
  return new InputError(
    'nested_label',
    'This label holds lists or structs, and a label is one class or one number for each row.',
    msg`Make a column with one value for each row. To split without a label, give ${option('task', 'none')} and ${option('ignore')} this column.`,
    { column },
  );
}
