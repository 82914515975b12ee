import { formatCount, formatShare, plural, SPLITS, taskOf } from '@chronosplit/core/internal';
import type { Manifest } from '@chronosplit/snapshot/internal';
import type { Timeline } from '@chronosplit/split/internal';
import type { Html } from '../kit/html';
import { displayName, listNames } from '../kit/names';
import { code, columns, facts, note, page, panel, section, tiles, warningsBlock } from '../kit/page';
import { SPLIT_COLORS } from '../kit/palette';
import { table } from '../kit/table';
import { allColumnsNote } from './all-columns';
import { classSection, exclusionSection, partitionSection } from './contents';
import { targetSection } from './target';
import { timelineSection } from './timelines';

/** A manifest before its `outputs` are listed, since they include this report's hash. */
export type ReportedSplit = Omit<Manifest, 'outputs'>;

const MAX_INPUTS = 20;

export function splitReport(split: ReportedSplit, timelines: readonly Timeline[]): string {
  const { counts, users, classes, policy } = split;
  const task = taskOf(split);
  const labels = {
    classification: plural(classes.length, 'class', 'classes'),
    regression: 'regression',
    none: 'no labels',
  }[task];
  const subtitle = [
    `${plural(counts.total, 'row')}, ${labels}, policy ${policy.version}, snapshot `,
    code(split.id.slice(0, 12)),
  ];
  return page(
    { title: 'Temporal split', subtitle },
    tiles([
      ...SPLITS.map((label) => ({
        label,
        value: formatCount(counts[label]),
        detail: `${formatShare(counts[label] / counts.total)} of rows`,
        color: SPLIT_COLORS[label],
      })),
      { label: 'seen users', value: formatCount(users.seen), detail: 'have training windows' },
      {
        label: 'unseen users',
        value: formatCount(users.unseen),
        detail: `${formatCount(users.heldOut)} held out`,
      },
    ]),
    split.output.format !== null && allColumnsNote(),
    warningsBlock(split.warnings),
    timelineSection(users, timelines),
    partitionSection(split),
    task === 'classification' && classSection(split),
    split.targetDistribution && targetSection(split.targetDistribution),
    exclusionSection(split),
    section('Policy', columns(panel('Settings', settings(split)), panel('Columns', mappedColumns(split)))),
    provenanceSection(split),
  );
}

function settings({ policy, imbalance, heldOutUsers, mapping }: ReportedSplit): Html {
  const { ratios, holdout } = policy;
  return facts([
    ['Version', policy.version],
    ['Strategy', `${policy.strategy}, cut at a ${policy.boundary}, with a gap of ${policy.gap}`],
    ['Ratios', ratios && `${ratios.train} / ${ratios.validation} / ${ratios.test}`],
    ['Cuts given', policy.cuts?.join(' and ')],
    ['Holdout', typeof holdout === 'number' ? `${holdout}% of users, seed ${policy.seed}` : 'a given list'],
    ['Held out', listNames(heldOutUsers, 10) || 'nobody'],
    ['Shortest session', policy.minBlockDuration],
    ['Exclusions apply to', policy.exclusion.scope === 'all' ? 'all partitions' : 'training only'],
    ['Reject label', taskOf(mapping) === 'classification' ? policy.rejectLabel : null],
    ['Imbalance', imbalance.method],
  ]);
}

function mappedColumns({ mapping, features, leftOutFeatures = [] }: ReportedSplit): Html {
  const column = (name: string | null) => (name === null ? null : code(displayName(name)));
  return facts([
    ['User', column(mapping.user) ?? (mapping.userFrom === 'single' ? 'a single user' : 'from file names')],
    ['Start', column(mapping.time)],
    ['End', column(mapping.end) ?? `start + ${mapping.window}`],
    ['Time zone', mapping.timezone],
    ['Since', mapping.since],
    ['Until', mapping.until],
    [
      mapping.task === 'none' ? 'Unused label' : 'Label',
      mapping.labelFrom === 'blocks' ? 'from blocks' : column(mapping.label),
    ],
    ['Session', mapping.sessionGap ? `opens after a gap of ${mapping.sessionGap}` : column(mapping.session)],
    ['Rejected', column(mapping.rejected)],
    ['Critical', listNames(mapping.critical, 10) || null],
    ['Features', listNames(features, 6) || 'none'],
    [
      'Left out',
      leftOutFeatures.length ? `${listNames(leftOutFeatures, 6)}, for giving the label away` : null,
    ],
  ]);
}

function provenanceSection(split: ReportedSplit): Html {
  const { inputs } = split;
  const rows = inputs
    .slice(0, MAX_INPUTS)
    .map(({ name, role, rows, bytes, sha256 }) => [
      displayName(name),
      role,
      formatCount(rows),
      formatCount(bytes),
      code(`${sha256.slice(0, 16)}…`),
    ]);
  return section(
    'Provenance',
    facts([
      ['Snapshot id', code(split.id)],
      ['Assignment digest', code(split.assignmentDigest)],
      ['Feature schema', code(split.featureSchemaVersion)],
      ['Label schema', code(split.labelSchemaVersion)],
    ]),
    rows.length > 0 && table('llrrr', ['Input', 'Holds', 'Rows', 'Bytes', 'SHA-256'], rows),
    rows.length < inputs.length && note(`manifest.json lists all ${formatCount(inputs.length)} inputs.`),
  );
}
