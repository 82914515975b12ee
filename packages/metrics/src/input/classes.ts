import {
  checkClassCount,
  conflictingOptions,
  gather,
  InputError,
  indexAll,
  msg,
  normalizeText,
  option,
  orderClasses,
  parseDecimal,
  quote,
  quoteList,
  suspiciousClasses,
  type Warning,
} from '@chronosplit/core/internal';
import type { Floats, ModelOutput } from './batch';
import { classMatcher, oppositeOf } from './class-names';
import type { ModelColumns } from './columns';
import { classesOfColumns } from './probability-columns';

export interface ModelHeader {
  columns: ModelColumns;
  /** The dictionary of the prediction column. */
  predictions?: readonly string[];
}

/** How to turn one model's columns into class codes. */
export interface ModelPlan {
  columns: ModelColumns;
  classCount: number;
  /** The class of each entry in the prediction dictionary. */
  predictionCodes: Int32Array;
  /** The class of each probability column; `classCount` for the reject label. */
  probabilityCodes: number[];
  /** With a single probability column, the class whose probability is 1 minus it. */
  complement?: number;
}

export interface ClassPlan {
  classes: string[];
  /** Those of them that only a model has. */
  unknown: string[];
  /** The one of two that the user chose. */
  positive?: string;
  /** The class of each entry in the label dictionary; the reject label is `MISSING`. */
  truthCodes: Int32Array;
  models: ModelPlan[];
  warnings: Warning[];
}

/**
 * Settles the classes from the dictionary of true labels and what each model can say. Without a `rejectLabel`, every
 * label is a class.
 */
export function planClasses(
  labels: { values: readonly string[]; column?: string },
  models: readonly ModelHeader[],
  { rejectLabel, positive }: { rejectLabel?: string; positive?: string } = {},
): ClassPlan {
  const isClass = (label: string) => label !== rejectLabel;
  const truths = labels.values.filter(isClass);
  checkClassCount(truths, 'label', labels.column);
  const abstentions = rejectLabel === undefined ? [] : [rejectLabel];
  const matchTruth = classMatcher([...truths, ...abstentions]);
  const added = new Set<string>();
  const resolve = (texts: readonly string[], optionName: string, column?: string) => {
    // The bound is loose, as several spellings may be one class; it only keeps the refusal quick.
    if (texts.length > 100_000) checkClassCount(texts, optionName, column);
    const matchAdded = classMatcher([...added]);
    const found = texts.map((text) => matchTruth(text) ?? matchAdded(text) ?? text);
    for (const label of found) if (matchTruth(label) === undefined) added.add(label);
    checkClassCount([...added, ...truths], optionName, column);
    return found;
  };
  const known = { truths, match: matchTruth, positive: positive && normalizeText(positive) };
  const resolved = models.map(({ columns, predictions = [] }) => {
    const ofColumns = resolve(classesOfColumns(columns, known), 'probabilities');
    checkDistinct(ofColumns, columns.probabilities);
    checkPredictions(predictions, [...truths, ...ofColumns], truths, rejectLabel, columns.prediction);
    const ofPredictions = resolve(predictions, 'prediction', columns.prediction);
    return { columns, ofColumns, ofPredictions };
  });
  const unknown = orderClasses(added);
  // A single column leaves the rest to a second class, even if no row has it.
  const complements = resolved.map(({ ofColumns, ofPredictions }) => {
    if (ofColumns.length !== 1) return undefined;
    const seen = truths.length > 1 ? truths : [...truths, ...ofPredictions.filter(isClass)];
    const others = [...new Set(seen)].filter((label) => label !== ofColumns[0]);
    if (others.length > 0) return others.length === 1 ? others[0] : undefined;
    return added.size === 1 ? [...added][0] : resolve([oppositeOf(ofColumns[0])], 'probabilities')[0];
  });

  const classes = orderClasses([...truths, ...added]);
  const plans = resolved.map(
    ({ columns, ofColumns, ofPredictions }, model): ModelPlan => ({
      columns,
      classCount: classes.length,
      predictionCodes: indexAll(ofPredictions, classes),
      probabilityCodes: [...indexAll(ofColumns, [...classes, ...abstentions])],
      complement: complements[model] === undefined ? undefined : classes.indexOf(complements[model]),
    }),
  );
  const warnings = suspiciousClasses(orderClasses(truths));
  if (unknown.length) warnings.push(unknownClasses(unknown));
  const isLeftOut =
    (code: number) =>
    ({ probabilityCodes, complement }: ModelPlan) =>
      probabilityCodes.length > 0 && code !== complement && !probabilityCodes.includes(code);
  const leftOut = classes.filter((label, code) => !added.has(label) && plans.some(isLeftOut(code)));
  if (leftOut.length) warnings.push(withoutProbability(leftOut));
  const truthCodes = indexAll(labels.values, classes);
  return {
    classes,
    unknown,
    positive: known.positive && findPositive(known.positive, classes),
    truthCodes,
    models: plans,
    warnings,
  };
}

