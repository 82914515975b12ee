import { DAY, HOUR, toRows } from '@chronosplit/core/internal';
import { temporalSplit } from '@chronosplit/temporal/internal';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { foldOptions, foldSettings, foldTable, planFolds, timelineOf, trainingRows } from '../src/internal';
import { at, drift, range, saying } from './support';

const sorted = (rows) => [...rows].sort((a, b) => a - b);

function plan(rows, options = {}, splitOptions = {}) {
  const split = temporalSplit(rows, splitOptions);
  return planFolds(timelineOf(split), foldSettings(foldOptions.parse(options), split.policy.gap));
}
const members = (made) => made.folds.map((fold) => [sorted(trainingRows(made, fold)), sorted(fold.rows)]);

test('no fold trains on a window that ends after its T or on a held-out user, and none omits a window', async () => {
  const window = fc.record({
    user: fc.nat(6),
    hour: fc.nat(4 * 30).map((n) => 6 * n),
    hours: fc.constantFrom(0, 1, 6, 24, 200),
    kind: fc.constantFrom('fine', 'fine', 'fine', 'rejected', 'unlabeled'),
  });
  const hours = (...values) => fc.constantFrom(...values);
  const settings = fc.record({
    step: hours(24, 60, 168),
    horizon: hours(12, 24, 168, 200),
    lookback: hours(undefined, 30, 168, 250),
    gap: hours(0, 6, 24),
  });
  await fc.assert(
    fc.property(
      fc.array(window, { maxLength: 80, size: 'max' }),
      settings,
      (drawn, { step, horizon, lookback, gap }) => {
        const anchors = [0, 100, 700].map((hour) => ({ user: 0, hour, hours: 1, kind: 'fine' }));
        const windows = [...anchors, ...drawn];
        const rows = windows.map(({ user, hour, hours, kind }) => ({
          ...at(hour / 24, { user_id: `u${user}`, label: kind === 'unlabeled' ? null : 'a' }),
          bucket_end_ts: at((hour + hours) / 24).timestamp,
        }));
        const timeline = {
          user: { codes: Int32Array.from(windows, ({ user }) => user), values: range(7).map((n) => `u${n}`) },
          truth: { codes: Int32Array.from(rows, ({ label }) => (label ? 0 : -1)), values: ['a'] },
          start: Float64Array.from(rows, (row) => 1000 * row.timestamp),
          end: Float64Array.from(rows, (row) => 1000 * row.bucket_end_ts),
          duration: 0,
          eligible: Uint8Array.from(windows, ({ kind }) => +(kind === 'fine')),
          heldOutUsers: ['u3', 'nobody'],
        };
        const options = {
          step: `${step}h`,
          horizon: `${horizon}h`,
          gap: `${gap}h`,
          lookback: lookback && `${lookback}h`,
        };
        const made = planFolds(timeline, foldSettings(foldOptions.parse(options)));
        const table = toRows(foldTable(made));
        const where = (keep) => range(windows.length).filter((row) => keep(windows[row], table[row]));
        for (const fold of made.folds) {
          const T = 14 * 24 + fold.index * step;
          const train = where(
            (w) =>
              w.kind === 'fine' &&
              w.user !== 3 &&
              w.hour < T &&
              w.hour + w.hours + gap <= T &&
              w.hour >= T - (lookback ?? T),
          );
          const evaluated = where((w) => w.kind !== 'unlabeled' && w.hour >= T && w.hour < T + horizon);
          const seen = new Set(train.map((row) => windows[row].user));
          expect(sorted(trainingRows(made, fold))).toEqual(train);
          expect(fold.trainCount).toBe(train.length);
          expect(sorted(fold.rows)).toEqual(evaluated);
          expect([...fold.unseen]).toEqual([...fold.rows].map((row) => +!seen.has(windows[row].user)));
          expect(where((_, r) => r.train_from <= fold.index && fold.index < r.train_until)).toEqual(train);
          expect(where((_, r) => r.evaluate_from <= fold.index && fold.index < r.evaluate_until)).toEqual(
            evaluated,
          );
        }
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test('a window at T is evaluated, not trained on, and one at T + 7 days belongs to the next fold', () => {
  expect(members(plan([at(0.5), at(13.9), at(14), at(20.9), at(21)]))).toEqual([
    [
      [0, 1],
      [2, 3],
    ],
    [[0, 1, 2, 3], [4]],
  ]);
});

test("a window that ends at T trains, unless the split's gap forbids it", () => {
  const rows = [at(0), at(13), at(13.5), at(14)];
  expect(members(plan(rows, {}, { window: '1d' }))).toEqual([[[0, 1], [3]]]);
  expect(members(plan(rows, {}, { window: '1d', gap: '1s' }))).toEqual([[[0], [3]]]);
});

test('folds are views of one ordering', () => {
  const made = plan(
    range(40).map((days) => at(days)),
    { step: '2d' },
  );
  expect(new Set(made.folds.map((fold) => fold.rows.buffer)).size).toBe(1);
  expect(new Set(made.folds.map((fold) => trainingRows(made, fold).buffer)).size).toBe(1);
});

test('windows that the split purged or left before the test period train and are evaluated', () => {
  const rows = [...range(20).map((days) => at(days)), at(15.5, { user_id: 'late' }), at(21)];
  const options = { strategy: 'global-time', gap: '2d' };
  const reasons = toRows(temporalSplit(rows, options).assignments).map(({ reason }) => reason);
  expect(reasons).toEqual(expect.arrayContaining(['purged', 'before_test_period']));
  const { folds } = plan(rows, { gap: '0' }, options);
  expect(folds.map((fold) => [fold.trainCount, fold.rows.length])).toEqual([
    [14, 7],
    [21, 1],
  ]);
});

test('an empty week is listed, and a last fold of one window is partial and is scored', async () => {
  const rows = [at(0), at(1), at(15), at(29)];
  const { folds, reference, warnings } = await drift(rows, {
    model: saying(rows, () => ({ prediction: 'a' })),
  });
  expect(folds.map((f) => [f.start, f.evaluationCount, f.partial, f.metrics?.overall.macroF1])).toEqual([
    ['2026-03-15T00:00:00Z', 1, false, 1],
    ['2026-03-22T00:00:00Z', 0, false, undefined],
    ['2026-03-29T00:00:00Z', 1, true, 1],
  ]);
  expect(reference).toBeNull();
  expect(warnings.map(({ code }) => code)).toEqual(['no_reference', 'untested']);
});

test('a fold is full once the data reach its last day', () => {
  expect([19.99, 20].map((last) => plan([at(0), at(1), at(last)]).folds[0].partial)).toEqual([true, false]);
});

test('a daylight-saving weekend moves no boundary', () => {
  // Berlin's clocks go forward on 29 March 2026, so 02:00 on 5 April is midnight in UTC.
  const times = ['03-08 12:00', '03-09 12:00', '03-29 00:59', '03-29 01:00', '04-05 01:59', '04-05 02:00'];
  const rows = times.map((time) => at(0, { timestamp: `2026-${time}:00` }));
  const { folds } = plan(rows, {}, { timezone: 'Europe/Berlin' });
  expect(folds.map((fold) => [fold.start % DAY, (fold.end - fold.start) / HOUR, [...fold.rows]])).toEqual([
    [0, 168, [2]],
    [0, 168, [3, 4]],
    [0, 168, [5]],
  ]);
});

test('ten days of data is an error that says what to do', () => {
  expect(() => plan(range(10).map((days) => at(days)))).toThrow(
    'The windows run from 2026-03-01T00:00:00Z to 2026-03-10T00:00:00Z, so nothing is left to evaluate after 14d of history. Use more data, or give a shorter `history`.',
  );
});

test('a stray early window is a warning, and one from 1970 is refused with its time', async () => {
  const { warnings } = await drift([at(-300), at(0), at(1)]);
  expect(warnings[0]).toMatchObject({
    code: 'mostly_empty_folds',
    message: expect.stringContaining('2025-05-05'),
  });
  expect(() => plan([at(0, { timestamp: new Date(0) }), at(0), at(1)])).toThrow(
    /from 1970-01-01T00:00:00Z .* 2,929 folds; the limit is 1,000/,
  );
});

test.each([
  [{ step: '0' }, 'invalid_options'],
  [{ step: '1h' }, 'conflicting_options'],
  [{ lookback: '1d', gap: '1d' }, 'conflicting_options'],
])('%o is refused', async (options, code) => {
  await expect(drift([at(0), at(20)], options)).rejects.toMatchObject({ code });
});

test('months are calendar months, and start after at least the history', () => {
  const rows = range(130).map((days) => at(days));
  const dates = (options) =>
    plan(rows, options).folds.map((fold) => [
      new Date(fold.start / 1000).toISOString().slice(5, 10),
      fold.rows.length,
    ]);
  expect(dates({ step: '1mo', horizon: '1mo' })).toEqual([
    ['04-01', 30],
    ['05-01', 31],
    ['06-01', 30],
    ['07-01', 8],
  ]);
  expect(dates({ history: '2mo', step: '1mo', horizon: '2mo' })).toEqual([
    ['05-01', 61],
    ['06-01', 38],
    ['07-01', 8],
  ]);
  // From 31 March to 30 April.
  expect(dates({ history: '30d', step: '200d', horizon: '1mo' })).toEqual([['03-31', 30]]);
});
