import {
  InputError,
  likeliest,
  type Message,
  msg,
  normalizeText,
  option,
  parseDecimal,
  quote,
  quoteList,
} from '@chronosplit/core/internal';
import { badness, hasInterval, METRICS, type Metric, metricsOf, pathOf, type ScoredTask } from './registry';
import type { BySlice } from './summarize';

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
  /** Which model's slices it is about. */
  side?: 'against' | 'difference';
  /** A slice's name, or what follows `slices.`: `device.phone`, `device.worst` or `worst`. */
  slice: string;
  isListed: boolean;
  /** Keys into the slice; the one after `perClass` is a label. */
  path: string[];
  /** Unless it is a count, or a class's own score. */
  metric?: Metric;
  operator: keyof typeof OPERATORS;
  bound: number;
}

export interface GateResult {
  gate: string;
  value: number | null;
  passed: boolean;
}

/** The paths within a slice, each with its metric. Only some of them have a difference. */
const COMPARABLE = new Map<string, Metric | undefined>([
  ...METRICS.map((metric) => [pathOf(metric), metric] as const),
  ...METRICS.filter(hasInterval).flatMap((metric) =>
    ['low', 'high'].map((end) => [`intervals.${metric.name}.${end}`, metric] as const),
  ),
]);
const OF_SLICE = new Map([
  ...COMPARABLE,
  ...[
    'count',
    ...['count', 'accuracy', 'macroF1', 'weightedF1'].map((name) => `accepted.${name}`),
    ...['precision', 'recall', 'f1', 'support', ...metricsOf('ranks').map(({ name }) => name)].map(
      (name) => `perClass.<class>.${name}`,
    ),
  ].map((path) => [path, undefined] as const),
]);
const NAMED = ['overall', 'seen', 'unseen', 'afterTraining'];
const pathsOf = (side?: string) => (side === 'difference' ? COMPARABLE : OF_SLICE);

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
  const [, side, rest] = /^(?:(against|difference)\.)?(.*)$/s.exec(name) as unknown as [
    string,
    Gate['side'],
    string,
  ];
  const [, before, label, ofClass] = /^(.*?)\.perClass\.(.+)\.(\w+)$/s.exec(rest) ?? [];
  const pattern = label === undefined ? rest : `${before}.perClass.<class>.${ofClass}`;
  // A slice's value may hold dots, so the metric is found from the end, the longest first.
  const [within = ''] = [...pathsOf(side).keys()]
    .filter((path) => pattern.endsWith(`.${path}`))
    .sort((a, b) => b.length - a.length);
  const slice = pattern.slice(0, -within.length - 1);
  const isListed = slice.startsWith('slices.');
  if (!within || !(isListed || NAMED.includes(slice))) {
    const prefix = side ? `${side}.` : '';
    const guess = likeliest(
      prefix + pattern,
      NAMED.flatMap((each) => [...pathsOf(side).keys()].map((path) => `${prefix}${each}.${path}`)),
    );
    throw invalidGate(
      text,
      'names no metric',
      guess ? `The likeliest is ${guess}.` : 'Name one such as unseen.macroF1.',
    );
  }
  return {
    side,
    slice: isListed ? normalizeText(slice.slice('slices.'.length)) : slice,
    isListed,
    path: label === undefined ? within.split('.') : ['perClass', normalizeText(label), ofClass],
    metric: OF_SLICE.get(within),
    operator: operator as Gate['operator'],
    bound,
  };
}

type Gated = BySlice<unknown> &
  Partial<Record<'against' | 'difference', BySlice<unknown>>> & {
    task?: ScoredTask;
    classes: readonly string[];
  };

/** A gate on a metric that is null or absent fails. So does one on the worst slice, if any slice lacks the metric. */
export function checkGates(gates: readonly string[], evaluation: Gated): GateResult[] {
  const { classes, task = 'classification' } = evaluation;
  return gates.map((text) => {
    const gate = parseGate(text);
    const { path, metric, operator, bound } = gate;
    if (metric && metric.task !== task)
      throw invalidGate(
        text,
        `is about a metric of ${metric.task}`,
        msg`These predictions are scored as ${task}; see ${option('task')}.`,
      );
    if (path[0] === 'perClass' && !classes.includes(path[1]))
      throw invalidGate(text, 'names no class', `The classes are ${quoteList(classes, 20)}.`);
    const keys = path[0] === 'perClass' ? [path[0], classes.indexOf(path[1]), path[2]] : path;
    const slices = slicesOf(text, gate, gate.side ? evaluation[gate.side] : evaluation);
    const values = slices.map((slice) =>
      keys.reduce<unknown>(
        (found, key) => (found as Record<string, unknown> | null | undefined)?.[key],
        slice,
      ),
    );
    if (!values.every((value) => typeof value === 'number'))
      return { gate: text, value: null, passed: false };
    const rank = (value: number) => (metric ? badness(metric, value) : -value);
    const value = values.reduce((worst, each) => (rank(each) > rank(worst) ? each : worst));
    const holds = (at: number) => OPERATORS[operator](Math.abs(at - bound) < ROUNDING ? 0 : at - bound);
    const error = rankErrorOf(path, slices, classes.length);
    return { gate: text, value, passed: holds(value - error) && holds(value + error) };
  });
}

/** How far off approximate ranks may be. A slice's bound is the mean of its classes', so one class may have it all. */
function rankErrorOf(path: readonly string[], slices: readonly unknown[], classCount: number): number {
  const name = path[0] === 'perClass' ? path[2] : path[path[0] === 'intervals' ? 1 : 0];
  if (!metricsOf('ranks').some((metric) => metric.name === name)) return 0;
  const error = Math.max(...slices.map((slice) => (slice as { rankError?: number }).rankError ?? 0));
  return path[0] === 'perClass' ? error * classCount : error;
}

/** The one slice that a gate names, or all among which it wants the worst. */
function slicesOf(text: string, { slice, isListed }: Gate, side: BySlice<unknown> | undefined): unknown[] {
  if (!isListed || !side) return [side?.[slice as keyof BySlice<unknown>]];
  const { slices = [] } = side;
  const names = slices.map(({ column, value }) => `${column}.${value ?? ''}`);
  if (names.includes(slice)) return [slices[names.indexOf(slice)]];
  const among = slices.filter(({ column }) => slice === 'worst' || slice === `${column}.worst`);
  if (among.length) return among;
  const fix = names.length
    ? `The slices are ${quoteList(names, 20)}; or write worst for the value.`
    : msg`Make some with ${option('by')}.`;
  throw invalidGate(text, 'names no slice', fix);
}

function invalidGate(text: string, problem: string, fix: Message): InputError {
  return new InputError('invalid_gate', `The gate ${quote(text)} ${problem}.`, fix);
}
