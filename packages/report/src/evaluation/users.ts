import { formatCount, plural } from '@chronosplit/core/internal';
import { hasInterval, type Metric, valueIn } from '@chronosplit/metrics/internal';
import { linearAxis, plainNumber } from '../charts/axis';
import { barChart, meter } from '../charts/rows';
import { formatAmount, NO_VALUE } from '../kit/format';
import type { Content } from '../kit/html';
import { sum } from '../kit/lists';
import { displayName } from '../kit/names';
import { legend, note, panel, section } from '../kit/page';
import { SLICE_COLORS } from '../kit/palette';
import { table } from '../kit/table';
import { formatValue, isAmount } from './estimates';
import { titleOf } from './metric-charts';
import { COHORTS, cohortOf, type UserRanking } from './user-ranking';

export function userSection(ranking: UserRanking, metrics: readonly Metric[]): Content {
  const { metric: leading, count } = ranking;
  const users = ranking.worst.items;
  if (count === 0) return null;
  const hasCohorts = users.some(({ unseen }) => unseen !== null);
  const others = metrics.filter(
    (metric) => metric !== leading && hasInterval(metric) && metric.name in users[0],
  );
  const rows = users.map((user) => [
    displayName(user.user),
    ...(hasCohorts ? [user.unseen === null ? NO_VALUE : cohortOf(user)] : []),
    formatCount(user.count),
    'mae' in user ? formatValue(leading, user.mae) : meter(user.macroF1, SLICE_COLORS[cohortOf(user)]),
    ...others.map((metric) => formatValue(metric, valueIn(user, metric))),
    ...('mae' in user ? [user.meanTruth, user.meanPrediction].map(formatAmount) : []),
  ]);
  const names = hasCohorts ? ['User', 'Cohort'] : ['User'];
  const numbers = [
    'Rows',
    ...[leading, ...others].map(titleOf),
    ...('mae' in users[0] ? ['Mean true', 'Mean predicted'] : []),
  ];
  const isCut = count > rows.length;
  const worst = leading.direction === 'higher' ? 'lowest' : 'highest';
  return section(
    'Users, worst first',
    note(
      isCut &&
        `The ${rows.length} of ${plural(count, 'user')} with the ${worst} ${leading.label}; metrics.json has them all. `,
      'A score from few rows says little.',
    ),
    table('l'.repeat(names.length) + 'r'.repeat(numbers.length), [...names, ...numbers], rows),
    isCut && panel(`Number of users by ${leading.label}`, histogram(ranking)),
  );
}

function histogram(ranking: UserRanking): Content {
  const bins = ranking.histogram();
  const bound = isAmount(ranking.metric) ? plainNumber : (value: number) => value.toFixed(1);
  const rows = bins.map(({ low, high, counts }) => ({
    label: `${bound(low)} to ${bound(high)}`,
    text: formatCount(sum(counts)),
    bars: COHORTS.map((cohort, i) => ({ value: counts[i], color: SLICE_COLORS[cohort] })),
  }));
  const present = COHORTS.filter((_, i) => bins.some(({ counts }) => counts[i] > 0)).map((cohort) => ({
    label: cohort === 'overall' ? 'in both cohorts' : cohort,
    color: SLICE_COLORS[cohort],
  }));
  const axis = linearAxis([0, 5, ...bins.map(({ counts }) => sum(counts))]);
  return [present.length > 1 && legend(present), barChart(rows, { axis, stacked: true })];
}
