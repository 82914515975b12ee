import type {
  Audit,
  AuditMapping,
  CheckResult,
  Example,
  ExampleRow,
  Finding,
  FindingCode,
} from '@chronosplit/audit/internal';
import { formatCount, plural } from '@chronosplit/core/internal';
import { type Content, html } from '../kit/html';
import { displayName, listNames } from '../kit/names';
import { code, facts, messageText, note, page, section, tiles, verdict, warningsBlock } from '../kit/page';
import { SPLIT_COLORS } from '../kit/palette';
import { table } from '../kit/table';

const CHECKS: Record<FindingCode, [title: string, counted: string]> = {
  out_of_order: [
    'Windows out of order',
    'The count is the fewest windows to remove so that every user is in order.',
  ],
  overlapping_windows: ['Overlapping windows', 'Each window counts once, however many it overlaps.'],
  held_out_user_seen: ['Held-out users in train or validation', 'One window of each user is shown.'],
  user_in_two_partitions: ['Users in two partitions', 'One pair of rows of each user is shown.'],
  empty_partition: ['Empty partitions', ''],
  session_in_two_partitions: ['Sessions in two partitions', 'One pair of windows of each session is shown.'],
  cross_user_overlap: [
    'Test windows before the end of training',
    'Per-user cuts allow this; the same cuts for all users do not.',
  ],
  class_absent_from_train: ['Classes absent from train', 'One window of each class is shown.'],
  no_unseen_user: ['No unseen user in test', 'One window of each user is shown.'],
  duplicate_features: [
    'Test rows with the features of a training row',
    'Features with few values repeat by chance.',
  ],
  feature_determines_label: ['Features that give the label away', 'Judged on a fixed sample of train.'],
  feature_named_like_label: ['Features named like the label', ''],
};

const MAX_FEATURES = 20;

/** The page of an audit from `@chronosplit/audit`. */
export function auditReport(audit: Audit & { mapping?: AuditMapping | null }): string {
  const { passed, counts, users, findings, mapping } = audit;
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  const tally = `${plural(errors, 'error')}, ${plural(findings.length - errors, 'warning')}`;
  return page(
    { title: 'Leak audit', subtitle: [verdict(passed), ' ', tally] },
    tiles(
      (['train', 'validation', 'test'] as const).map((name) => ({
        label: name,
        value: formatCount(counts[name]),
        detail: `rows of ${plural(users[name], 'user')}${name === 'test' ? `, ${formatCount(users.unseen)} unseen` : ''}`,
        color: SPLIT_COLORS[name],
      })),
    ),
    section(
      'Checks',
      table(
        'lll',
        ['Check', 'Result', 'Found'],
        audit.checks.map((check) => checkRow(check, findings)),
      ),
    ),
    audit.warnings.length > 0 && section('About the input', warningsBlock(audit.warnings)),
    findings.map(findingSection),
    mapping && section('How the rows were read', mappingFacts(mapping)),
  );
}

const status = (name: CheckResult['status']): Content =>
  name === 'passed' || name === 'error'
    ? verdict(name === 'passed', name)
    : name === 'warning'
      ? html`<b>warning</b>`
      : html`<small>skipped</small>`;

function checkRow(check: CheckResult, findings: readonly Finding[]): Content[] {
  const found = findings.filter((finding) => finding.code === check.code);
  const count = found.reduce((total, finding) => total + finding.count, 0);
  const amount = found[0] && plural(count, found[0].unit, found[0].unit === 'class' ? 'classes' : undefined);
  return [
    CHECKS[check.code][0],
    status(check.status),
    check.reason ? html`<small>${check.reason}</small>` : amount,
  ];
}

function findingSection(finding: Finding): Content {
  const { code: name, severity, examples } = finding;
  const [title, counted] = CHECKS[name];
  const hasOther = examples.some(({ other }) => other);
  const hasNote = examples.some((example) => example.note);
  const header = ['User', 'Example', ...(hasOther ? ['Against'] : []), ...(hasNote ? ['Value'] : [])];
  const row = (example: Example) => [
    displayName(example.user),
    windowCell(example),
    ...(hasOther ? [example.other && windowCell(example.other, example.user)] : []),
    ...(hasNote ? [displayName(example.note ?? '')] : []),
  ];
  return section(
    title,
    html`<p>${status(severity)} ${messageText(finding)}</p>`,
    note(counted, ' ', code(name)),
    examples.length > 0 && table('llll', header, examples.map(row)),
  );
}

function windowCell({ partition, user, start, end, file, row, index }: ExampleRow, beside = user): Content {
  const endText = end?.slice(0, 10) === start?.slice(0, 10) ? end?.slice(11) : end;
  const place = file ? `${displayName(file)}, row ${row}` : `index ${index}`;
  return html`<b>${partition}</b> ${start}${end !== start && ` to ${endText}`}<br><small>${place}${user !== beside && `, user ${displayName(user)}`}</small>`;
}

function mappingFacts(mapping: AuditMapping): Content {
  const { user, userFrom, time, end, window, label, session, sessionGap, features } = mapping;
  return facts([
    ['user', user ?? (userFrom === 'single' ? 'one user' : 'from file names')],
    [
      'windows',
      time
        ? `from ${time}, ${end ? `to ${end}` : window === '0s' ? 'instants' : `${window} long`}`
        : 'rows without times',
    ],
    ['time zone', time && mapping.timezone],
    ['label', mapping.labelFrom === 'blocks' ? 'from blocks' : label],
    ['sessions', sessionGap ? `a pause of ${sessionGap} opens one` : session],
    ['features', listNames(features, MAX_FEATURES) || 'none'],
  ]);
}
