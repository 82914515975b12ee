import { formatCount, formatShare, plural, type Reason } from '@chronosplit/core/internal';
import type { SplitRecord } from '@chronosplit/snapshot/internal';
import { linearAxis, percentTick } from '../charts/axis';
import { barChart } from '../charts/rows';
import { formatScore, NO_VALUE } from '../kit/format';
import { type Html, html } from '../kit/html';
import { largest, sum } from '../kit/lists';
import { displayName } from '../kit/names';
import { code, columns, facts, note, panel, section } from '../kit/page';
import { SPLIT_COLORS } from '../kit/palette';
import { table } from '../kit/table';
import { splitLegend } from './timelines';

export const PARTITIONS = ['train', 'validation', 'test'] as const;
const MAX_CLASSES = 20;

export const formatMinute = (time?: string) => time?.slice(0, 16).replace('T', ' ') ?? NO_VALUE;

export function partitionSection(split: SplitRecord): Html {
  const { counts, partitions, shares, straddlingSessions } = split;
  const rows = PARTITIONS.map((name) => {
    const { users, timeRange } = partitions[name];
    const sizes = [formatCount(counts[name]), formatCount(users), formatShare(shares[name])];
    return [name, ...sizes, formatMinute(timeRange?.start), formatMinute(timeRange?.end)];
  });
  const unseenShare = formatShare(split.unseenTestCount / (counts.test || 1));
  return section(
    'Partitions',
    table('lrrrrr', ['', 'Windows', 'Users', 'Share', 'From (UTC)', 'To'], rows),
    facts([
      ['Share', 'Of the eligible windows of seen users, which is what the ratios apply to.'],
      ['Unseen users', `${unseenShare} of test windows belong to users with no training window.`],
      [
        'Overlap across users',
        `${formatShare(split.crossUserOverlap)} of test windows start before some user’s last training window.`,
      ],
      [
        'Sessions',
        straddlingSessions === null
          ? null
          : `${plural(straddlingSessions, 'session lies', 'sessions lie')} across a cut.`,
      ],
    ]),
  );
}

/** `sizes` and `totals` have a count for each partition. */
export function sharesPanel(groups: readonly { label: string; sizes: number[] }[], totals: number[]): Html {
  const bars = groups.map(({ label, sizes }) => ({
    label,
    bars: PARTITIONS.map((name, i) => ({ value: sizes[i] / (totals[i] || 1), color: SPLIT_COLORS[name] })),
  }));
  const axis = linearAxis([0, ...bars.flatMap((row) => row.bars.map(({ value }) => value))], percentTick);
  return panel('Share of each partition', splitLegend(PARTITIONS), barChart(bars, { axis }));
}

export function classSection({ classes, classDistribution, counts, imbalance }: SplitRecord): Html {
  const all = classes.map((label) => ({
    label,
    sizes: PARTITIONS.map((name) => classDistribution[name][label]),
    weight: imbalance.weights && Object.hasOwn(imbalance.weights, label) ? imbalance.weights[label] : null,
  }));
  const totals = all.map(({ sizes }) => sum(sizes));
  const shown = largest(totals, MAX_CLASSES).map((index) => all[index]);
  const rows = shown.map(({ label, sizes, weight }) => [
    displayName(label),
    ...sizes.map(formatCount),
    ...(imbalance.weights ? [formatScore(weight)] : []),
  ]);
  const covered = sum(shown.map(({ sizes }) => sum(sizes))) / (sum(totals) || 1);
  return section(
    'Class mix',
    shown.length < all.length &&
      note(
        `The ${shown.length} largest of ${formatCount(all.length)} classes, with ${formatShare(covered)} of the partitions’ windows. manifest.json has them all.`,
      ),
    columns(
      sharesPanel(
        shown,
        PARTITIONS.map((name) => counts[name]),
      ),
      panel(
        'Windows',
        table(
          'lrrrr',
          ['Class', 'Train', 'Validation', 'Test', ...(imbalance.weights ? ['Weight'] : [])],
          rows,
        ),
      ),
    ),
  );
}

const RULES: Record<Reason, { meaning: string; needs?: string }> = {
  out_of_range: { meaning: 'starts outside the chosen time range' },
  invalid: { meaning: 'has no user, or a time, flag or number that cannot be used' },
  unlabeled: { meaning: 'has no label' },
  multiple_blocks: { meaning: 'overlaps two or more label blocks', needs: 'label blocks' },
  partial_block: { meaning: 'lies only partly in a label block', needs: 'label blocks' },
  rejected: { meaning: 'has the reject label or is marked rejected' },
  missing_critical: { meaning: 'lacks a critical feature', needs: 'critical columns' },
  short_session: { meaning: 'is in too short a session', needs: 'a session column or a session gap' },
  purged: { meaning: 'ends too close to a cut, or after it' },
  before_test_period: { meaning: 'is an unseen user’s, from before the test period' },
};
const DESTINATIONS = ['excluded', 'validation', 'test'] as const;

export function exclusionSection({ exclusions, counts }: SplitRecord): Html {
  const rules = (Object.keys(RULES) as Reason[]).map((name) => ({ name, found: exclusions[name] }));
  const hits = rules.flatMap(({ name, found }) => (found?.total ? { name, ...found } : []));
  const bars = hits.map((hit) => ({
    label: hit.name,
    text: formatShare(hit.total / counts.total),
    bars: DESTINATIONS.map((split) => ({ value: hit[split], color: SPLIT_COLORS[split] })),
  }));
  const rows = hits.map((hit) => [
    html`${code(hit.name)} <small>${RULES[hit.name].meaning}</small>`,
    ...[hit.total, ...DESTINATIONS.map((split) => hit[split])].map(formatCount),
  ]);
  const unmatched = rules.filter(({ found }) => found?.total === 0).map(({ name }) => name);
  const notApplied = rules.flatMap(({ name, found }) =>
    found ? [] : html`<div>${code(name)} <small>needs ${RULES[name].needs ?? 'its input'}</small></div>`,
  );
  const axis = linearAxis([0, 5, ...hits.map(({ total }) => total)]);
  return section(
    'Exclusions',
    hits.length
      ? [
          note('None of these windows trains. Each is counted under the first rule that fits it.'),
          splitLegend(DESTINATIONS),
          barChart(bars, { axis, stacked: true }),
          table('lrrrr', ['Rule', 'Windows', 'Excluded', 'In validation', 'In test'], rows),
        ]
      : note('No rule kept a window from training.'),
    facts([
      ['Matched nothing', unmatched.length ? code(unmatched.join(', ')) : null],
      ['Not applied', notApplied.length ? notApplied : null],
    ]),
  );
}
