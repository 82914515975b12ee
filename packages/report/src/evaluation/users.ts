import { compareCodePoints, formatCount, formatShare, plural } from '@chronosplit/core';
import type { UserSlice } from '@chronosplit/metrics';
import { linearAxis } from '../charts/axis';
import { barChart, meter } from '../charts/rows';
import { formatScore, NO_VALUE, shorten } from '../kit/format';
import type { Content } from '../kit/html';
import { Lowest, sum } from '../kit/lists';
import { legend, note, panel, section, table } from '../kit/page';
import { SLICE_COLORS } from '../kit/palette';

/** As much of a user's slice as the report reads. */
export type ReportedUser = Pick<
  UserSlice,
  'user' | 'unseen' | 'count' | 'macroF1' | 'accuracy' | 'rejectRate'
>;

const MOST_USERS = 25;
const BINS = 10;
const COHORTS = ['seen', 'unseen', 'overall'] as const;

const cohortOf = ({ unseen }: ReportedUser) => (unseen === null ? 'overall' : unseen ? 'unseen' : 'seen');

/** What the report keeps of any number of users: the worst, and a histogram of all. */
export class UserRanking {
  readonly worst = new Lowest<ReportedUser>(
    MOST_USERS,
    (a, b) => a.macroF1 - b.macroF1 || b.count - a.count || compareCodePoints(a.user, b.user),
  );
  readonly bins = COHORTS.map(() => new Array<number>(BINS).fill(0));

  constructor(users: Iterable<ReportedUser> = []) {
    for (const user of users) this.add(user);
  }

  add(user: ReportedUser): void {
    this.worst.add(user);
    this.bins[COHORTS.indexOf(cohortOf(user))][Math.min(BINS - 1, Math.floor(user.macroF1 * BINS))]++;
  }
}

export function userSection({ worst, bins }: UserRanking): Content {
  const total = sum(bins.flat());
  if (total === 0) return null;
  const hasCohorts = worst.items.some(({ unseen }) => unseen !== null);
  const rows = worst.items.map((user) => [
    shorten(user.user, 60),
    ...(hasCohorts ? [user.unseen === null ? NO_VALUE : cohortOf(user)] : []),
    formatCount(user.count),
    meter(user.macroF1, SLICE_COLORS[cohortOf(user)]),
    formatScore(user.accuracy),
    formatShare(user.rejectRate),
  ]);
  const isCut = total > rows.length;
  return section(
    'Users, worst first',
    note(
      isCut &&
        `The ${rows.length} of ${plural(total, 'user')} with the lowest macro F1; metrics.json has them all. `,
      'A score from few rows says little.',
    ),
    table(
      hasCohorts ? 'llrrrr' : 'lrrrr',
      ['User', ...(hasCohorts ? ['Cohort'] : []), 'Rows', 'Macro F1', 'Accuracy', 'Reject rate'],
      rows,
    ),
    isCut && panel('Number of users by macro F1', histogram(bins)),
  );
}

function histogram(bins: number[][]): Content {
  const rows = bins[0].map((_, bin) => ({
    label: `${(bin / BINS).toFixed(1)} to ${((bin + 1) / BINS).toFixed(1)}`,
    text: formatCount(sum(bins.map((counts) => counts[bin]))),
    bars: COHORTS.map((cohort, i) => ({ value: bins[i][bin], color: SLICE_COLORS[cohort] })),
  }));
  const present = COHORTS.filter((_, i) => sum(bins[i]) > 0).map((cohort) => ({
    label: cohort === 'overall' ? 'in both cohorts' : cohort,
    color: SLICE_COLORS[cohort],
  }));
  const axis = linearAxis([0, 5, ...rows.map(({ bars }) => sum(bars.map(({ value }) => value)))]);
  return [present.length > 1 && legend(present), barChart(rows, { axis, stacked: true })];
}
