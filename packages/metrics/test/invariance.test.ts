import { gather, seededRandom } from '@chronosplit/core/internal';
import {
  addBatch,
  createCounts,
  evaluate,
  hasInterval,
  METRICS,
  mergeCounts,
  summarize,
  valueIn,
} from '@chronosplit/metrics/internal';
import { describe, expect, test } from 'vitest';
import { expectNear, names, randomBatch, toRows } from './support';

const ROWS = 1500;
const inOrder = Int32Array.from({ length: ROWS }, (_, row) => row);
const shuffled = inOrder.map((row) => (row * 2377) % ROWS);
const CUTS = [0, 1, 700, 700, 1200];

/** Two models on the same rows. Without classes it is a regression, whose targets span many magnitudes. */
function makeData(classCount, unit, userCount) {
  const { truth, user, start, probabilities } = randomBatch(ROWS, classCount || 2, userCount);
  const random = seededRandom('invariance');
  const target = Float64Array.from(inOrder, () => 10 ** (9 * random() - 3));
  const predict = () => ({ quantity: target.map((value) => value * (0.5 + random())) });
  const blurred = probabilities.map((column) =>
    column.map((value, row) => (2 * value + column[shuffled[row]]) / 3),
  );
  return {
    layout: {
      ...(classCount ? { classes: names(classCount) } : { task: 'regression', centre: target[0] }),
      users: unit === 'user' ? names(userCount) : undefined,
      groupings: [{ column: 'site', groups: [{ value: 'east' }, { value: 'west' }] }],
      perUser: userCount < 100,
    },
    truths: {
      truth: classCount ? truth : target,
      user: unit === 'user' ? user : undefined,
      start: unit === 'day' ? start : undefined,
      unseen: Uint8Array.from(user, (code) => +(code % 3 === 0)),
      groups: [inOrder.map((row) => row % 2)],
    },
    models: classCount ? [{ probabilities }, { probabilities: blurred }] : [predict(), predict()],
  };
}

function take(batch, rows) {
  const pick = (column) => (Array.isArray(column) ? column.map(pick) : column && gather(column, rows));
  return Object.fromEntries(Object.entries(batch).map(([name, column]) => [name, pick(column)]));
}

function count(layout, ...batches) {
  const counts = createCounts(layout);
  for (const batch of batches) addBatch(counts, batch);
  return counts;
}

/** `countModel` gets each model's whole batch. */
function score({ layout, truths, models }, countModel = count) {
  const [counts, against] = models.map((model) => countModel(layout, { ...truths, ...model }));
  return summarize(counts, { against });
}

const parts = (batch) => CUTS.map((from, i) => take(batch, shuffled.subarray(from, CUTS[i + 1])));
const slicesOf = ({ overall, seen, unseen, slices }) => [overall, seen, unseen, ...slices];

describe.each(
  [2, 4, 0].flatMap((classCount) =>
    [
      { unit: 'user', userCount: 9 },
      { unit: 'user', userCount: 1500 },
      { unit: 'day', userCount: 9 },
      { unit: 'row', userCount: 9 },
    ].map((design) => ({ classCount, ...design })),
  ),
)('$classCount classes and $userCount users, by $unit', ({ classCount, unit, userCount }) => {
  const data = makeData(classCount, unit, userCount);
  const metrics = METRICS.filter(({ task }) => task === (classCount ? 'classification' : 'regression'));
  const whole = score(data);
  const expectSameScores = (other, withIntervals = true) => {
    for (const [index, slice] of slicesOf(whole).entries()) {
      for (const metric of metrics) {
        const [found, value] = [slicesOf(other)[index], valueIn(slice, metric)];
        const tolerance = 1e-10 * Math.max(1, Math.abs(value));
        expectNear(valueIn(found, metric), value, tolerance, metric.name);
        if (withIntervals && hasInterval(metric))
          expectNear(
            found.intervals[metric.name],
            slice.intervals[metric.name],
            100 * tolerance,
            metric.name,
          );
      }
    }
  };

  test('every metric has a value in its range, and an interval around it', () => {
    expect(whole.overall.intervals.unit).toBe(unit);
    expect(whole.overall.intervals.pooled).toBe(userCount > 1024 || undefined);
    for (const metric of metrics) {
      const value = valueIn(whole.overall, metric);
      const { low, high } = hasInterval(metric)
        ? whole.overall.intervals[metric.name]
        : { low: value, high: value };
      const rising = [metric.range[0], low, value, high, metric.range[1]];
      expect(value, metric.name).toBeTypeOf('number');
      expect(
        rising.toSorted((a, b) => a - b),
        metric.name,
      ).toEqual(rising);
    }
  });

  test('row order and batching change no byte', () => {
    const batched = score(data, (layout, batch) => count(layout, ...parts(batch)));
    expect(JSON.stringify(batched)).toBe(JSON.stringify(whole));
  });

  test.each(['reduce', 'reduceRight'])('shards merged with %s give the same bytes', (fold) => {
    const merged = score(data, (layout, batch) =>
      parts(batch)
        .map((part) => count(layout, part))
        [fold]((into, shard) => mergeCounts(into, shard)),
    );
    expect(JSON.stringify(merged)).toBe(JSON.stringify(whole));
  });

  test('a model differs from itself by nothing', () => {
    const { difference } = score({ ...data, models: [data.models[0], data.models[0]] });
    for (const slice of slicesOf(difference)) {
      for (const metric of metrics) {
        expect(valueIn(slice, metric), metric.name).toBe(0);
        if (hasInterval(metric))
          expect(slice.intervals[metric.name], metric.name).toEqual({ low: 0, high: 0 });
      }
    }
  });

  test('swapping two models mirrors their difference', () => {
    const { overall } = score({ ...data, models: data.models.toReversed() }).difference;
    for (const { name } of metrics.filter(hasInterval)) {
      const { low, high } = whole.difference.overall.intervals[name];
      expect(overall.intervals[name], name).toEqual({ low: 0 - high, high: 0 - low });
    }
  });

  test.runIf(unit === 'user')(
    'renaming users changes no score, nor an interval unless they are pooled',
    () => {
      const user = data.truths.user.map((code) => userCount - 1 - code);
      expectSameScores(score({ ...data, truths: { ...data.truths, user } }), userCount <= 64);
    },
  );

  test.runIf(classCount)('renaming classes changes no score or interval', () => {
    expectSameScores(
      score({
        layout: { ...data.layout, positive: '0' },
        truths: { ...data.truths, truth: data.truths.truth.map((code) => classCount - 1 - code) },
        models: [{ probabilities: data.models[0].probabilities.toReversed() }],
      }),
    );
  });

  test('every row twice changes no score, nor an interval unless rows are its units', () => {
    const doubled = score({ ...data, models: [data.models[0]] }, (layout, batch) =>
      count(layout, batch, batch),
    );
    expectSameScores(doubled, unit !== 'row');
  });
});

test.each([200, 9000])('a table of %i users gives the same bytes in any order', (userCount) => {
  const { truth, user, probabilities } = randomBatch(ROWS, 2, userCount);
  const rows = toRows({ label: [...truth], user_id: [...user], p_1: [...probabilities[1]] });
  expect(JSON.stringify(evaluate(rows.toReversed()))).toBe(JSON.stringify(evaluate(rows)));
});
