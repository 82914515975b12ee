import { seededRandom } from '@chronosplit/core/internal';
import { addBatch, createCounts, mergeCounts, summarize } from '@chronosplit/metrics/internal';
import { expect, test } from 'vitest';
import { sortScores } from '../src/statistics/sort-scores';
import { names } from './support';

const random = seededRandom('sorted scores');

test.each([
  ['spread over many powers of two', () => random() ** 40],
  ['that differ only in their last bits', () => 0.3 + 1e-6 * random()],
  ['with ties, zeros and ones', () => Math.round(20 * random()) / 20],
])('scores %s are sorted as by the built-in sort', (_, draw) => {
  const scores = Float64Array.from({ length: 5000 }, draw).subarray(1);
  expect(sortScores(scores.slice())).toEqual(scores.toSorted());
  expect(sortScores(scores)).toEqual(scores.toSorted());
});

test('rows that are added or merged after a summary are in the next one', () => {
  const pair = (ofPositive, ofNegative) => ({
    truth: Int32Array.of(1, 0),
    probabilities: [Float64Array.of(1 - ofPositive, 1 - ofNegative), Float64Array.of(ofPositive, ofNegative)],
  });
  const [counts, shard] = [0, 1].map(() => createCounts({ classes: names(2) }));
  addBatch(counts, pair(0.9, 0.1));
  expect(summarize(counts).overall.rocAuc).toBe(1);
  addBatch(counts, pair(0.2, 0.8));
  expect(summarize(counts).overall.rocAuc).toBe(3 / 4);
  addBatch(shard, pair(0.05, 0.95));
  expect(summarize(mergeCounts(counts, shard)).overall.rocAuc).toBe(3 / 9);
});
