import { formatCount, plural } from '@chronosplit/core/internal';
import { type AnyEvaluation, type Metric, metricNamed } from '@chronosplit/metrics/internal';
import type { Content } from '../kit/html';
import { displayName, quoteName } from '../kit/names';
import { facts, note, page, section, type Tile, tiles, verdict, warningsBlock } from '../kit/page';
import { classSection, confusionSection } from './classes';
import { confidenceSection } from './confidence';
import { estimateOf, formatInterval, formatValue } from './estimates';
import { type Outline, outlineOf, type ShownSlice } from './outline';
import { predictionSection } from './predictions';
import { differenceSection, gateSection, scoreSection } from './scores';
import { sliceSections } from './slices';
import { thresholdSection } from './thresholds';
import { UserRanking } from './user-ranking';
import { userSection } from './users';

export interface EvaluationContext {
  /** Names of the model and of the second one. Say `baseline` for the built-in baseline. */
  model?: string | null;
  againstModel?: string | null;
  /** Names of their files of predictions, which stand in for a model that has no name. */
  file?: string;
  againstFile?: string;
  /** What was scored, such as `['Snapshot', id]`. */
  facts?: readonly (readonly [string, string])[];
  /** In place of `evaluation.users`, for users that are streamed. */
  users?: UserRanking;
}

const BASELINE = 'baseline';

export const describeModel = (model?: string | null, file = '') =>
  model === BASELINE ? 'the built-in baseline' : displayName(model || file);

export function evaluationReport(evaluation: AnyEvaluation, context: EvaluationContext = {}): string {
  const { overall, warnings } = evaluation;
  const { model, users = new UserRanking(evaluation.users) } = context;
  const name = describeModel(model, context.file);
  const title = name ? `Evaluation of ${name}` : 'Evaluation';
  if (!overall) return page({ title }, warningsBlock(warnings), note('No row was scored.'));
  const outline = outlineOf(evaluation);
  const subtitle = [
    `${plural(overall.count, 'row')}, ${describeTask(evaluation)}`,
    model === BASELINE && ' The baseline is a small model that sets a floor for real models to beat.',
  ];
  return page(
    { title, subtitle },
    tiles([...scoreTiles(evaluation, outline), ...gateTiles(evaluation)]),
    warningsBlock(warnings),
    gateSection(evaluation),
    scoreSection(evaluation, outline),
    evaluation.task === 'regression'
      ? predictionSection(evaluation)
      : evaluation.overall && thresholdSection(evaluation, evaluation.overall),
    differenceSection(
      outline,
      describeModel(context.againstModel, context.againstFile) || 'the second model',
    ),
    sliceSections(outline),
    classifierSections(evaluation),
    userSection(users, outline.metrics),
    context.facts?.length ? section('What was scored', facts(context.facts)) : null,
  );
}

function describeTask(evaluation: AnyEvaluation): string {
  if (evaluation.task === 'regression')
    return "regression. Errors are in the target's unit, and bias is the mean of prediction less truth.";
  const { classes, positive, approximateRanks } = evaluation;
  return [
    `${plural(classes.length, 'class', 'classes')}.`,
    positive !== undefined && `The positive class is ${quoteName(positive)}.`,
    approximateRanks && 'ROC AUC and average precision are approximate: scores were counted in narrow bins.',
  ]
    .filter(Boolean)
    .join(' ');
}

function classifierSections(evaluation: AnyEvaluation): Content {
  if (evaluation.task === 'regression' || !evaluation.overall) return null;
  return [
    classSection(evaluation, evaluation.overall),
    confusionSection(evaluation, evaluation.overall),
    confidenceSection(evaluation),
  ];
}

function tile(metric: Metric, { own }: ShownSlice): Tile {
  const { value, interval } = estimateOf(own, metric);
  return {
    label: metric.label,
    value: formatValue(metric, value),
    detail: interval ? formatInterval(metric, interval) : 'no interval',
  };
}

/** The leading metric is given for each named slice, and the others overall. */
function scoreTiles(evaluation: AnyEvaluation, { headline: [leading, ...rest], named }: Outline): Tile[] {
  const [first, ...ofSlices] = named.map((slice) => ({
    ...tile(leading, slice),
    ...(named.length > 1 && { label: `${leading.label}, ${slice.label}`, color: slice.color }),
  }));
  const others = rest.map((metric) => tile(metric, named[0]));
  if (evaluation.task === 'regression' || evaluation.positive !== undefined)
    return [first, ...others, ...ofSlices];
  const rejected = evaluation.overall?.rejectCurve
    ? `abstained or under ${evaluation.rejectThreshold}`
    : 'abstentions only';
  return [first, ...ofSlices, others[0], { ...tile(metricNamed('rejectRate'), named[0]), detail: rejected }];
}

function gateTiles({ gates }: AnyEvaluation): Tile[] {
  if (gates.length === 0) return [];
  const failed = gates.filter(({ passed }) => !passed).length;
  const value = `${formatCount(gates.length - failed)} of ${formatCount(gates.length)}`;
  return [{ label: 'gates passed', value, detail: failed > 0 && verdict(false, `${failed} failed`) }];
}
