import { gather } from '@chronosplit/core/internal';
import {
  addBatch,
  comparePeriods,
  createCounts,
  mergeCounts,
  RowMatcher,
  summarize,
} from '@chronosplit/metrics/internal';
import { describe, expect, test } from 'vitest';
import { expectNear, names, randomBatch, refusal } from './support';

function count(layout, ...batches) {
  const counts = createCounts(layout);
  for (const batch of batches) addBatch(counts, batch);
  return counts;
}

function take({ probabilities, ...columns }, rows) {
  const pick = (column) => gather(column, rows);
  const picked = Object.entries(columns).map(([name, column]) => [name, pick(column)]);
  return { ...Object.fromEntries(picked), probabilities: probabilities.map(pick) };
}

describe.each([
  [4, 9],
  [120, 300],
])('%i classes and %i users', (classCount, userCount) => {
  const layout = { classes: names(classCount), users: names(userCount) };
  const batch = randomBatch(6000, classCount, userCount);
  const whole = summarize(count(layout, batch));
  const shuffled = batch.truth.map((_, row) => (row * 2377) % 6000);
  const parts = [0, 1, 700, 700, 4000].map((from, i, all) =>
    take(batch, shuffled.subarray(from, all[i + 1])),
  );

  test('row order and batching change no byte', () => {
    expect(JSON.stringify(summarize(count(layout, ...parts)))).toBe(JSON.stringify(whole));
  });

  test('cloned shards merge to the same bytes', () => {
    const shards = parts.map((part) => structuredClone(count(layout, part)));
    expect(JSON.stringify(summarize(shards.reduceRight(mergeCounts)))).toBe(JSON.stringify(whole));
  });

  test('renaming the labels changes no score', () => {
    const truth = batch.truth.map((code) => classCount - 1 - code);
    const renamed = count(layout, { ...batch, truth, probabilities: batch.probabilities.toReversed() });
    const { perClass, confusion, abstentions, calibration, ...scores } = whole.overall;
    const expected = { ...scores, calibration: { ...calibration, perClass: undefined } };
    const { overall } = summarize(renamed);
    expectNear({ ...overall, calibration: { ...overall.calibration, perClass: undefined } }, expected, 1e-11);
    expect(overall.confusion.flat().reverse()).toEqual(confusion.flat());
  });
});

test.each([
  ['rows by cell', 2, 1_000_000, false],
  ['pooled rows', 100, 40_000, false],
  ['pooled users', 2, 40_000, true],
])('resampling %s gives the binomial interval of accuracy', (_, classCount, rows, hasUsers) => {
  const user = new Int32Array(rows).map((_, row) => row);
  const truth = user.map((row) => (row >> 1) % classCount);
  const miss = (row) => 1 + (Math.floor(row / 200) % (classCount - 1));
  const prediction = truth.map((code, row) => (row % 2 ? code : (code + miss(row)) % classCount));
  const layout = { classes: names(classCount), users: hasUsers ? names(rows) : undefined };
  const { overall } = summarize(count(layout, { truth, prediction, user: hasUsers ? user : undefined }), {
    users: false,
  });
  const margin = (1.96 * 0.5) / Math.sqrt(rows);
  expectNear(overall.intervals.accuracy, { low: 0.5 - margin, high: 0.5 + margin }, margin / 6);
});

test('counts with other classes or inputs do not merge', () => {
  const batch = { truth: Int32Array.of(0), prediction: Int32Array.of(0) };
  const counts = count({ classes: ['a'] }, batch);
  const confident = count({ classes: ['a'] }, { ...batch, confidence: Float32Array.of(1) });
  for (const shard of [count({ classes: ['b'] }, batch), confident]) {
    expect(refusal(() => mergeCounts(counts, shard)).code).toBe('incompatible_counts');
  }
});

test('an error in a later batch names the row of the whole table', () => {
  const batch = { truth: Int32Array.of(-1, 0), probabilities: [Float32Array.of(9, 2)], firstRow: 100 };
  expect(refusal(() => count({ classes: ['a'] }, batch)).place.rowId).toBe(101);
});

describe('periods', () => {
  /** Each user has two rows of each class, and gets `right` of the four right. */
  const period = (users, right) =>
    count(
      { classes: names(2), users: names(9) },
      ...users.map((user) => ({
        truth: Int32Array.of(0, 1, 0, 1),
        prediction: Int32Array.of(0, 1, 0, 1).map((code, row) => (row < right(user) ? code : -1)),
        user: new Int32Array(4).fill(user),
      })),
    );
  const reference = period([0, 1, 2, 3, 4, 5], (user) => (user % 2 ? 4 : 3));

  test('a change in who is active is no change', () => {
    const change = comparePeriods(
      period([1, 2, 3, 4, 5, 8], (user) => (user === 8 ? 0 : user % 2 ? 4 : 3)),
      reference,
    );
    expect(change).toMatchObject({
      sharedUsers: 5,
      difference: { macroF1: 0 },
      intervals: { macroF1: { low: 0, high: 0 } },
    });
  });

  test('users are resampled in pairs', () => {
    const { intervals } = comparePeriods(
      period([0, 1, 2, 3, 4, 5], (user) => (user % 2 ? 3 : 2)),
      reference,
    );
    expectNear(intervals.rejectRate, { low: 0.25, high: 0.25 }, 1e-12);
  });

  test('one shared user is compared by rows, and none not at all', () => {
    const change = comparePeriods(
      period([1], () => 0),
      reference,
    );
    expect(change).toMatchObject({ difference: { macroF1: -1 }, intervals: { unit: 'row' } });
    expect(
      comparePeriods(
        period([7], () => 4),
        reference,
      ),
    ).toBeNull();
  });
});

describe('matching rows to a snapshot', () => {
  const wanted = Uint8Array.of(0, 1, 1, 0, 1);

  test('rows of other partitions are ignored and counted', () => {
    const matcher = new RowMatcher(wanted);
    expect([...matcher.match([4, 0]), ...matcher.match([1, 3, 2])]).toEqual([4, -1, 1, -1, 2]);
    expect(matcher.finish()).toEqual({ ignored: 2 });
  });

  test('missing, repeated and unknown rows are reported together', () => {
    const matcher = new RowMatcher(wanted);
    matcher.match([1, 1, 5, 1.5]);
    expect(refusal(() => matcher.finish()).problem).toContain(
      '2 missing rows (row_id 2, 4); 1 repeated row (row_id 1); 2 unknown rows (row_id 1.5, 5)',
    );
  });
});
