import { formatCount, InputError, type Place, quote, quoteList } from '@chronosplit/core';

/** What zero counts as under a logarithm. */
export const FLOOR = 1e-15;

/** A model's output: `probabilities[k][row]` is the probability of `classes[k]`. */
export interface Scores {
  classes: string[];
  probabilities: Float64Array[];
}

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

/** Refuses a row that is not a probability distribution. */
export function checkRow(row: Float64Array, classes: readonly string[], rowId?: number): void {
  let sum = 0;
  for (let k = 0; k < row.length; k++) {
    if (!(row[k] >= 0 && row[k] <= 1)) {
      const value = Number.isNaN(row[k]) ? 'missing or not a number' : row[k];
      throw invalidRow(`The probability of ${quote(classes[k])} is ${value}.`, { rowId });
    }
    sum += row[k];
  }
  if (Math.abs(sum - 1) > Math.min(0.05, 0.005 * row.length) + 1e-9) {
    throw invalidRow(`The probabilities sum to ${sum}.`, { rowId });
  }
}

function invalidRow(problem: string, place: Place): InputError {
  const fix = 'Give every class a probability from 0 to 1, with a sum of 1.';
  return new InputError('invalid_probabilities', problem, fix, place);
}

export function readRow(columns: readonly Float64Array[], row: number, into: Float64Array): void {
  for (let k = 0; k < into.length; k++) into[k] = columns[k][row];
}

/** Of two classes, one probability column is enough: this adds the other. */
export function completePair(scores: Scores, pair: readonly string[]): Scores {
  const [given] = scores.classes;
  if (pair.length !== 2 || scores.classes.length !== 1 || !pair.includes(given)) return scores;
  const [column] = scores.probabilities;
  return {
    classes: [...pair],
    probabilities: pair.map((name) => (name === given ? column : column.map((p) => 1 - p))),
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
