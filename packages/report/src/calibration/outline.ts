// The formatted summary of a calibration, shared by the report and the CLI.
import { formatCount, formatShare, type Warning } from '@chronosplit/core/internal';
import { type Evaluation, type Metric, metricNamed, valueIn } from '@chronosplit/metrics/internal';
import { formatValue } from '../evaluation/estimates';
import { outlineOf } from '../evaluation/outline';
import { NO_VALUE } from '../kit/format';

const OUTCOMES = {
  better: 'own: it did better on their validation windows',
  not_better: 'global: their own did no better on their validation windows',
  too_few_errors: 'global: the model makes too few errors on their calibration windows',
  too_few_validation_classes: 'global: their validation windows have too few classes',
  too_few_windows: 'global: too few training windows',
  too_few_days: 'global: their training windows span too few days',
  too_few_classes: 'global: their training windows have too few classes',
};

/** The result of `calibrate`. */
export interface CalibrationRun {
  model?: string;
  method: 'temperature' | 'isotonic';
  global: { weight: number; temperature?: number };
  globalOnly: boolean;
  users: Partial<Record<keyof typeof OUTCOMES, number>>;
  before: Omit<Evaluation, 'users'>;
  after: Omit<Evaluation, 'users'>;
  warnings: readonly Warning[];
}

/** One metric, formatted. */
export interface Comparison {
  metric: Metric;
  before: string;
  after: string;
  change: string;
}

export interface CalibrationOutline {
  method: string;
  /** A sentence on the global calibrator. */
  global: string;
  /** How many seen users got which calibrator, and why. */
  choices: [users: string, outcome: string][];
  /** Overall, seen, unseen and after training, if they have rows. */
  slices: { label: string; count: number; headline: Comparison[]; others: Comparison[] }[];
}

const HEADLINE = (['logLoss', 'ece', 'macroF1', 'rejectRate'] as const).map(metricNamed);
const OTHERS = (['brier', 'accuracy', 'rocAuc'] as const).map(metricNamed);

export function calibrationOutline(run: CalibrationRun): CalibrationOutline {
  const after = outlineOf(run.after).named;
  const slices = outlineOf(run.before).named.map(({ label, count, own }, i) => {
    const ofSlice = (metric: Metric) => compare(metric, valueIn(own, metric), valueIn(after[i].own, metric));
    return { label, count, headline: HEADLINE.map(ofSlice), others: OTHERS.map(ofSlice) };
  });
  const choices = Object.entries(OUTCOMES).flatMap(([reason, outcome]): CalibrationOutline['choices'] => {
    const count = run.users[reason as keyof typeof OUTCOMES];
    if (!count) return [];
    return [[formatCount(count), run.globalOnly ? 'global: the predictions hold no training rows' : outcome]];
  });
  const method = run.method === 'temperature' ? 'temperature scaling' : 'isotonic regression';
  return { method, global: describeGlobal(run.global), choices, slices };
}

export function compare(metric: Metric, before: number | null, after: number | null): Comparison {
  const change = before === null || after === null ? NO_VALUE : formatValue(metric, after - before, true);
  return {
    metric,
    before: formatValue(metric, before),
    after: formatValue(metric, after),
    // A change that rounds to nothing has no sign.
    change: (/[1-9]/.test(change) ? change : change.replace(/^[+−]/, '')).replace('%', ' points'),
  };
}

function describeGlobal({ weight, temperature }: CalibrationRun['global']): string {
  if (weight === 0) return 'The global calibrator changes nothing.';
  const shape = temperature === undefined ? '' : `, a temperature of ${temperature.toFixed(2)},`;
  return `The global calibrator${shape} has a weight of ${formatShare(weight)} beside the raw probabilities.`;
}
