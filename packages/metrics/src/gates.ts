import { InputError, likeliest, normalizeText, parseDecimal, quote, quoteList } from '@chronosplit/core';
import { SLICES } from './counts/cells';
import { SCORES } from './scores';

/** Given a metric less its bound. */
const OPERATORS = {
  '>=': (excess: number) => excess >= 0,
  '<=': (excess: number) => excess <= 0,
  '==': (excess: number) => excess === 0,
  '>': (excess: number) => excess > 0,
  '<': (excess: number) => excess < 0,
};

/** A mean that is 0.6 on paper can be 0.5999999999999999 in floats. */
const ROUNDING = 1e-14;

export interface Gate {
  /** Keys into an evaluation; the one after `perClass` is a label. */
  path: string[];
  operator: keyof typeof OPERATORS;
  bound: number;
}

export interface GateResult {
  gate: string;
  value: number | null;
  passed: boolean;
}

const COMPARABLE = [
  ...SCORES,
  ...['ece', 'brier', 'logLoss'].map((name) => `calibration.${name}`),
  ...SCORES.flatMap((name) => [`intervals.${name}.low`, `intervals.${name}.high`]),
];
const OF_SLICE = [
  ...COMPARABLE,
  'count',
  ...['count', 'accuracy', 'macroF1', 'weightedF1'].map((name) => `accepted.${name}`),
  ...['precision', 'recall', 'f1', 'support'].map((name) => `perClass.<class>.${name}`),
];
const PATHS = SLICES.flatMap((slice) => [
  ...OF_SLICE.flatMap((metric) => [`${slice}.${metric}`, `against.${slice}.${metric}`]),
  ...COMPARABLE.map((metric) => `difference.${slice}.${metric}`),
]);

/** Reads a gate such as `unseen.macroF1>=0.6` or `overall.perClass.walk.recall>0.8`. */
export function parseGate(text: string): Gate {
  // The last operator, because a label such as `<=50K` may hold one.
  const [, left, operator, right] = /^(.*?)(>=|<=|==|>|<)([^<>=]*)$/s.exec(text) ?? [];
  const bound = parseDecimal(right?.trim() ?? '');
  if (!Number.isFinite(bound)) {
    throw invalidGate(
      text,
      'is not a metric, one of >=, >, <=, < or ==, and a number',
      "Write one such as 'unseen.macroF1>=0.6', in quotes if it goes through a shell.",
    );
  }
  const name = left.trim();
  const [, slice, label, metric] = /^((?:\w+\.){1,2}?perClass)\.(.+)\.(\w+)$/s.exec(name) ?? [];
  const pattern = label === undefined ? name : `${slice}.<class>.${metric}`;
  if (!PATHS.includes(pattern)) {
    const guess = likeliest(pattern, PATHS);
    const fix = guess ? `The likeliest is ${guess}.` : 'Name one such as unseen.macroF1.';
    throw invalidGate(text, 'names no metric', fix);
  }
  const path = label === undefined ? name.split('.') : [...slice.split('.'), normalizeText(label), metric];
  return { path, operator: operator as Gate['operator'], bound };
}

/** A gate on a metric that is null or absent fails. */
export function checkGates(
  gates: readonly string[],
  evaluation: { classes: readonly string[] },
): GateResult[] {
  const { classes } = evaluation;
  return gates.map((gate) => {
    const { path, operator, bound } = parseGate(gate);
    let found: unknown = evaluation;
    for (const [i, key] of path.entries()) {
      const isLabel = i === path.length - 2 && path[i - 1] === 'perClass';
      if (isLabel && !classes.includes(key)) {
        throw invalidGate(gate, 'names no class', `The classes are ${quoteList(classes, 20)}.`);
      }
      found = (found as Record<string, unknown> | null | undefined)?.[isLabel ? classes.indexOf(key) : key];
    }
    if (typeof found !== 'number') return { gate, value: null, passed: false };
    const excess = Math.abs(found - bound) < ROUNDING ? 0 : found - bound;
    return { gate, value: found, passed: OPERATORS[operator](excess) };
  });
}

function invalidGate(text: string, problem: string, fix: string): InputError {
  return new InputError('invalid_gate', `The gate ${quote(text)} ${problem}.`, fix);
}
