// What must be known of all the rows before the first is counted. Surveys of parts merge in any order.
import { DAY, InputError, inferTask, type LabelSurvey, surveyLabels } from '@chronosplit/core/internal';
import type { EvaluateOptions } from '../options';
import type { ScoredTask } from '../registry';
import type { Floats } from './batch';
import { PROBABILITY_PREFIX } from './columns';

export interface TargetSurvey extends LabelSurvey {
  /** The lowest number, to serve as a layout's `centre`. */
  lowest: number;
  /** The first row that holds a word. */
  firstWord: number;
}

export function lowestFinite(numbers: Floats): number {
  let lowest = Number.POSITIVE_INFINITY;
  for (let row = 0; row < numbers.length; row++)
    if (numbers[row] < lowest && Number.isFinite(numbers[row])) lowest = numbers[row];
  return lowest;
}

/** Takes what core's `labelSurveyRequests` gives. */
export function surveyTargets(read: { numbers: Floats; missing: Uint8Array }, firstRow = 0): TargetSurvey {
  const { numbers, missing } = read;
  const survey = surveyLabels(read);
  const word = survey.hasWord
    ? numbers.findIndex((value, row) => Number.isNaN(value) && !missing[row])
    : Number.POSITIVE_INFINITY;
  return { ...survey, lowest: lowestFinite(numbers), firstWord: firstRow + word };
}

/** The task, if the options or the columns settle it without a look at the labels. */
export function statedTask(names: readonly string[], options: EvaluateOptions): ScoredTask | undefined {
  const hasProbabilities =
    options.probabilities?.length ?? names.some((name) => PROBABILITY_PREFIX.test(name));
  return (
    options.task ??
    (hasProbabilities || options.confidence || options.positive !== undefined ? 'classification' : undefined)
  );
}

/** The task of predictions that carry their own labels, and for regression its centre. */
export function settleTask(
  surveys: readonly TargetSurvey[],
  column: string,
  stated?: ScoredTask,
): { task: ScoredTask; centre?: number } {
  const task = stated ?? (inferTask(surveys) as ScoredTask);
  if (task !== 'regression') return { task };
  const least = (key: 'lowest' | 'firstWord') =>
    surveys.reduce((found, survey) => Math.min(found, survey[key]), Number.POSITIVE_INFINITY);
  if (!surveys.some(({ hasWord }) => hasWord)) return { task, centre: least('lowest') };
  const fix = 'Write a number, or leave the cell empty if the row has no true value.';
  throw new InputError('invalid_target', 'This target is not a number.', fix, {
    rowId: least('firstWord'),
    column,
  });
}

/**
 * The first and last UTC day of some times. An unreadable time makes the range infinite, so that counting refuses its
 * row.
 */
export function dayRange(start: Float64Array): [number, number] {
  let [first, last] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (let row = 0; row < start.length; row++) {
    if (Number.isNaN(start[row])) return [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];
    if (start[row] < first) first = start[row];
    if (start[row] > last) last = start[row];
  }
  return [Math.floor(first / DAY), Math.floor(last / DAY)];
}

export function spansDays(ranges: readonly [number, number][]): boolean {
  return Math.min(...ranges.map(([first]) => first)) < Math.max(...ranges.map(([, last]) => last));
}

/** Only data with one user, or none, takes days for the units of its intervals. */
export const usesDaysAsUnits = (users: readonly string[] | undefined) => (users?.length ?? 0) < 2;
