import { InputError, msg, option, quoteList } from '@chronosplit/core/internal';
import type { ModelOutput } from './batch';

/** How far beyond 0 or 1 a model's own rounding may put a probability. It is then taken for 0 or 1. */
export const ROUNDING = 1e-6;

export const sumTolerance = (classCount: number) => Math.min(0.05, 0.005 * classCount) + 1e-9;

/** Throws for the first row whose probabilities are outside [0, 1] or do not sum to 1. */
export function checkProbabilities(
  { probabilities = [], names }: ModelOutput,
  classCount = probabilities.length,
): void {
  const rowCount = probabilities.find(Boolean)?.length ?? 0;
  for (let rowId = 0; rowId < rowCount; rowId++) {
    let sum = 0;
    for (let code = 0; code < probabilities.length; code++) {
      const probability = probabilities[code]?.[rowId] ?? 0;
      if (!(probability >= -ROUNDING && probability <= 1 + ROUNDING)) {
        throw new InputError(
          'invalid_probability',
          'A probability must be a number from 0 to 1.',
          msg`Write one such as 0.25, with a decimal point and not as a logit or percentage, or name the right columns with ${option('probabilities')}.`,
          { rowId, column: names?.probabilities?.[code] },
        );
      }
      sum += Math.min(1, Math.max(0, probability));
    }
    if (Math.abs(sum - 1) > sumTolerance(classCount)) {
      const columns = names?.probabilities?.filter((name) => name !== undefined) ?? [];
      const source = columns.length ? ` They come from ${quoteList(columns, 20)}.` : '';
      throw new InputError(
        'invalid_probability_sum',
        `The probabilities of this row sum to ${Number(sum.toPrecision(6))}, not 1.${source}`,
        msg`Give one column for every class that the model knows (see ${option('probabilities')}); nothing is renormalised.`,
        { rowId },
      );
    }
  }
}
