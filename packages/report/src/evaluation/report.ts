import type { Evaluation } from '@chronosplit/metrics';
import { formatScore } from '../kit/format';
import { page, tiles, warningsBlock } from '../kit/page';

export interface EvaluationContext {
  /** Names of the model and of the second one. Say `baseline` for the built-in baseline. */
  model?: string | null;
  againstModel?: string | null;
  /** What was scored, such as `['Snapshot', id]`. */
  facts?: readonly (readonly [string, string])[];
  /** In place of `evaluation.users`, for users that are streamed. It is read once. */
  users?: Iterable<Evaluation['users'][number]>;
}

export function evaluationReport(evaluation: Evaluation, context: EvaluationContext = {}): string {
  const figures = [{ label: 'Macro F1', value: formatScore(evaluation.overall?.macroF1) }];
  return page(
    { title: 'Evaluation', subtitle: context.model },
    tiles(figures),
    warningsBlock(evaluation.warnings),
  );
}
