// Finds the class of each probability column. A wrong guess would score a perfect model 0, so any ambiguity is an
// error.
import {
  InputError,
  msg,
  normalizeText,
  option,
  orderClasses,
  quote,
  quoteList,
} from '@chronosplit/core/internal';
import { type ClassMatcher, usualPair } from './class-names';
import { type ModelColumns, PROBABILITY_PREFIX } from './columns';

export interface KnownClasses {
  /** The true classes. */
  truths: readonly string[];
  /** Also finds the reject label. */
  match: ClassMatcher;
  /** As the user gave it. */
  positive?: string;
}

/** The class of each of a model's probability columns. It may be one that no row has as its truth. */
export function classesOfColumns(
  { probabilities, pairedClasses }: ModelColumns,
  known: KnownClasses,
): string[] {
  const { truths, match } = known;
  const names = probabilities.map(normalizeText);
  const [first] = names;
  const guessed =
    names.length === 1 && pairedClasses
      ? [pairedClasses[0] ?? classOfOnlyColumn(first, known)]
      : withoutSharedPart(names, match);
  const labels = guessed.map((label, index) => pairedClasses?.[index] ?? label);
  const matches = labels.filter((label) => match(label) !== undefined).length;
  // A few rows may lack most of a model's classes, and one column of two may be for the class that they lack.
  const isPlausible =
    2 * matches >= Math.min(names.length, truths.length) || (names.length === 1 && truths.length === 1);
  if (isPlausible) return labels;
  const example = orderClasses(truths)
    .slice(0, 2)
    .map((label, index) => `${label}=${probabilities[index]}`);
  const pairs = names.length === 1 ? [`CLASS=${probabilities[0]}`] : example;
  throw new InputError(
    'class_mismatch',
    `The probabilities in ${quoteList(probabilities)} are not named after the true classes, ${quoteList(orderClasses(truths))}.`,
    msg`Say which class each is for, as in ${option('probabilities', pairs)}. If they are no probabilities, give ${option('probabilities', [])}.`,
  );
}

/** The names without their common prefix and suffix, stripping as much as makes the most names match a class. */
function withoutSharedPart(names: readonly string[], match: ClassMatcher): string[] {
  const score = (labels: readonly string[]) => labels.filter((label) => match(label) !== undefined).length;
  let best = names.map((name) => match(name) ?? name.replace(PROBABILITY_PREFIX, '').trim());
  if (names.length < 2 || score(best) === names.length) return best;
  const sharedLength = (at: (name: string, index: number) => string | undefined) => {
    let length = 0;
    while (
      at(names[0], length) !== undefined &&
      names.every((name) => at(name, length) === at(names[0], length))
    )
      length++;
    return length;
  };
  const [prefix, suffix] = [
    sharedLength((name, index) => name[index]),
    sharedLength((name, index) => name.at(-1 - index)),
  ];
  for (let start = 0; start <= prefix; start++) {
    for (let end = 0; end <= suffix; end++) {
      const labels = names.map((name) => name.slice(start, name.length - end).trim());
      // Cutting inside a number would make class 0 of p_10.
      const cutsNumber = names.some((name) =>
        [start, name.length - end].some((at) => /^\d\d$/.test(name.slice(Math.max(0, at - 1), at + 1))),
      );
      if (!cutsNumber && score(labels) > score(best)) best = labels;
    }
  }
  return best;
}

/** What stands before a class in such names as `p0`, `.pred_yes` and `y_pred_proba_1`. */
const PROBABILITY_WORDS =
  /^(?:[\W_]*(?:probability|proba|prob|prediction|predicted|predict|pred|score|class|y|p)(?![a-z]))+[^\p{L}\p{N}+-]*/iu;

/** A single column is for the class that it is named after, or else for the positive one. */
function classOfOnlyColumn(name: string, { truths, match, positive }: KnownClasses): string {
  const rest = name.replace(PROBABILITY_WORDS, '');
  const words = name.split(/[^\p{L}\p{N}]+/u);
  // In `fraud_score` the class is a word, but in `model_1` and `not_fraud` it is not what the score is of.
  const inWords = words.some((word) => /^no[nt]?$/i.test(word) && !match(word))
    ? []
    : words.filter((word) => /\p{L}/u.test(word)).flatMap((word) => match(word) ?? []);
  const named = match(name) ?? match(rest) ?? (inWords.length === 1 ? inWords[0] : undefined);
  if (named !== undefined) return named;
  const pair = truths.length === 1 ? usualPair(truths[0]) : orderClasses(truths);
  if (truths.length === 1 && pair?.includes(rest)) return rest;
  const chosen = truths.length > 2 ? undefined : (positive ?? pair?.[1]);
  if (chosen !== undefined) return chosen;
  throw new InputError(
    'class_mismatch',
    `It is not clear which class ${quote(name)} is the probability of; the true classes are ${quoteList(orderClasses(truths))}.`,
    msg`Give ${option('probabilities')} one column for each class or, of two classes, CLASS=${name}.`,
  );
}
