import { messageFields, msg, option, plural, quoteList, type Warning } from '@chronosplit/core/internal';
import { type Counts, checkSameLayout, type Grouping } from './counts';
import { checkGates, type GateResult } from './gates';
import { OVERALL, type SliceKey, type SliceScores, sliceReader, unpaired } from './slice-scores';
import {
  type Difference,
  describeDifference,
  describeSlice,
  type RegressionDifference,
  type RegressionSlice,
  type Slice,
} from './slices';
import { isBinned } from './statistics/class-scores';
import { readSample } from './statistics/sample';
import { type RegressionUserSlice, summarizeUsers, type UserSlice } from './users';

export const SLICES = ['overall', 'seen', 'unseen', 'afterTraining'] as const;
export type SliceName = (typeof SLICES)[number];

/** One value of a `by` column. A range of numbers also has its bounds. */
export type SliceValue = { column: string } & Grouping['groups'][number];

/** A slice that has no rows is null. */
export interface BySlice<Value> extends Record<Exclude<SliceName, 'afterTraining'>, Value | null> {
  /** With a snapshot. */
  afterTraining?: Value | null;
  /** With `by`, in order of column and value. */
  slices?: (SliceValue & Value)[];
}

interface EvaluationOf<OwnSlice, OwnDifference, OwnUser> extends BySlice<OwnSlice> {
  formatVersion: 1;
  /** Empty for regression. */
  classes: string[];
  rejectThreshold: number;
  /** The second model, and this model's metrics minus the second's. */
  against?: BySlice<OwnSlice>;
  difference?: BySlice<OwnDifference>;
  gates: GateResult[];
  users: OwnUser[];
  warnings: Warning[];
}

/** The content of `metrics.json`. */
export interface Evaluation extends EvaluationOf<Slice, Difference, UserSlice> {
  task: 'classification';
  /** Of two classes, the one that `rocAuc`, `averagePrecision` and `thresholds` are about. */
  positive?: string;
  /** Set if those come from counts in narrow bins of score, and not from every score. */
  approximateRanks?: true;
}

export interface RegressionEvaluation
  extends EvaluationOf<RegressionSlice, RegressionDifference, RegressionUserSlice> {
  task: 'regression';
  /** Some rows to draw, as `[truth, prediction]`. */
  sample: [number, number][];
}

export type AnyEvaluation = Evaluation | RegressionEvaluation;

export interface SummaryOptions {
  /** A second model's counts on the same rows. */
  against?: Counts;
  gates?: readonly string[];
  /** False leaves out the intervals of each slice. */
  intervals?: boolean;
  /** False leaves `users` empty. */
  users?: boolean;
  /** Warnings from reading the input, to list first. */
  warnings?: readonly Warning[];
}

/** Its type is that of a classifier's evaluation unless another is asked for. `task` tells which it is. */
export function summarize<Result extends AnyEvaluation = Evaluation>(
  counts: Counts,
  options: SummaryOptions = {},
): Result {
  const { against, gates = [], intervals = true, users = true, warnings = [] } = options;
  const { task, classes, rejectThreshold, positive, tallies } = counts;
  const described = mapSlices(counts, against, (own, other) => ({
    own: describeSlice(own, intervals),
    other: other && describeSlice(other, intervals),
    difference: other && describeDifference(own, other),
  }));
  const isApproximate = tallies?.grouped.some(({ states }) => states.ranks && isBinned(states.ranks));
  const metrics = {
    task,
    classes: [...classes],
    ...(positive !== undefined && { positive }),
    rejectThreshold,
    ...(isApproximate && { approximateRanks: true }),
    ...described(({ own }) => own),
    ...(against && {
      against: described(({ other }) => other),
      difference: described(({ difference }) => difference),
    }),
    ...(task === 'regression' && { sample: readSample(tallies?.sample, counts.centre ?? 0) }),
  };
  const evaluation = { formatVersion: 1, ...metrics, gates: checkGates(gates, metrics) } as Result;
  return {
    ...evaluation,
    users: users ? [...summarizeUsers(counts)] : [],
    warnings: [
      ...warnings,
      ...intervalWarnings(counts, evaluation),
      ...classWarnings(evaluation),
      ...rankWarnings(evaluation),
    ],
  };
}

