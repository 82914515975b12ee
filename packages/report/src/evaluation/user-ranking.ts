import { compareCodePoints } from '@chronosplit/core/internal';
import {
  badness,
  type Metric,
  metricNamed,
  type RegressionUserSlice,
  type UserSlice,
} from '@chronosplit/metrics/internal';
import { Lowest } from '../kit/lists';

/** The fields of a user's scores that the report needs. Any other metric present is shown too. */
export type ReportedUser = Pick<UserSlice, 'user' | 'unseen' | 'count'> &
  (Pick<UserSlice, 'macroF1'> | Pick<RegressionUserSlice, 'mae' | 'meanTruth' | 'meanPrediction'>);

export const COHORTS = ['seen', 'unseen', 'overall'] as const;

export const cohortOf = ({ unseen }: ReportedUser) =>
  unseen === null ? 'overall' : unseen ? 'unseen' : 'seen';

export interface HistogramBin {
  low: number;
  high: number;
  /** Users in each of `COHORTS`. */
  counts: number[];
}

const MAX_USERS = 25;
const SCORE_BINS = 10;
const MAX_ERROR_BINS = 20;
const [MACRO_F1, MAE] = [metricNamed('macroF1'), metricNamed('mae')];

/** Errors have no known range to divide, so their bins start at these multiples of each power of ten. */
const STEPS = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8];
const BIN_OF_ZERO = Number.NEGATIVE_INFINITY;

function binOfError(error: number): number {
  if (error === 0) return BIN_OF_ZERO;
  const [digits, power] = error.toExponential(9).split('e').map(Number);
  return STEPS.length * power + STEPS.findLastIndex((step) => step <= digits);
}

function startOfBin(bin: number): number {
  const power = Math.floor(bin / STEPS.length);
  return Number(`${STEPS[bin - STEPS.length * power]}e${power}`);
}

const scoreOf = (user: ReportedUser) => ('mae' in user ? user.mae : user.macroF1);

/** What the report keeps of any number of users: the worst, and a histogram of all. */
export class UserRanking {
  /** What ranks them: macro F1, or MAE once a user of a regression is added. */
  metric: Metric = MACRO_F1;
  count = 0;
  readonly worst = new Lowest<ReportedUser>(
    MAX_USERS,
    (a, b) =>
      badness(this.metric, scoreOf(b)) - badness(this.metric, scoreOf(a)) ||
      b.count - a.count ||
      compareCodePoints(a.user, b.user),
  );
  private readonly bins = new Map<number, number[]>();

  constructor(users: Iterable<ReportedUser> = []) {
    for (const user of users) this.add(user);
  }

  add(user: ReportedUser): void {
    if ('mae' in user) this.metric = MAE;
    this.count++;
    this.worst.add(user);
    const bin =
      'mae' in user ? binOfError(user.mae) : Math.min(SCORE_BINS - 1, Math.floor(user.macroF1 * SCORE_BINS));
    const counts = this.bins.get(bin) ?? COHORTS.map(() => 0);
    counts[COHORTS.indexOf(cohortOf(user))]++;
    this.bins.set(bin, counts);
  }

  /** From the lowest values up. */
  histogram(): HistogramBin[] {
    const countsIn = (from: number, to: number) =>
      COHORTS.map((_, cohort) =>
        [...this.bins].reduce(
          (sum, [bin, counts]) => sum + (bin >= from && bin <= to ? counts[cohort] : 0),
          0,
        ),
      );
    if (this.metric === MACRO_F1) {
      return Array.from({ length: SCORE_BINS }, (_, bin) => ({
        low: bin / SCORE_BINS,
        high: (bin + 1) / SCORE_BINS,
        counts: countsIn(bin, bin),
      }));
    }
    const [lowest, last] = [Math.min(...this.bins.keys()), Math.max(...this.bins.keys())];
    if (last === BIN_OF_ZERO) return [{ low: 0, high: 0, counts: countsIn(last, last) }];
    const first = Math.max(lowest, last - MAX_ERROR_BINS + 1);
    return Array.from({ length: last - first + 1 }, (_, i) => {
      // The first bin also takes all smaller errors.
      const isOpen = i === 0 && lowest < first;
      return {
        low: isOpen ? 0 : startOfBin(first + i),
        high: startOfBin(first + i + 1),
        counts: countsIn(isOpen ? lowest : first + i, first + i),
      };
    });
  }
}
