import { join } from 'node:path';
import type { DemoResult } from '@chronosplit/workflows/internal';
import type { Workflows } from '../run';
import { table } from './table';

export function demoSummary(demo: DemoResult, { formatCount, plural }: Workflows): string {
  const { synthetic, paths, manifest, evaluation, calibration, drift } = demo;
  const { counts, users, classes } = manifest;
  const score = (value?: number | null) => value?.toFixed(3) ?? '-';
  const change = (metric: 'logLoss' | 'ece') =>
    [calibration.before, calibration.after]
      .map(({ overall }) => score(overall?.calibration[metric]))
      .join(' to ');
  const report = (folder: string) => join(folder, 'report.html');
  const story = [
    [
      'data',
      `${plural(counts.total, 'one-minute window')}: ${plural(users.total, 'user')}, ${plural(synthetic.weeks, 'week')}, ${plural(classes.length, 'activity', 'activities')}.`,
    ],
    [
      'split',
      `Each user's past trains and their future tests; ${plural(users.heldOut, 'user')} are held out whole.`,
    ],
    [
      '',
      `${(['train', 'validation', 'test', 'excluded'] as const).map((name) => `${formatCount(counts[name])} ${name}`).join(', ')}.`,
    ],
    ['predict', `The built-in baseline was fitted on ${manifest.features.join(', ')}.`],
    [
      'evaluate',
      `Its macro F1 is ${score(evaluation.seen?.macroF1)} for users it has seen, and ${score(evaluation.unseen?.macroF1)} for new ones.`,
    ],
    [
      'calibrate',
      `${plural(calibration.users.better ?? 0, 'user')} kept a calibrator of their own; the others share one.`,
    ],
    ['', `Test log loss went from ${change('logLoss')}, and ECE from ${change('ece')}.`],
    [
      'drift',
      `A copy of the data has a sensor fault from week ${drift.sensorChangeWeek}. Retraining weekly raised ${plural(drift.alerts.length, 'alert')}.`,
    ],
    ...drift.alerts.slice(0, 1).map(({ message }) => ['', message]),
  ];
  const reports = [
    ['split', report(paths.snapshot)],
    ['evaluation', report(paths.evaluation)],
    ['calibration', report(paths.calibration)],
    ['drift', report(paths.drift)],
  ];
  return [
    'A demo on synthetic data from a made-up activity tracker.',
    table('ll', story),
    `Reports to open in a browser:\n${table('ll', reports)}`,
    'Next, with your own data: chronosplit split FILE --out snapshot',
  ].join('\n\n');
}
