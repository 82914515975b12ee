import { formatShare, plural, quote, quoteList, type Warning } from './errors';
import { isMissingValue, parseDecimal } from './text';
import { MISSING } from './text-column';

const STRETCHES = 4;
const ROWS_PER_STRETCH = 512;
const LONGEST_STRETCH = 32_768;

/** A fixed sample of at most 2,048 rows. In a large file they lie in a few stretches, which are cheap to read. */
export function sampleRows(rowCount: number): number[] {
  const rows = new Set<number>();
  const length = Math.min(rowCount / STRETCHES, LONGEST_STRETCH);
  for (let stretch = 0; stretch < STRETCHES && rowCount > 0; stretch++) {
    for (let i = 0; i < ROWS_PER_STRETCH; i++) {
      rows.add(Math.floor((stretch * rowCount) / STRETCHES + (i * length) / ROWS_PER_STRETCH));
    }
  }
  return [...rows];
}

export interface FeatureSample {
  features: readonly string[];
  rows: readonly number[];
  /** For each feature, its cells at `rows`. */
  cells: readonly (readonly (string | null)[])[];
}

/** Below this many rows outside the commonest class, chance alone can look like a leak. */
const FEWEST_MINORITY_ROWS = 10;
const LEAKING_ERROR_CUT = 0.9;
const MOST_BINS = 64;

/** Warns of features that alone predict the label almost perfectly, or that are named as its siblings. */
export function findLeakingFeatures(
  sample: FeatureSample,
  truth: { codes: ArrayLike<number> },
  labelColumn: string | null,
): Warning[] {
  const labelled = sample.rows.flatMap((row, index) => (truth.codes[row] === MISSING ? [] : index));
  const labels = labelled.map((index) => truth.codes[sample.rows[index]]);
  const blindErrors = labels.length - commonest(labels).count;
  const leaking = sample.features.flatMap((feature, column) => {
    if (blindErrors < FEWEST_MINORITY_ROWS) return [];
    const groups = groupCells(labelled.map((index) => sample.cells[column][index]));
    const errors = leaveOneOutErrors(groups, labels);
    return errors <= (1 - LEAKING_ERROR_CUT) * blindErrors
      ? { feature, accuracy: 1 - errors / labels.length }
      : [];
  });

  const warnings: Warning[] = [];
  const fix = 'If that is not known at prediction time, leave it out with --ignore.';
  if (leaking.length) {
    const features = leaking.map(({ feature }) => feature);
    const worst = formatShare(Math.min(...leaking.map(({ accuracy }) => accuracy)));
    warnings.push({
      code: 'feature_determines_label',
      message: `${features.length > 1 ? 'Each of ' : ''}${quoteList(features)} alone predicts the label of at least ${worst} of ${plural(labels.length, 'sampled row')}. ${fix}`,
      details: { features },
    });
  }
  // Sibling labels can give the label away together while none does alone.
  const family = /^(labels?|targets?)([^a-z]|$)/i.exec(labelColumn ?? '')?.[1];
  const siblings = family
    ? sample.features.filter((name) => new RegExp(`^${family}[^a-z]`, 'i').test(name))
    : [];
  if (siblings.length) {
    warnings.push({
      code: 'feature_named_like_label',
      message: `${plural(siblings.length, 'feature is', 'features are')} named like the label ${quote(labelColumn ?? '')} and may give it away: ${quoteList(siblings, 3)}. ${fix}`,
      details: { features: siblings },
    });
  }
  return warnings;
}

/** A key for each cell: its text or, for a numeric column of many values, its quantile bin. */
function groupCells(cells: (string | null)[]): unknown[] {
  const bins = Math.min(MOST_BINS, Math.ceil(cells.length / 8));
  if (new Set(cells).size <= 4 * bins) return cells;
  const numbers = Float64Array.from(cells, (cell) => parseDecimal(cell ?? ''));
  if (cells.some((cell, index) => Number.isNaN(numbers[index]) && !isMissingValue(cell))) return cells;
  const sorted = numbers.filter((value) => !Number.isNaN(value)).sort();
  const binOf = new Map<number, number>();
  for (let rank = 0; rank < sorted.length; rank++)
    binOf.set(sorted[rank], Math.floor((rank * bins) / sorted.length));
  return Array.from(numbers, (value) => binOf.get(value));
}

/** Errors when each row is given the commonest label among the other rows of its group. */
function leaveOneOutErrors(groups: unknown[], labels: number[]): number {
  const members = new Map<unknown, number[]>();
  groups.forEach((group, index) => {
    if (!members.get(group)?.push(labels[index])) members.set(group, [labels[index]]);
  });
  let errors = labels.length;
  for (const group of members.values()) {
    const { count, runnerUp } = commonest(group);
    if (count - 1 > runnerUp) errors -= count;
  }
  return errors;
}

function commonest(labels: number[]): { count: number; runnerUp: number } {
  const counts = new Map<number, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  const [count = 0, runnerUp = 0] = [...counts.values()].sort((a, b) => b - a);
  return { count, runnerUp };
}
