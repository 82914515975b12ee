import type { AuditResult } from '@chronosplit/workflows/internal';
import type { Workflows } from '../run';
import { withFlags } from '../spelling';
import { table } from './table';

type Finding = AuditResult['findings'][number];
type ExampleRow = Omit<Finding['examples'][number], 'other'>;

const EXAMPLES_SHOWN = { error: 3, warning: 1 };

export function auditSummary(
  { passed, counts, users, checks, findings, mapping }: AuditResult,
  out: string | undefined,
  workflows: Workflows,
): string {
  const { formatCount, plural } = workflows;
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  const sizes = (['train', 'validation', 'test'] as const).map((name) => [
    name,
    formatCount(counts[name]),
    formatCount(users[name]),
    name === 'test' ? `(${formatCount(users.unseen)} unseen)` : '',
  ]);
  const length = mapping?.window === '0s' ? 'instants (--window 0s)' : `${mapping?.window} long`;
  const passedChecks = checks.filter(({ status }) => status === 'passed').map(({ code }) => code);
  const facts = [
    mapping?.time && ['windows', `from ${mapping.time}, ${mapping.end ? `to ${mapping.end}` : length}`],
    passedChecks.length > 0 && ['passed', passedChecks.join(', ')],
    ...checks.map(({ code, reason }) => reason && ['skipped', `${code}: ${reason}`]),
    out && ['written', `${out}/audit.json, ${out}/report.html`],
  ];
  return [
    `Audit ${passed ? 'passed' : 'FAILED'}: ${plural(errors, 'error')}, ${plural(findings.length - errors, 'warning')}`,
    table('lrrl', [['', 'rows', 'users'], ...sizes]),
    ...findings.map((finding) => describeFinding(finding, workflows)),
    table('ll', facts.filter(Array.isArray)),
  ].join('\n\n');
}

function describeFinding(
  { severity, code, message, parts, examples }: Finding,
  workflows: Workflows,
): string {
  const place = ({ file, row, start }: ExampleRow) => `${file} row ${row}${start ? ` (${start})` : ''}`;
  const lines = examples
    .slice(0, EXAMPLES_SHOWN[severity])
    .map(({ other, ...example }) =>
      [
        `  user ${JSON.stringify(example.user)}: ${place(example)}`,
        other && ` against ${place(other)}`,
        example.note && `: ${example.note}`,
      ].join(''),
    );
  return [`${severity} [${code}]: ${withFlags(parts ?? message, workflows)}`, ...lines].join('\n');
}
