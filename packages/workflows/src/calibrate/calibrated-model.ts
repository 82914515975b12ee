import { type Calibrators, completePair, inClassOrder, type Scores } from '@chronosplit/calibration/internal';
import {
  type ClassProbabilities,
  InputError,
  indexAll,
  MISSING,
  msg,
  option,
  quote,
  type TextColumn,
} from '@chronosplit/core/internal';
import { readOptions } from '@chronosplit/io/internal';
import {
  classesOfColumns,
  classMatcher,
  evaluateOptions,
  type ModelValues,
  planClasses,
  usualPair,
} from '@chronosplit/metrics/internal';
import * as z from 'zod';
import { type Predictions, throwLocated } from '../evaluate/read-predictions';
import { mostProbable } from '../predict/most-probable';
import type { Worker } from '../thread/worker';
import { applyInHalves } from './apply-part';

export const predictionFileOptions = z.strictObject({
  predictions: z.string({ error: 'expected the file, folder or glob of predictions' }).min(1),
  ...evaluateOptions.pick({ prediction: true, confidence: true, probabilities: true }).shape,
  ...readOptions.shape,
});

/** The model's own classes, one for each of its columns. `labels` only settle spellings such as `p_1.0`. */
export function classProbabilities(model: Predictions, labels: readonly string[]): Scores {
  const { columns, table } = model;
  if (columns.probabilities.length === 0) {
    throw new InputError(
      'missing_column',
      'Calibration needs the probability of each class, and there are no columns called p_<class>.',
      msg`Have the model write them, or name them with ${option('probabilities')}.`,
      { file: table.name },
    );
  }
  // A column for the reject label is calibrated as any other.
  const { classes, models } = planClasses({ values: labels }, [{ columns }]);
  const classIf = (positive: string) =>
    classesOfColumns(columns, { truths: labels, match: classMatcher(labels), positive })[0];
  // Calibrators do not record a positive class, so a guess here could differ from the one at their fit.
  const needsPositive = labels.length === 2 && classIf(labels[0]) !== classIf(labels[1]);
  if (needsPositive && !labels.every(usualPair)) {
    const [column] = columns.probabilities;
    const [first, second] = labels.map((label) => option('probabilities', [`${label}=${column}`]));
    throw new InputError(
      'class_mismatch',
      `It is not clear which class ${quote(column)} is the probability of.`,
      msg`Give ${first} or ${second}.`,
      { file: table.name },
    );
  }
  return {
    classes: models[0].probabilityCodes.map((code) => classes[code]),
    probabilities: [...model.probabilities],
  };
}

/** The calibration package names a row and a class; users need a file, a line and a column. */
export function locate(error: unknown, model: Predictions, { classes }: Scores): Promise<never> {
  if (!(error instanceof InputError)) throw error;
  const column = model.columns.probabilities[classes.indexOf(error.place.column ?? '')];
  return throwLocated(error.at({ column }), model);
}

/** The same columns, with calibrated probabilities and the predictions and confidences that go with them. */
export async function calibrateModel(
  calibrators: Calibrators,
  user: TextColumn,
  model: Predictions,
  worker?: Worker,
): Promise<ModelValues> {
  const raw = classProbabilities(model, calibrators.classes);
  let calibrated: ClassProbabilities;
  try {
    calibrated = worker
      ? await applyInHalves(calibrators, user, raw, worker)
      : calibrators.applyColumns(user, raw);
  } catch (error) {
    return locate(error, model, raw);
  }
  const { classes, probabilities } = calibrated;
  return {
    columns: model.columns,
    ...((model.prediction || model.confidence) && decide(model, raw, calibrated)),
    probabilities: Array.from(indexAll(raw.classes, classes), (k) => probabilities[k]),
  };
}

/** A prediction that was the most probable class is recomputed. Any other was a deliberate choice, and is kept. */
function decide(model: ModelValues, raw: Scores, after: ClassProbabilities) {
  const { classes, probabilities } = after;
  const before = inClassOrder(completePair(raw, classes), classes).probabilities;
  const said = model.predictions ?? [];
  const match = classMatcher(classes);
  const classOf = indexAll(
    said.map((text) => match(text) ?? text),
    classes,
  );
  const is = mostProbable(after);
  // A class keeps the model's spelling, and one that it never predicted is added.
  const predictions = [...said, ...classes.filter((_, k) => !classOf.includes(k))];
  const codeOf = classes.map((name, k) =>
    classOf.includes(k) ? classOf.indexOf(k) : predictions.indexOf(name),
  );
  const wasMostProbable = (k: number, row: number) => before.every((column) => column[row] <= before[k][row]);
  const prediction = model.prediction?.slice();
  const confidence = new Float64Array(is.length);
  for (let row = 0; row < is.length; row++) {
    let k = prediction && prediction[row] !== MISSING ? classOf[prediction[row]] : MISSING;
    if (k === MISSING) k = is[row];
    else if (prediction && probabilities[k][row] < probabilities[is[row]][row] && wasMostProbable(k, row)) {
      k = is[row];
      prediction[row] = codeOf[k];
    }
    confidence[row] = probabilities[k][row];
  }
  return { predictions: prediction && predictions, prediction, confidence: model.confidence && confidence };
}

/** The name that the column `model` gives all these rows, as it does the baseline's. */
export async function nameOfModel({ table, sourceRows }: Predictions): Promise<string | undefined> {
  if (!table.columnNames.includes('model')) return undefined;
  const { codes, values } = (await table.read({ model: { as: 'text', column: 'model' } })).model;
  const first = codes[sourceRows[0]];
  return sourceRows.every((row) => codes[row] === first) ? values[first] : undefined;
}
