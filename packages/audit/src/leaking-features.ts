import {
  distinctCells,
  groupRows,
  isMissingValue,
  MISSING,
  messageFields,
  msg,
  option,
  parseDecimal,
  quote,
  quoteList,
  type Warning,
} from '@chronosplit/core/internal';
import { midRank, rankCorrelation, type SortedPlaces, sortedPlaces } from './rank-correlation';

export interface FeatureSample {
  features: readonly string[];
  rows: readonly number[];
  /** For each feature, its cells at `rows`. */
  cells: readonly (readonly (string | null)[])[];
}

/** Below this many rows on either side of a class, chance alone can look like a leak. */
const MIN_MINORITY_ROWS = 10;
const LEAKING_ERROR_CUT = 0.9;
const LEAKING_AUC = 0.99;
const LEAKING_CORRELATION = 0.99;
const MAX_BINS = 64;

/** Labels by row: classes, or numbers with NaN for a missing one. */
export type SampledTruth = { codes: ArrayLike<number> } | Float64Array;

/** The features that each test flags. */
export interface LeakingFeatures {
  /** Alone they give the label, or one class, almost perfectly. */
  determining: string[];
  /**
   * They rank a numeric label almost perfectly. That may be no leak: so does the last value of a slowly changing
   * label.
   */
  correlated: string[];
  /** Sibling labels can give the label away together while none does alone. */
  namedLikeLabel: string[];
}

export function testFeatures(
  sample: FeatureSample,
  truth: SampledTruth,
  labelColumn: string | null,
): LeakingFeatures {
  const hasClasses = 'codes' in truth;
  const all = sample.rows.map((row) => (hasClasses ? truth.codes[row] : truth[row]));
  const isLabelled = (_: unknown, index: number) =>
    hasClasses ? all[index] !== MISSING : !Number.isNaN(all[index]);
  const labels = all.filter(isLabelled);
  const judge = hasClasses ? judgeByClasses(labels) : (cells: Cells) => judgeByNumbers(cells, labels);
  const verdicts = sample.cells.map((cells) => judge(cells.filter(isLabelled)));
  const family = /^(labels?|targets?)([^a-z]|$)/i.exec(labelColumn ?? '')?.[1];
  return {
    determining: sample.features.filter((_, index) => verdicts[index] === 'determining'),
    correlated: sample.features.filter((_, index) => verdicts[index] === 'correlated'),
    namedLikeLabel: family
      ? sample.features.filter((name) => new RegExp(`^${family}[^a-z]`, 'i').test(name))
      : [],
  };
}

/** Warns of features that alone predict the label almost perfectly, or that are named as its siblings. */
export function findLeakingFeatures(
  sample: FeatureSample,
  truth: SampledTruth,
  labelColumn: string | null,
): Warning[] {
  return leakWarnings(testFeatures(sample, truth, labelColumn), labelColumn);
}

/** `leftOut` are those of the flagged columns that are no longer features. */
export function leakWarnings(
  found: LeakingFeatures,
  labelColumn: string | null,
  leftOut: readonly string[] = [],
): Warning[] {
  const subject = (names: string[]) => `${names.length > 1 ? 'Each of ' : ''}${quoteList(names)}`;
  const warn = (code: string, flagged: string[], problem: string) =>
    [true, false].flatMap((isLeftOut) => {
      const features = flagged.filter((name) => leftOut.includes(name) === isLeftOut);
      const fix = isLeftOut
        ? msg`It is left out of the features. If it is known at prediction time, list the features with ${option('features')}.`
        : msg`If that is not known at prediction time, leave it out with ${option('ignore')}.`;
      return features.length
        ? { code, ...messageFields(msg`${subject(features)} ${problem}. ${fix}`), details: { features } }
        : [];
    });
  return [
    ...warn(
      'feature_determines_label',
      found.determining,
      'alone gives away the label, or one of its classes, in a sample of the training rows',
    ),
    ...warn(
      'feature_tracks_label',
      found.correlated,
      `has a rank correlation with the label of ${LEAKING_CORRELATION} or more in size, in a sample of the training rows`,
    ),
    ...warn(
      'feature_named_like_label',
      found.namedLikeLabel,
      `is named like the label ${quote(labelColumn ?? '')} and may give it away`,
    ),
  ];
}

type Cells = (string | null)[];
type Verdict = 'determining' | 'correlated' | undefined;

/** The errors of always guessing the commonest label. */
const majorityClassErrors = (labels: number[]) => labels.length - commonest(labels).count;

function judgeByClasses(codes: number[]): (cells: Cells) => Verdict {
  const errors = majorityClassErrors(codes);
  const labels = numberDistinct(codes);
  return (cells) => {
    if (errors < MIN_MINORITY_ROWS) return undefined;
    const numbers = toNumbers(cells);
    // Missing values rank lowest.
    const places = numbers && sortedPlaces(numbers.map((value) => (Number.isNaN(value) ? -Infinity : value)));
    const groups =
      numbers && places && hasManyValues(cells) ? quantileBins(numbers, places) : numberDistinct(cells);
    const isDetermining =
      leaveOneOutErrors(groups, labels) <= (1 - LEAKING_ERROR_CUT) * errors ||
      (places ? [places] : indicators(cells, codes).map(sortedPlaces)).some((each) =>
        separatesAClass(each, labels),
      );
    return isDetermining ? 'determining' : undefined;
  };
}

