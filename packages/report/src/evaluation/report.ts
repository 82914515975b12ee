import { formatCount, formatShare, plural } from '@chronosplit/core';
import type { Evaluation } from '@chronosplit/metrics';
import { formatScore, shorten } from '../kit/format';
import { facts, note, page, section, type Tile, tiles, verdict, warningsBlock } from '../kit/page';
import { classSection, confusionSection } from './classes';
import { confidenceSection } from './confidence';
import { differenceSection, gateSection, namedSlices, scoreSection } from './scores';
import { UserRanking, userSection } from './users';

export interface EvaluationContext {
  /** Names of the model and of the second one. Say `baseline` for the built-in baseline. */
  model?: string | null;
  againstModel?: string | null;
  /** For the two evaluations of a calibration. */
  calibration?: 'before' | 'after';
  /** What was scored, such as `['Snapshot', id]`. */
  facts?: readonly (readonly [string, string])[];
  /** In place of `evaluation.users`, for users that are streamed. */
  users?: UserRanking;
}

const BASELINE = 'baseline';

const describeModel = (name: string) => (name === BASELINE ? 'the built-in baseline' : shorten(name, 80));

export function evaluationReport(evaluation: Evaluation, context: EvaluationContext = {}): string {
  const { overall, classes, warnings } = evaluation;
  const { model, againstModel, calibration, users = new UserRanking(evaluation.users) } = context;
  const subject = model ? `Evaluation of ${describeModel(model)}` : 'Evaluation';
  const title = calibration ? `${subject} ${calibration} calibration` : subject;
  if (!overall) return page({ title }, warningsBlock(warnings), note('No row was scored.'));
  const subtitle = [
    `${plural(overall.count, 'row')}, ${plural(classes.length, 'class', 'classes')}.`,
    model === BASELINE && ' The baseline is a small classifier that sets a floor for real models to beat.',
  ];
  return page(
    { title, subtitle },
    tiles(headline(evaluation)),
    warningsBlock(warnings),
    gateSection(evaluation),
    scoreSection(evaluation),
    differenceSection(evaluation, againstModel ? describeModel(againstModel) : 'the second model'),
    classSection(evaluation, overall),
    confusionSection(evaluation, overall),
    confidenceSection(evaluation),
    userSection(users),
    context.facts?.length ? section('What was scored', facts(context.facts)) : null,
  );
}

function headline(evaluation: Evaluation): Tile[] {
  const { overall, gates, rejectThreshold } = evaluation;
  const figures: Tile[] = namedSlices(evaluation).map(({ label, color, slice: { macroF1, intervals } }) => ({
    label: `macro F1, ${label}`,
    value: formatScore(macroF1),
    detail:
      intervals?.macroF1 && `${formatScore(intervals.macroF1.low)} to ${formatScore(intervals.macroF1.high)}`,
    color,
  }));
  if (overall) {
    const rejected = overall.rejectCurve ? `abstained or under ${rejectThreshold}` : 'abstentions only';
    figures.push(
      { label: 'accuracy', value: formatScore(overall.accuracy), detail: 'overall' },
      { label: 'reject rate', value: formatShare(overall.rejectRate), detail: rejected },
    );
  }
  if (gates.length) {
    const failed = gates.filter(({ passed }) => !passed).length;
    const value = `${formatCount(gates.length - failed)} of ${formatCount(gates.length)}`;
    figures.push({ label: 'gates passed', value, detail: failed > 0 && verdict(false, `${failed} failed`) });
  }
  return figures;
}
