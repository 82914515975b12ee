import { join } from 'node:path';
import type { ModelRecord, RecordVerification } from '@chronosplit/workflows/internal';
import type { Workflows } from '../run';
import { scoreTable } from './evaluate';
import { table } from './table';

const MAX_DIFFERENCES = 20;

export function recordSummary(record: ModelRecord, out: string, workflows: Workflows): string {
  const { plural, quote, outlineOfRecorded } = workflows;
  const { name, model, snapshot, training, timeWindow, evaluation, calibrators } = record;
  const outline = evaluation && outlineOfRecorded(evaluation);
  const facts = table('ll', [
    ['model', `SHA-256 ${model.sha256.slice(0, 12)}, ${plural(model.files?.length ?? 1, 'file')}`],
    ['snapshot', `${snapshot.id.slice(0, 12)}, policy ${record.policy.version}`],
    [
      'trained on',
      `${training.partitions}: ${plural(record.rowCount, 'row')} of ${plural(record.userCount, 'user')}`,
    ],
    ['over', `${timeWindow.start} to ${timeWindow.end}`],
    ...(calibrators
      ? [['calibrators', `SHA-256 ${calibrators.sha256.slice(0, 12)}, ${calibrators.method}`]]
      : []),
  ]);
  return [
    `Recorded ${quote(name)}\n${facts}`,
    ...(outline ? [scoreTable({ ...outline, metrics: outline.headline }, 'own', workflows)] : []),
    `Model card: ${join(out, 'report.html')}`,
  ].join('\n\n');
}

export function recordVerificationSummary(result: RecordVerification, { plural, quote }: Workflows): string {
  const { verified, name, snapshot, checked, differences } = result;
  const subject = `the record${name === null ? '' : ` of ${quote(name)} (snapshot ${snapshot?.slice(0, 12)})`}`;
  const lines = verified
    ? [
        `Verified ${subject}`,
        checked.files > 1 ? 'model.json and the model card are unchanged' : 'model.json is unchanged',
        checked.modelFiles
          ? 'the model has the recorded hash'
          : 'model not checked: name it after the record',
      ]
    : [
        `Not verified: ${subject} has ${plural(differences.length, 'difference')}`,
        ...differences.slice(0, MAX_DIFFERENCES).map(({ file, message }) => `${file}: ${message}`),
        ...(differences.length > MAX_DIFFERENCES ? ['--json lists the rest'] : []),
      ];
  return lines.join('\n  ');
}
