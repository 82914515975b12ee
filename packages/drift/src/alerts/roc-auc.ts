import { MISSING } from '@chronosplit/core/internal';
import type { Floats } from '@chronosplit/metrics/internal';

/** With fewer windows of either class, a fold's ROC AUC says too little. */
const MIN_PER_CLASS = 10;
/** Scores are ranked among this many of the rarer class's, which moves a fold's AUC by about 1e-4. */
const MAX_EDGES = 255;

/**
 * Gives each window a value whose mean over the fold is its ROC AUC, from DeLong's placements. `scores` are for the
 * class with the code 1. A window without a truth gets NaN, and so do all if either class is too rare.
 */
export function aucContributions(truth: Int32Array, scores: Floats): Float64Array {
  const values = new Float64Array(truth.length).fill(Number.NaN);
  const sizes = [0, 0];
  for (let i = 0; i < truth.length; i++) if (truth[i] !== MISSING) sizes[truth[i]]++;
  if (Math.min(...sizes) < MIN_PER_CLASS) return values;

  const rarer = +(sizes[1] < sizes[0]);
  const every = Math.ceil(sizes[rarer] / MAX_EDGES);
  const sampled: number[] = [];
  for (let i = 0, seen = 0; i < truth.length; i++)
    if (truth[i] === rarer && seen++ % every === 0) sampled.push(scores[i]);
  const edges = Float64Array.from(new Set(sampled)).sort();
  const bins = new Int32Array(truth.length);
  // By bin, then class. Once they are counted, each is replaced by its windows' value.
  const table = new Float64Array(2 * (2 * edges.length + 1));
  for (let i = 0; i < truth.length; i++) {
    if (truth[i] === MISSING) continue;
    bins[i] = 2 * binAmong(edges, scores[i]) + truth[i];
    table[bins[i]]++;
  }

  let [auc, negativesBelow, positivesAbove] = [0, 0, sizes[1]];
  for (let at = 0; at < table.length; at += 2) {
    const [negatives, positives] = table.subarray(at, at + 2);
    table[at] = (positivesAbove - positives / 2) / sizes[1];
    table[at + 1] = (negativesBelow + negatives / 2) / sizes[0];
    auc += (positives * table[at + 1]) / sizes[1];
    negativesBelow += negatives;
    positivesAbove -= positives;
  }
  const scale = sizes.map((size) => (sizes[0] + sizes[1]) / size);
  for (let i = 0; i < truth.length; i++)
    if (truth[i] !== MISSING) values[i] = auc + (table[bins[i]] - auc) * scale[truth[i]];
  return values;
}

/** Odd bins hold the scores that equal an edge, and even ones those between two. */
function binAmong(edges: Float64Array, score: number): number {
  let [low, high] = [0, edges.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (edges[middle] < score) low = middle + 1;
    else high = middle;
  }
  return 2 * low + +(edges[low] === score);
}
