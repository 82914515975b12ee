import { type ClassProbabilities, cellText, MISSING, type TextColumn } from '@chronosplit/core/internal';
import { blend } from './calibrator';
import { type CalibratorsFile, parseFile, type UserChoice } from './format';
import {
  checkShape,
  checkValues,
  completePair,
  inClassOrder,
  requireLength,
  type Scores,
} from './probabilities';

/** Fitted calibrators, ready to apply. `JSON.stringify` gives calibrators.json. */
export class Calibrators {
  /** The order of the probabilities that `applyRow` takes and returns. */
  readonly classes: string[];
  private readonly choices: Map<string | null, UserChoice>;

  constructor(private readonly file: CalibratorsFile) {
    this.classes = file.classes;
    this.choices = new Map(file.users.map((choice) => [choice.user, choice]));
  }

  /** Which calibrator a user gets and why; undefined for an unseen user, who gets the global one. */
  choiceFor(user: string | number | bigint | null): UserChoice | undefined {
    return this.choices.get(cellText(user));
  }

  /** Calibrates one row, given in the order of `classes`. */
  applyRow(user: string | number | bigint | null, probabilities: ArrayLike<number>): number[] {
    requireLength([probabilities], this.classes.length, 'probability for each class');
    const row = Float64Array.from(probabilities, (p) => (typeof p === 'number' ? p : Number.NaN));
    checkValues({ classes: this.classes, probabilities: Array.from(row, (p) => Float64Array.of(p)) }, []);
    return [...this.apply(row, () => this.choiceFor(user))];
  }

  /** Calibrates columns, matched to `classes` by name. The result is in the order of `classes`, and in `into` if that is given. */
  applyColumns(user: TextColumn, scores: Scores, into?: Float64Array[]): ClassProbabilities {
    const { classes } = this;
    const { codes } = user;
    checkShape(scores, codes.length, 'row of the user column');
    const { probabilities } = inClassOrder(completePair(scores, classes), classes);
    checkValues({ classes, probabilities });
    const choices = user.values.map((name) => this.choiceFor(name));
    const result = into ?? classes.map(() => new Float64Array(codes.length));
    const blockRows = Math.ceil(BLOCK_VALUES / classes.length);
    for (let from = 0; from < codes.length; from += blockRows) {
      const rows = readRows(probabilities, from, Math.min(codes.length, from + blockRows));
      const choiceOf = (row: number) =>
        codes[from + row] === MISSING ? undefined : choices[codes[from + row]];
      writeRows(this.apply(rows, choiceOf), result, from);
    }
    return { classes, probabilities: result };
  }

  toJSON(): CalibratorsFile {
    return this.file;
  }

  /** Calibrates probabilities that are given row after row. */
  private apply(
    probabilities: Float64Array,
    choiceOf: (row: number) => UserChoice | undefined,
  ): Float64Array {
    const rows = { classCount: this.classes.length, probabilities, logs: undefined };
    const calibrated = probabilities.slice();
    for (let row = 0; row * rows.classCount < probabilities.length; row++) {
      blend(this.file.global, rows, row, calibrated);
      const choice = choiceOf(row);
      if (choice?.uses === 'own') blend(choice, rows, row, calibrated);
    }
    return calibrated;
  }
}

/** Few enough to stay in the CPU cache. */
const BLOCK_VALUES = 4096;

function readRows(columns: Scores['probabilities'], from: number, to: number): Float64Array {
  const rows = new Float64Array((to - from) * columns.length);
  columns.forEach((column, k) => {
    for (let row = from, at = k; row < to; row++, at += columns.length) rows[at] = column[row];
  });
  return rows;
}

function writeRows(rows: Float64Array, columns: Float64Array[], from: number): void {
  columns.forEach((column, k) => {
    for (let row = from, at = k; at < rows.length; row++, at += columns.length) column[row] = rows[at];
  });
}

/** Reads calibrators.json, given as text or as the parsed value. */
export function parseCalibrators(json: unknown): Calibrators {
  return new Calibrators(parseFile(json));
}
