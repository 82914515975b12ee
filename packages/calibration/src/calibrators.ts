import { type ClassProbabilities, cellText, MISSING, type TextColumn } from '@chronosplit/core/internal';
import { blend } from './calibrator';
import { type CalibratorsFile, parseFile, type UserChoice } from './format';
import { checkShape, checkValues, completePair, inClassOrder, readRow, requireLength } from './probabilities';

/** Fitted calibrators, ready to apply. `JSON.stringify` gives calibrators.json. */
export class Calibrators {
  /** The order of the probabilities that `applyRow` takes and returns. */
  readonly classes: string[];
  private readonly choices: Map<string | null, UserChoice>;
  private readonly scratch: Float64Array;

  constructor(private readonly file: CalibratorsFile) {
    this.classes = file.classes;
    this.choices = new Map(file.users.map((choice) => [choice.user, choice]));
    this.scratch = new Float64Array(file.classes.length);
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
    const calibrated = new Float64Array(row.length);
    this.apply(this.choiceFor(user), row, calibrated);
    return [...calibrated];
  }

  /** Calibrates columns, matched to `classes` by name. The result is in the order of `classes`. */
  applyColumns(user: TextColumn, scores: ClassProbabilities): ClassProbabilities {
    const { classes } = this;
    const { codes } = user;
    checkShape(scores, codes.length, 'row of the user column');
    const { probabilities } = inClassOrder(completePair(scores, classes), classes);
    checkValues({ classes, probabilities });
    const choices = user.values.map((name) => this.choiceFor(name));
    const result = classes.map(() => new Float64Array(codes.length));
    const [row, calibrated] = [new Float64Array(classes.length), new Float64Array(classes.length)];
    for (let i = 0; i < codes.length; i++) {
      readRow(probabilities, i, row);
      this.apply(codes[i] === MISSING ? undefined : choices[codes[i]], row, calibrated);
      for (let k = 0; k < row.length; k++) result[k][i] = calibrated[k];
    }
    return { classes, probabilities: result };
  }

  toJSON(): CalibratorsFile {
    return this.file;
  }

  private apply(choice: UserChoice | undefined, row: Float64Array, into: Float64Array): void {
    into.set(row);
    blend(this.file.global, row, into, this.scratch);
    if (choice?.uses === 'own') blend(choice, row, into, this.scratch);
  }
}

/** Reads calibrators.json, given as text or as the parsed value. */
export function parseCalibrators(json: unknown): Calibrators {
  return new Calibrators(parseFile(json));
}
