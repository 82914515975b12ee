import { parseDecimal } from '@chronosplit/core/internal';

function looseForm(text: string): string {
  // Whole numbers keep every digit, since those beyond 2^53 can share a float.
  const digits = /^([+-]?\d+)(\.0*)?$/.exec(text)?.[1];
  if (digits) return String(BigInt(digits));
  const value = parseDecimal(text);
  return Number.isFinite(value) ? String(value) : text.toLowerCase();
}

export type ClassMatcher = (text: string) => string | undefined;

/** Finds the class that a text is, else the only one with its numeric value or its letters in any case. */
export function classMatcher(classes: readonly string[]): ClassMatcher {
  const exact = new Set(classes);
  const loose = new Map<string, string | undefined>();
  for (const label of exact) loose.set(looseForm(label), loose.has(looseForm(label)) ? undefined : label);
  return (text) => (exact.has(text) ? text : loose.get(looseForm(text)));
}

const OPPOSITES = [
  ['0', '1'],
  ['false', 'true'],
  ['no', 'yes'],
];

/** The usual two classes that `label` is one of, if there are such: the negative, then the positive. */
export function usualPair(label: string): string[] | undefined {
  const pair = OPPOSITES.find((both) => both.includes(looseForm(label)));
  return pair?.map((each) => (each === looseForm(label) ? label : each));
}

/** A name for the other class of two, when the rows show only one. */
export const oppositeOf = (label: string) =>
  usualPair(label)?.find((each) => each !== label) ?? `not ${label}`;
