import {
  checkClassCount,
  gather,
  InputError,
  indexAll,
  normalizeText,
  orderClasses,
  parseDecimal,
  quote,
  quoteList,
  suspiciousClasses,
  type Warning,
} from '@chronosplit/core';
import type { Floats, ModelOutput } from '../counts/batch';
import { type ModelColumns, PROBABILITY_PREFIX } from './columns';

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
  /** The class that has the rest of a lone probability column. */
  complement?: number;
}

export interface ClassPlan {
  classes: string[];
  /** The class of each entry in the label dictionary; the reject label is `MISSING`. */
  truthCodes: Int32Array;
  models: ModelPlan[];
  warnings: Warning[];
}

function looseForm(text: string): string {
  // Whole numbers keep every digit, since those beyond 2^53 can share a float.
  const digits = /^([+-]?\d+)(\.0*)?$/.exec(text)?.[1];
  if (digits) return String(BigInt(digits));
  const value = parseDecimal(text);
  return Number.isFinite(value) ? String(value) : text.toLowerCase();
}

/** Finds the class that a text is, else the only one with its numeric value or its letters in any case. */
export function classMatcher(classes: readonly string[]): (text: string) => string | undefined {
  const exact = new Set(classes);
  const loose = new Map<string, string | undefined>();
  for (const label of exact) loose.set(looseForm(label), loose.has(looseForm(label)) ? undefined : label);
  return (text) => (exact.has(text) ? text : loose.get(looseForm(text)));
}

/** Settles the classes from the dictionary of true labels and what each model can say. */
export function planClasses(
  labels: { values: readonly string[]; column?: string },
  models: readonly ModelHeader[],
  rejectLabel: string,
): ClassPlan {
  const isClass = (label: string) => label !== rejectLabel;
  const truths = labels.values.filter(isClass);
  checkClassCount(truths, '--label', labels.column);
  const matchTruth = classMatcher([...truths, rejectLabel]);
  const added = new Set<string>();
  const resolve = (texts: readonly string[], flag: string, column?: string) => {
    // The bound is loose, as several spellings may be one class; it only keeps the refusal quick.
    if (texts.length > 100_000) checkClassCount(texts, flag, column);
    const matchAdded = classMatcher([...added]);
    const found = texts.map((text) => matchTruth(text) ?? matchAdded(text) ?? text);
    for (const label of found) if (matchTruth(label) === undefined) added.add(label);
    checkClassCount([...added, ...truths], flag, column);
    return found;
  };
  const resolved = models.map(({ columns, predictions = [] }) => {
    const named = columns.probabilities
      .map(normalizeText)
      .map((name) => matchTruth(name) ?? name.replace(PROBABILITY_PREFIX, '').trim());
    const ofColumns = resolve(named, '--probabilities');
    checkDistinct(ofColumns, columns.probabilities);
    return { columns, ofColumns, ofPredictions: resolve(predictions, '--prediction', columns.prediction) };
  });

  const classes = orderClasses([...truths, ...added]);
  const plans = resolved.map(({ columns, ofColumns, ofPredictions }): ModelPlan => {
    const known = truths.length > 1 ? truths : [...truths, ...ofPredictions.filter(isClass)];
    const others = [...new Set(known)].filter((label) => label !== ofColumns[0]);
    return {
      columns,
      classCount: classes.length,
      predictionCodes: indexAll(ofPredictions, classes),
      probabilityCodes: [...indexAll(ofColumns, [...classes, rejectLabel])],
      complement: ofColumns.length === 1 && others.length === 1 ? classes.indexOf(others[0]) : undefined,
    };
  });
  const warnings = suspiciousClasses(orderClasses(truths));
  if (added.size) warnings.push(unknownClasses(orderClasses(added)));
  const isLeftOut =
    (code: number) =>
    ({ probabilityCodes, complement }: ModelPlan) =>
      probabilityCodes.length > 0 && code !== complement && !probabilityCodes.includes(code);
  const leftOut = classes.filter((label, code) => !added.has(label) && plans.some(isLeftOut(code)));
  if (leftOut.length) warnings.push(withoutProbability(leftOut));
  return { classes, truthCodes: indexAll(labels.values, classes), models: plans, warnings };
}

function checkDistinct(labels: string[], columns: string[]): void {
  const second = labels.findIndex((label, i) => labels.indexOf(label) !== i);
  if (second < 0) return;
  const both = [columns[labels.indexOf(labels[second])], columns[second]];
  throw new InputError(
    'ambiguous_column',
    `The columns ${quoteList(both)} are both the probability of ${quote(labels[second])}.`,
    'Name one column per class with --probabilities.',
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
