import { seededRandom } from '@chronosplit/core/internal';
import {
  addBatch,
  createCounts,
  evaluate,
  hasInterval,
  mergeCounts,
  metricsOfTask,
  summarize,
} from '@chronosplit/metrics/internal';
import { tableFromArrays } from 'apache-arrow';
import { expect, test } from 'vitest';
import { firstPlan } from '../src/exact-ranks';
import { expectNear, names, randomBatch } from './support';

const ROWS = 1_000_001;
const random = seededRandom('large ranks');
const draws = new Float64Array(ROWS).map(() => random());
const noise = draws.map(() => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random()));
const sigmoid = (x) => 1 / (1 + Math.exp(-x));

/** The definitions, a positive at a time. */
function exactScores(truth, scores) {
  const [negatives, positives] = [0, 1].map((side) => scores.filter((_, row) => truth[row] === side).sort());
  let [pairs, precisions, below, atOrBelow, first] = [0, 0, 0, 0, 0];
  for (const score of positives) {
    while (negatives[below] < score) below++;
    while (negatives[atOrBelow] <= score) atOrBelow++;
    while (positives[first] < score) first++;
    pairs += (below + atOrBelow) / 2;
    precisions += (positives.length - first) / (scores.length - first - below);
  }
  return {
    rocAuc: pairs / positives.length / negatives.length,
    averagePrecision: precisions / positives.length,
  };
}

function draw(share, toScore) {
  const truth = new Int32Array(ROWS).map((_, row) => +(draws[row] < share));
  return { truth, scores: noise.map((value, row) => toScore(value + 1.5 * truth[row])) };
}

function measure(share, toScore) {
  const { truth, scores } = draw(share, toScore);
  const counts = createCounts({ classes: names(2), rowCount: ROWS });
  addBatch(counts, { truth, probabilities: [scores.map((score) => 1 - score), scores] });
  const { overall, approximateRanks } = summarize(counts, { intervals: false });
  const errors = Object.entries(exactScores(truth, scores)).map(([name, exact]) =>
    Math.abs(overall[name] - exact),
  );
  return { approximateRanks, error: Math.max(...errors), rankError: overall.rankError };
}

test.each([
  ['rare positives', 0.001, (x) => sigmoid(x - 7)],
  ['scores piled near 0 and 1', 0.3, (x) => sigmoid(25 * (x - 1))],
  ['a narrow range of scores', 0.1, (x) => 0.3 + 1e-5 * x],
  ['a quarter of the scores tied', 0.1, (x) => sigmoid(Math.max(-0.5, x))],
])('beyond a million rows, ranks are within 1e-5 and say so: %s', (_, share, toScore) => {
  const { approximateRanks, error, rankError } = measure(share, toScore);
  expect(approximateRanks).toBe(true);
  expect(error).toBeLessThan(Math.min(1e-5, rankError));
});

test('few distinct scores stay exact', () => {
  const found = measure(0.1, (x) => Math.round(1000 * sigmoid(x)) / 1000);
  expect(found).toEqual({ error: expect.closeTo(0, 9) });
});

const crowded = (x) => 0.01 + 0.98 * sigmoid(10 * x);

test('distinct scores that crowd elsewhere than at 0 or 1 are counted again, exactly', () => {
  const { truth, scores } = draw(0.1, crowded);
  const { overall, approximateRanks } = evaluate(tableFromArrays({ label: truth, p_1: scores }), {
    probabilities: ['p_1'],
  });
  expectNear(
    { rocAuc: overall.rocAuc, averagePrecision: overall.averagePrecision },
    exactScores(truth, scores),
    1e-9,
  );
  expect(approximateRanks).toBeUndefined();
});

test('slices that would leave too few bins keep every score', () => {
  const layout = { task: 'classification', classes: names(2), rowCount: ROWS };
  const keepsScores = (groupCount, rowCount = ROWS) => {
    const groupings = [{ column: 'site', groups: names(groupCount).map((value) => ({ value })) }];
    return firstPlan({ layout: { ...layout, rowCount, groupings } }).layout.exactRanks;
  };
  expect([keepsScores(32), keepsScores(33), keepsScores(33, 100 * ROWS)]).toEqual([
    undefined,
    true,
    undefined,
  ]);
});

test('where they cannot be counted again, a warning bounds the error and a gate within it fails', () => {
  const { truth, scores } = draw(0.1, crowded);
  const counts = createCounts({ classes: names(2), rowCount: 100 * ROWS });
  addBatch(counts, { truth, probabilities: [scores.map((score) => 1 - score), scores] });
  const exact = exactScores(truth, scores).averagePrecision;
  const gates = [`overall.averagePrecision<${exact}`, 'overall.averagePrecision>0.1', 'overall.accuracy>0.1'];
  const result = summarize(counts, { intervals: false, gates });
  const { averagePrecision, rankError } = result.overall;
  expect(exact - averagePrecision).toBeGreaterThan(0.001);
  expect(exact - averagePrecision).toBeLessThan(rankError);
  expect(result.gates.map(({ passed }) => passed)).toEqual([false, true, true]);
  expect(result.warnings.map(({ code }) => code)).toContain('ranks_uncertain');
});

test.each([950, 1024, 1025, 1900, 20_000])(
  '%i scores in 1,024 bins give the same bytes in any order or sharding',
  (size) => {
    // So many groups leave each the fewest bins.
    const groups = names(2048).map((value) => ({ value }));
    const layout = {
      classes: names(2),
      users: names(3),
      rowCount: ROWS,
      groupings: [{ column: 'site', groups }],
    };
    const count = (...batches) => {
      const counts = createCounts(layout);
      for (const rows of batches) {
        const truth = rows.map((row) => +(draws[row] < 0.3));
        const scores = Float64Array.from(rows, (row, i) => sigmoid(noise[row] + truth[i]));
        const probabilities = [scores.map((score) => 1 - score), scores];
        addBatch(counts, {
          truth,
          probabilities,
          user: rows.map((row) => row % 3),
          groups: [rows.map(() => 0)],
        });
      }
      return counts;
    };
    const rows = new Int32Array(size).map((_, row) => row);
    const sorted = rows.toSorted((a, b) => noise[a] - noise[b]);
    const parts = [sorted.subarray(0, 10), sorted.subarray(10, 0.7 * size), sorted.subarray(0.7 * size)];
    const [whole, ...others] = [
      count(rows),
      count(...parts),
      parts.map((part) => count(part)).reduce((into, shard) => mergeCounts(into, shard)),
      parts.map((part) => count(part)).reduceRight((into, shard) => mergeCounts(into, shard)),
    ].map((counts) => summarize(counts));
    expect(whole.approximateRanks).toBe(size > 1024 || undefined);
    for (const other of others) expect(JSON.stringify(other)).toBe(JSON.stringify(whole));
  },
);

test.each([2, 4])(
  'rows that are too many to hold give %i classes the same intervals, or wider',
  (classCount) => {
    const { truth, probabilities } = randomBatch(2000, classCount, 1);
    const [held, counted] = [undefined, ROWS].map((rowCount) => {
      const counts = createCounts({ classes: names(classCount), rowCount });
      addBatch(counts, { truth, probabilities });
      return summarize(counts).overall.intervals;
    });
    for (const { name, statistic } of metricsOfTask('classification').filter(hasInterval)) {
      if (statistic === 'ranks' && classCount > 2) {
        expect(counted[name].low).toBeLessThan(held[name].low);
        expect(counted[name].high).toBeGreaterThan(held[name].high);
      } else expectNear(counted[name], held[name], 1e-9, name);
    }
  },
);
