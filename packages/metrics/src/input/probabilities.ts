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
  const columns = probabilities.filter((column) => column !== undefined);
  const rowCount = columns[0]?.length ?? 0;
  const tolerance = sumTolerance(classCount);
  for (let rowId = 0; rowId < rowCount; rowId++) {
    let sum = 0;
    for (let index = 0; index < columns.length; index++) {
      const probability = columns[index][rowId];
      if (probability >= 0 && probability <= 1) sum += probability;
      else if (probability >= -ROUNDING && probability <= 1 + ROUNDING) sum += +(probability > 0);
      else {
        const code = probabilities.indexOf(columns[index]);
        throw new InputError(
          'invalid_probability',
          'A probability must be a number from 0 to 1.',
          msg`Write one such as 0.25, with a decimal point and not as a logit or percentage, or name the right columns with ${option('probabilities')}.`,
          { rowId, column: names?.probabilities?.[code] },
        );
      }
    }
    if (Math.abs(sum - 1) > tolerance) {
      const named = names?.probabilities?.filter((name) => name !== undefined) ?? [];
      const source = named.length ? ` They come from ${quoteList(named, 20)}.` : '';
      throw new InputError(
        'invalid_probability_sum',
        `The probabilities of this row sum to ${Number(sum.toPrecision(6))}, not 1.${source}`,
        msg`Give one column for every class that the model knows (see ${option('probabilities')}); nothing is renormalised.`,
        { rowId },
      );
    }
  }
}