function findPositive(given: string, classes: readonly string[]): string {
  const found = classMatcher(classes)(given);
  if (found !== undefined && classes.length === 2) return found;
  const problem = msg`${option('positive')} names one of two classes, and the classes are ${quoteList(classes)}.`;
  throw conflictingOptions(
    problem,
    classes.length === 2 ? 'Name one of them.' : "Leave it out; each class's scores are in perClass.",
  );
}

/** Refuses predictions that are plainly not of these classes. A few strays only get a warning. */
function checkPredictions(
  predictions: readonly string[],
  classes: string[],
  truths: string[],
  rejectLabel: string | undefined,
  column?: string,
): void {
  const match = classMatcher(classes);
  const said = predictions.filter((text) => text.toLowerCase() !== rejectLabel?.toLowerCase());
  const strays = said.filter((text) => match(text) === undefined);
  const fractions = strays.filter((text) => parseDecimal(text) % 1);
  if (2 * fractions.length > said.length) {
    throw new InputError(
      'class_mismatch',
      `The predictions are numbers such as ${quoteList(fractions, 3)}, and the true labels are the classes ${quoteList(orderClasses(truths))}.`,
      msg`To score quantities, give ${option('task', 'regression')}. If they are probabilities, give ${option('probabilities', [column ?? 'COLUMN'])}.`,
      { column },
    );
  }
  // With one true class, a model that is always wrong looks the same.
  if (truths.length > 1 && said.length > 0 && strays.length === said.length)
    throw strayPredictions(strays, truths, column);
}

export function strayPredictions(
  strays: readonly string[],
  truths: readonly string[],
  column?: string,
): InputError {
  return new InputError(
    'class_mismatch',
    `Most predictions, such as ${quoteList(strays, 3)}, match none of the true classes, ${quoteList(orderClasses(truths))}.`,
    msg`Write the predictions as the labels are written, or name the right columns with ${option('prediction')} and ${option('label')}.`,
    { column },
  );
}

function checkDistinct(labels: string[], columns: string[]): void {
  const second = labels.findIndex((label, i) => labels.indexOf(label) !== i);
  if (second < 0) return;
  const both = [columns[labels.indexOf(labels[second])], columns[second]];
  throw new InputError(
    'ambiguous_column',
    `The columns ${quoteList(both)} are both the probability of ${quote(labels[second])}.`,
    msg`Name one column per class with ${option('probabilities')}.`,
  );
}

function unknownClasses(classes: string[]): Warning {
  const message = `No true label matches ${quoteList(classes)} from the predictions; each counts as a class of its own.`;
  return { code: 'unknown_class', message, details: { classes } };
}

function withoutProbability(classes: string[]): Warning {
  const message = `There is no probability column for ${quoteList(classes)}; each counts as having probability 0.`;
  return { code: 'class_without_probability', message, details: { classes } };
}

/** One batch of a model's columns, as read, in the form that `addBatch` takes. */
export function modelOutput(
  { columns, classCount, predictionCodes, probabilityCodes, complement }: ModelPlan,
  read: { prediction?: Int32Array; confidence?: Floats; probabilities: readonly Floats[] },
): ModelOutput {
  const probabilities = new Array<Floats | undefined>(classCount).fill(undefined);
  const names: string[] = [];
  for (const [i, code] of probabilityCodes.entries()) {
    probabilities[code] = read.probabilities[i];
    names[code] = columns.probabilities[i];
  }
  if (complement !== undefined) {
    const rest = new Float64Array(read.probabilities[0]);
    for (let row = 0; row < rest.length; row++) rest[row] = 1 - rest[row];
    probabilities[complement] = rest;
    names[complement] = columns.probabilities[0];
  }
  return {
    prediction: read.prediction && gather(predictionCodes, read.prediction),
    confidence: read.confidence,
    probabilities: probabilityCodes.length ? probabilities : undefined,
    names: { confidence: columns.confidence, probabilities: names },
  };
}
