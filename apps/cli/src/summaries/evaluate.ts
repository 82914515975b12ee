import { join } from 'node:path';
import type { EvaluationSummary } from '@chronosplit/workflows';
import type { Workflows } from '../run';
import { table } from './table';

type Slice = NonNullable<EvaluationSummary['overall']>;
type Scored = Pick<Slice, 'accuracy' | 'macroF1' | 'weightedF1' | 'intervals'> & {
  calibration: Pick<Slice['calibration'], 'ece' | 'logLoss'>;
};

const SLICES = ['overall', 'seen', 'unseen'] as const;
const SCORES = ['accuracy', 'macro F1', '95% interval', 'weighted F1', 'ECE', 'log loss'];

const plain = (value: number) => value.toFixed(3);
const signed = (value: number) => `${value > 0 ? '+' : ''}${plain(value)}`;

function scoreCells(
  { accuracy, macroF1, weightedF1, intervals, calibration }: Scored,
  show = plain,
): string[] {
  const interval = intervals?.macroF1
    ? `${show(intervals.macroF1.low)} to ${show(intervals.macroF1.high)}`
    : '-';
  const optional = [calibration.ece, calibration.logLoss].map((value) =>
    value === null ? '-' : show(value),
  );
  return [show(accuracy), show(macroF1), interval, show(weightedF1), ...optional];
}

export function evaluationSummary(
  evaluation: EvaluationSummary,
  out: string,
  { formatCount, formatShare, plural }: Workflows,
): string {
  const { overall, classes, userCount, snapshot, model, ignoredRows, difference, gates } = evaluation;
  const rows = plural(overall?.count ?? 0, snapshot ? `${snapshot.split} row` : 'row');
  const users = userCount ? ` of ${plural(userCount, 'user')}` : '';
  const ignored = ignoredRows ? ` Passed over ${plural(ignoredRows, 'row')} of other partitions.` : '';
  const slices = SLICES.flatMap((name) => {
    const slice = evaluation[name];
    return slice
      ? [[name, formatCount(slice.count), ...scoreCells(slice), formatShare(slice.rejectRate)]]
      : [];
  });
  const sections = [
    `Scored ${model ? `the ${model} model on ` : ''}${rows}${users} in ${plural(classes.length, 'class', 'classes')}.${ignored}`,
    table('lrrrrrrrr', [['', 'rows', ...SCORES, 'rejected'], ...slices]),
  ];
  if (difference) {
    const changes = SLICES.flatMap((name) =>
      difference[name] ? [[name, ...scoreCells(difference[name], signed)]] : [],
    );
    sections.push(
      `This model less ${evaluation.againstModel ? `the ${evaluation.againstModel} model` : 'the one in --against'}:\n${table('lrrrrrr', [['', ...SCORES], ...changes])}`,
    );
  }
  if (gates.length) {
    const results = gates.map(({ gate, value, passed }) => [
      passed ? 'passed' : 'FAILED',
      gate,
      value === null ? 'these predictions give it no value' : `is ${Number(value.toPrecision(9))}`,
    ]);
    sections.push(`Gates:\n${table('lll', results)}`);
  }
  return [...sections, `Report: ${join(out, 'report.html')}`].join('\n\n');
}
