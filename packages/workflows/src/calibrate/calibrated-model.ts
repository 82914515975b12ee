import type { Calibrators } from '@chronosplit/calibration/internal';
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
  type Floats,
  type ModelValues,
  planClasses,
  usualPair,
} from '@chronosplit/metrics/internal';
import * as z from 'zod';
import { type Predictions, throwLocated } from '../evaluate/read-predictions';
import { mostProbable } from '../predict/most-probable';

export const predictionFileOptions = z.strictObject({
  predictions: z.string({ error: 'expected the file, folder or glob of predictions' }).min(1),
  ...evaluateOptions.pick({ prediction: true, confidence: true, probabilities: true }).shape,
  ...readOptions.shape,
});

/** It matches no column, so one for the reject label is calibrated as any other. */
const NO_REJECT_LABEL = '\0';

const asDoubles = (values: Floats) => (values instanceof Float64Array ? values : new Float64Array(values));

/** The model's own classes, one for each of its columns. `labels` only settle spellings such as `p_1.0`. */
export function classProbabilities(model: Predictions, labels: readonly string[]): ClassProbabilities {
  const { columns, table } = model;
  if (columns.probabilities.length === 0) {
    throw new InputError(
      'missing_column',
      'Calibration needs the probability of each class, and there are no columns called p_<class>.',
      msg`Have the model write them, or name them with ${option('probabilities')}.`,
      { file: table.name },
    );
  }
  const { classes, models } = planClasses({ values: labels }, [{ columns }], NO_REJECT_LABEL);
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
    probabilities: model.probabilities.map(asDoubles),
  };
}

/** The calibration package names a row and a class; users need a file, a line and a column. */
export function locate(error: unknown, model: Predictions, { classes }: ClassProbabilities): Promise<never> {
  if (!(error instanceof InputError)) throw error;
  const column = model.columns.probabilities[classes.indexOf(error.place.column ?? '')];
  return throwLocated(error.at({ column }), model);
}

/** The same columns, with calibrated probabilities and the predictions and confidences that go with them. */
export async function calibrateModel(
  calibrators: Calibrators,
  user: TextColumn,
  model: Predictions,
): Promise<ModelValues> {
  const raw = classProbabilities(model, calibrators.classes);
  let calibrated: ClassProbabilities;
  try {
    calibrated = calibrators.applyColumns(user, raw);
  } catch (error) {
    return locate(error, model, raw);
  }
  const { classes, probabilities } = calibrated;
  const columnOf = indexAll(classes, raw.classes);
  // A lone column is one class of two, and the other has the rest.
  const before = classes.map(
    (_, k) => raw.probabilities[columnOf[k]] ?? raw.probabilities[0].map((p) => 1 - p),
  );
  const { predictions, prediction, confidence } = decide(
    model,
    { classes, probabilities: before },
    calibrated,
  );
  return {
    columns: model.columns,
    predictions,
    prediction,
    confidence: model.confidence && confidence,
    probabilities: Array.from(indexAll(raw.classes, classes), (k) => probabilities[k]),
  };
}

/** A prediction that was the most probable class is recomputed. Any other was a deliberate choice, and is kept. */
function decide(model: ModelValues, before: ClassProbabilities, after: ClassProbabilities) {
  const { classes, probabilities } = after;
  const said = model.predictions ?? [];
  const match = classMatcher(classes);
  const classOf = indexAll(
    said.map((text) => match(text) ?? text),
    classes,
  );
  const [was, is] = [mostProbable(before), mostProbable(after)];
  // A class keeps the model's spelling, and one that it never predicted is added.
  const predictions = [...said, ...classes.filter((_, k) => !classOf.includes(k))];
  const codeOf = classes.map((name, k) =>
    classOf.includes(k) ? classOf.indexOf(k) : predictions.indexOf(name),
  );
  const prediction = model.prediction?.slice();
  const confidence = new Float64Array(is.length);
  for (let row = 0; row < is.length; row++) {
    let k = prediction && prediction[row] !== MISSING ? classOf[prediction[row]] : MISSING;
    if (k === MISSING) k = is[row];
    else if (
      prediction &&
      before.probabilities[k][row] === before.probabilities[was[row]][row] &&
      probabilities[k][row] < probabilities[is[row]][row]
    ) {
      k = is[row];
      prediction[row] = codeOf[k];
    }
    confidence[row] = probabilities[k][row];
  }
  return { predictions: prediction && predictions, prediction, confidence };
}

/** The name that the column `model` gives all these rows, as it does the baseline's. */
export async function nameOfModel({ table, sourceRows }: Predictions): Promise<string | undefined> {
  if (!table.columnNames.includes('model')) return undefined;
  const { codes, values } = (await table.read({ model: { as: 'text', column: 'model' } })).model;
  const first = codes[sourceRows[0]];
  return sourceRows.every((row) => codes[row] === first) ? values[first] : undefined;
}