/** Items as numbers from 0 up to `count`. */
interface Numbered {
  codes: Int32Array;
  count: number;
}

function numberDistinct(items: readonly unknown[]): Numbered {
  const { cells, indexes } = distinctCells(items);
  return { codes: indexes, count: cells.length };
}

/** Text has no order, so it is ranked by having a value at all, and by having one that nearly fills a class. */
function indicators(cells: Cells, labels: number[]): number[][] {
  const typical = groupBy(labels, cells).flatMap((group) => {
    const { value, count } = commonest(group);
    return count >= MIN_MINORITY_ROWS && count / group.length >= 2 * LEAKING_AUC - 1 ? [value] : [];
  });
  return [
    cells.map((cell) => +isMissingValue(cell)),
    ...[...new Set(typical)].map((value) => cells.map((cell) => +(cell === value))),
  ];
}

/** Whether the rank AUC of some class against the rest is extreme. */
function separatesAClass(places: SortedPlaces, labels: Numbered): boolean {
  const [counts, rankSums] = [new Int32Array(labels.count), new Float64Array(labels.count)];
  labels.codes.forEach((label, index) => {
    counts[label]++;
    rankSums[label] += midRank(places, index);
  });
  return counts.some((count, label) => {
    const rest = labels.codes.length - count;
    const wins = rankSums[label] - (count * (count + 1)) / 2;
    return (
      Math.min(count, rest) >= MIN_MINORITY_ROWS &&
      Math.max(wins, count * rest - wins) / (count * rest) >= LEAKING_AUC
    );
  });
}

/** A copy of the label, even rescaled or rounded, never contradicts the labels' order. A lagged value does. */
function judgeByNumbers(cells: Cells, allLabels: number[]): Verdict {
  const all = toNumbers(cells) ?? [];
  const isPresent = (_: unknown, index: number) => Number.isFinite(all[index]);
  const [numbers, labels] = [all.filter(isPresent), allLabels.filter(isPresent)];
  if (majorityClassErrors(labels) < MIN_MINORITY_ROWS) return undefined;
  const correlation = rankCorrelation(numbers, labels);
  if (!(Math.abs(correlation) >= LEAKING_CORRELATION)) return undefined;
  const rising = numbers.map((value) => Math.sign(correlation) * value);
  const order = [...labels.keys()].sort((a, b) => labels[a] - labels[b] || rising[a] - rising[b]);
  return order.every((row, at) => at === 0 || rising[order[at - 1]] <= rising[row])
    ? 'determining'
    : 'correlated';
}

/** NaN for a missing cell; undefined if any cell is a word. */
function toNumbers(cells: Cells): number[] | undefined {
  const numbers = cells.map((cell) => parseDecimal(cell ?? ''));
  return cells.some((cell, index) => Number.isNaN(numbers[index]) && !isMissingValue(cell))
    ? undefined
    : numbers;
}

const binCount = (rowCount: number) => Math.min(MAX_BINS, Math.ceil(rowCount / 8));

function hasManyValues(cells: Cells): boolean {
  const seen = new Set<unknown>();
  return cells.some((cell) => seen.add(cell).size > 4 * binCount(cells.length));
}

/** Missing values have a bin of their own. */
function quantileBins(numbers: number[], { last }: SortedPlaces): Numbered {
  const bins = binCount(numbers.length);
  const missing = numbers.filter(Number.isNaN).length;
  const codes = last.map((place, index) =>
    Number.isNaN(numbers[index]) ? bins : Math.floor(((place - missing) * bins) / (numbers.length - missing)),
  );
  return { codes, count: bins + 1 };
}

/** Errors when each row is given the commonest label among the other rows of its group. */
function leaveOneOutErrors(groups: Numbered, labels: Numbered): number {
  const { rows, offsets } = groupRows(groups.codes, groups.count);
  const counts = new Int32Array(labels.count);
  let errors = rows.length;
  for (let group = 0; group < groups.count; group++) {
    for (let at = offsets[group]; at < offsets[group + 1]; at++) counts[labels.codes[rows[at]]]++;
    let most = 0;
    let runnerUp = 0;
    for (let at = offsets[group]; at < offsets[group + 1]; at++) {
      const count = counts[labels.codes[rows[at]]];
      counts[labels.codes[rows[at]]] = 0;
      runnerUp = Math.max(runnerUp, Math.min(most, count));
      most = Math.max(most, count);
    }
    if (most - 1 > runnerUp) errors -= most;
  }
  return errors;
}

function groupBy<Item>(keys: unknown[], items: Item[]): Item[][] {
  const groups = new Map<unknown, Item[]>();
  keys.forEach((key, index) => {
    if (!groups.get(key)?.push(items[index])) groups.set(key, [items[index]]);
  });
  return [...groups.values()];
}

function commonest<Item>(items: Item[]): { value: Item | undefined; count: number } {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  const [first] = [...counts].sort((a, b) => b[1] - a[1]);
  return { value: first?.[0], count: first?.[1] ?? 0 };
}
