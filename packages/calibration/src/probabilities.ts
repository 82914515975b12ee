import { formatCount, InputError, quoteList } from '@chronosplit/core/internal';
import { checkProbabilities, type Floats } from '@chronosplit/metrics/internal';

/** A model's probabilities, with a column for each class. */
export interface Scores {
  classes: string[];
  probabilities: Floats[];
}

/** What zero counts as under a logarithm. */
export const FLOOR = 1e-15;

export function requireLength(columns: readonly ArrayLike<unknown>[], length: number, wanted: string): void {
  const odd = columns.find((column) => column.length !== length);
  if (odd === undefined) return;
  throw new InputError(
    'length_mismatch',
    `An array has length ${formatCount(odd.length)} instead of ${formatCount(length)}.`,
    `Pass one ${wanted}.`,
  );
}

export function checkShape({ classes, probabilities }: Scores, rowCount: number, rows: string): void {
  if (classes.length === 0 || new Set(classes).size < classes.length || classes.includes('')) {
    throw new InputError(
      'invalid_classes',
      `The classes of the probabilities are ${quoteList(classes, 20) || 'not given'}.`,
      'Name each class of the model once.',
    );
  }
  requireLength([probabilities], classes.length, 'array of probabilities for each class');
  requireLength(probabilities, rowCount, `probability for each ${rows}`);
}

/** Refuses a row that is not a probability distribution. `rowIds` are the rows' numbers for the error. */
export function checkValues({ classes, probabilities }: Scores, rowIds?: ArrayLike<number>): void {
  try {
    checkProbabilities({ probabilities, names: { probabilities: classes } });
  } catch (error) {
    throw rowIds && error instanceof InputError
      ? error.at({ rowId: rowIds[error.place.rowId ?? -1] })
      : error;
  }
}

/** Of two classes, one probability column is enough: this adds the other. */
export function completePair(scores: Scores, pair: readonly string[]): Scores {
  const [given] = scores.classes;
  if (pair.length !== 2 || scores.classes.length !== 1 || !pair.includes(given)) return scores;
  const [column] = scores.probabilities;
  return {
    classes: [...pair],
    probabilities: pair.map((name) => (name === given ? column : new Float64Array(column).map((p) => 1 - p))),
  };
}

/** The same scores with their columns in the order of `classes`. */
export function inClassOrder(scores: Scores, classes: string[]): Scores {
  const positions = classes.map((name) => scores.classes.indexOf(name));
  if (classes.length !== scores.classes.length || positions.includes(-1)) {
    throw new InputError(
      'class_mismatch',
      `The probabilities are for ${quoteList(scores.classes, 20)}, but the calibrators are for ${quoteList(classes, 20)}.`,
      'Use the model that the calibrators were fitted for, or fit them again.',
    );
  }
  return { classes, probabilities: positions.map((k) => scores.probabilities[k]) };
}
