import type { Manifest } from '@chronosplit/workflows/internal';
import type { Workflows } from '../run';
import { table } from './table';

type Words = Pick<Workflows, 'formatCount' | 'formatShare' | 'formatQuantity' | 'plural' | 'quoteList'>;

const LACKING: Record<string, string> = {
  multiple_blocks: 'no --blocks',
  partial_block: 'no --blocks',
  missing_critical: 'no --critical',
  short_session: 'no sessions',
};

export const minute = (time = '') => time.slice(0, 16).replace('T', ' ');

export function splitSummary(manifest: Manifest, out: string, words: Words): string {
  const { plural } = words;
  const { counts, users, policy, id } = manifest;
  return [
    `Split ${plural(counts.total, 'row')} of ${plural(users.total, 'user')} under policy ${policy.version} into ${out} (id ${id.slice(0, 12)})`,
    partitions(manifest, words),
    table('ll', facts(manifest, words)),
    exclusions(manifest, words),
  ].join('\n\n');
}

function partitions({ counts, partitions: parts }: Manifest, { formatCount, formatShare }: Words): string {
  const size = (count: number) => [formatCount(count), formatShare(count / counts.total)];
  return table('lrrrll', [
    ['', 'rows', 'share', 'users', 'from (UTC)', 'to'],
    ...(['train', 'validation', 'test'] as const).map((name) => {
      const { users, timeRange } = parts[name];
      return [
        name,
        ...size(counts[name]),
        formatCount(users),
        minute(timeRange?.start),
        minute(timeRange?.end),
      ];
    }),
    ['excluded', ...size(counts.excluded)],
  ]);
}

function labels(manifest: Manifest, { formatQuantity, plural }: Words): string {
  const { mapping, blockMapping, classes, imbalance, targetDistribution } = manifest;
  if (mapping.task === 'none')
    return `none${mapping.label ? `; the column ${mapping.label} is not a feature` : ''}`;
  const train = targetDistribution?.partitions.train;
  if (train) {
    const [min, max, mean] = [train.min, train.max, train.mean].map(formatQuantity);
    return `numbers from ${mapping.label} (regression); in train ${min} to ${max}, mean ${mean}`;
  }
  const source = blockMapping
    ? `blocks${blockMapping.user ? '' : ' that apply to all users'}`
    : mapping.label;
  return `${plural(classes.length, 'class', 'classes')} from ${source}; imbalance by ${imbalance.method}`;
}

function facts(manifest: Manifest, words: Words): string[][] {
  const { formatCount, formatShare, plural, quoteList } = words;
  const { users, counts, mapping, shares, straddlingSessions, leftOutFeatures = [] } = manifest;
  const length = mapping.window === '0s' ? 'instants (--window 0s)' : `${mapping.window} long`;
  const unseenShare = formatShare(manifest.unseenTestCount / (counts.test || 1));
  return [
    [
      'windows',
      `start at ${mapping.time}, ${mapping.end ? `end at ${mapping.end}` : length}; ${plural(manifest.features.length, 'feature')}`,
    ],
    ...(leftOutFeatures.length
      ? [['left out', `${quoteList(leftOutFeatures)}, for giving the label away; --features overrides this`]]
      : []),
    ['labels', labels(manifest, words)],
    ...(manifest.policy.cuts ? [['cuts', `given as ${manifest.policy.cuts.join(' and ')}`]] : []),
    [
      'seen',
      `${plural(users.seen, 'user')}, split ${Object.values(shares).map(formatShare).join(' / ')} of eligible windows`,
    ],
    [
      'unseen',
      `${plural(users.unseen, 'user')} (${formatCount(users.heldOut)} held out), ${unseenShare} of the test rows`,
    ],
    [
      'overlap',
      `${formatShare(manifest.crossUserOverlap)} of test windows start before some user's last training window`,
    ],
    ...(manifest.extends
      ? [
          [
            'extends',
            `${manifest.extends.id.slice(0, 12)}; held out: ${formatCount(manifest.extends.heldOutUsers.length)} kept, ${formatCount(manifest.heldOutUsers.length - manifest.extends.heldOutUsers.length)} new; no cut moved backwards`,
          ],
        ]
      : []),
    ...(straddlingSessions === null ? [] : [['sessions', `${formatCount(straddlingSessions)} across a cut`]]),
  ];
}

function exclusions(manifest: Manifest, { formatCount }: Words): string {
  const rules = Object.entries(manifest.exclusions);
  const found = rules.flatMap(([name, counts]) =>
    counts?.total
      ? [[name, ...[counts.total, counts.excluded, counts.validation + counts.test].map(formatCount)]]
      : [],
  );
  const notApplied = rules.filter(([, counts]) => !counts).map(([name]) => name);
  const reasons = [...new Set(notApplied.map((name) => LACKING[name]))].map(
    (lack) => `${notApplied.filter((name) => LACKING[name] === lack).join(', ')} (${lack})`,
  );
  return [
    found.length
      ? table('lrrr', [['kept from training', 'rows', 'excluded', 'in validation or test'], ...found])
      : '  no rule kept a window from training',
    ...(reasons.length ? [`  not applied: ${reasons.join('; ')}`] : []),
  ].join('\n');
}
