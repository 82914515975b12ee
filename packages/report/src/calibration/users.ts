import { formatCount, plural } from '@chronosplit/core/internal';
import { metricNamed, type UserSlice, valueIn } from '@chronosplit/metrics/internal';
import { titleOf } from '../evaluation/metric-charts';
import type { Content } from '../kit/html';
import { Lowest } from '../kit/lists';
import { displayName } from '../kit/names';
import { note, section } from '../kit/page';
import { table } from '../kit/table';
import { compare } from './outline';

/** The test users of the two evaluations, in the same order. They are streamed, as there may be millions. */
export interface CalibratedUsers {
  before: Iterable<UserSlice>;
  after: Iterable<UserSlice>;
  hasOwn(user: string): boolean;
}

const MAX_USERS = 25;
/** A smaller change in log loss is floating-point error. */
const TOLERANCE = 1e-9;
const METRICS = (['logLoss', 'macroF1', 'rejectRate'] as const).map(metricNamed);

export function userSection(users: CalibratedUsers): Content {
  const worst = new Lowest<{ before: UserSlice; after: UserSlice; rise: number }>(
    MAX_USERS,
    (a, b) => b.rise - a.rise,
  );
  const calibrated = users.after[Symbol.iterator]();
  let [count, fell, rose] = [0, 0, 0];
  for (const before of users.before) {
    const after: UserSlice = calibrated.next().value;
    const rise = (after.calibration.logLoss ?? 0) - (before.calibration.logLoss ?? 0);
    worst.add({ before, after, rise });
    count++;
    if (rise > TOLERANCE) rose++;
    if (rise < -TOLERANCE) fell++;
  }
  if (count === 0) return null;
  const rows = worst.items.map(({ before, after }) => [
    displayName(before.user),
    users.hasOwn(before.user) ? 'own' : before.unseen ? 'global (unseen)' : 'global',
    formatCount(before.count),
    ...METRICS.map((metric) => {
      const shown = compare(metric, valueIn(before, metric), valueIn(after, metric));
      return `${shown.before} → ${shown.after}`;
    }),
  ]);
  return section(
    'Users, least helped first',
    note(
      `Log loss fell for ${formatCount(fell)} of ${plural(count, 'user')} and rose for ${formatCount(rose)}. `,
      count > rows.length &&
        `The table has ${rows.length}; before/metrics.json and after/metrics.json have them all. `,
      'A score from few rows says little.',
    ),
    table('llrrrr', ['User', 'Calibrator', 'Rows', ...METRICS.map(titleOf)], rows),
  );
}