/** The first model minus the second, with paired intervals. Both must have been given the same batches in turn. */
export function compareModels(counts: Counts, other: Counts): BySlice<Difference> {
  return mapSlices(counts, other, (own, second) => describeDifference(own, second as SliceScores))(
    (found) => found as Difference,
  );
}

/** Describes each slice once, and gives a way to lay out any part of the descriptions by slice. */
function mapSlices<Found>(
  counts: Counts,
  against: Counts | undefined,
  describe: (own: SliceScores, other?: SliceScores) => Found,
) {
  if (against) checkSameLayout(counts, against);
  const [readOwn, readOther] = [sliceReader(counts), against && sliceReader(against)];
  const find = (key: SliceKey) => {
    const [own, other] = [readOwn(key), readOther?.(key)];
    if (readOther && own?.count !== other?.count) throw unpaired();
    return own && describe(own, other ?? undefined);
  };
  const cohort = (group: number) =>
    counts.tallies?.given.unseen ? find({ grouping: 0, groups: [group] }) : null;
  const named: Record<string, Found | null> = { overall: find(OVERALL), seen: cohort(0), unseen: cohort(1) };
  const listed: [SliceValue, Found][] = [];
  counts.groupings.forEach(({ column, groups }, index) => {
    groups.forEach((value, group) => {
      const found = find({ grouping: index + 1, groups: [group] });
      if (column === null) named.afterTraining = found;
      else if (found) listed.push([{ column, ...value }, found]);
    });
  });
  return <Value>(pick: (found: Found) => Value) =>
    ({
      ...Object.fromEntries(Object.entries(named).map(([name, found]) => [name, found && pick(found)])),
      ...(listed.length > 0 && { slices: listed.map(([value, found]) => ({ ...value, ...pick(found) })) }),
    }) as BySlice<Value>;
}

/** With fewer rows than this, a few of them decide an interval's width. */
const MIN_ROWS = 30;

function intervalWarnings({ users }: Counts, { overall }: AnyEvaluation): Warning[] {
  if (overall?.intervals?.unit !== 'row' || (!users && overall.count >= MIN_ROWS)) return [];
  const { unit, units } = overall.intervals;
  const cause = users ? 'of one user, for want of several users or days' : 'alone';
  const message = `The intervals rest on ${plural(units, unit)} ${cause}, so they may be too narrow.`;
  return [{ code: 'narrow_interval', message, details: { slice: 'overall', unit, units } }];
}

function classWarnings(evaluation: AnyEvaluation): Warning[] {
  if (evaluation.task !== 'classification' || !evaluation.overall) return [];
  const { perClass, rocAuc, intervals } = evaluation.overall;
  const classes = perClass
    .filter(({ support, precision }) => support > 0 && precision === null)
    .map(({ label }) => label);
  const warnings: Warning[] = [];
  if (classes.length) {
    const hint =
      rocAuc === null ? '' : ' ROC AUC and average precision show how well it ranks them all the same.';
    const message = `The model never predicts ${quoteList(classes)}, so accuracy and F1 say little of ${classes.length > 1 ? 'those classes' : 'that class'}.${hint}`;
    warnings.push({ code: 'class_never_predicted', message, details: { classes } });
  }
  if (evaluation.positive !== undefined && (intervals?.rocAuc?.high ?? 1) < 0.5) {
    const message = msg`ROC AUC is clearly under 0.5, as if the scores were for the other class than ${quoteList([evaluation.positive])}. If they are, say so with ${option('positive')} or ${option('probabilities', ['class=column'])}.`;
    warnings.push({ code: 'scores_inverted', ...messageFields(message) });
  }
  return warnings;
}

/** Below this, the error cannot show in three decimals. */
const VISIBLE_RANK_ERROR = 5e-4;

function rankWarnings(evaluation: AnyEvaluation): Warning[] {
  if (evaluation.task !== 'classification') return [];
  const rankError = [evaluation, evaluation.against]
    .flatMap((side) => [...SLICES.map((name) => side?.[name]), ...(side?.slices ?? [])])
    .reduce((most, slice) => Math.max(most, slice?.rankError ?? 0), 0);
  if (rankError < VISIBLE_RANK_ERROR) return [];
  const message = `ROC AUC and average precision may be off by up to ${rankError.toPrecision(2)}: the scores are too many to keep, and many are close or equal. For exact values, score fewer rows or slice by fewer columns.`;
  return [{ code: 'ranks_uncertain', message, details: { rankError } }];
}
