import { calibrate } from '@chronosplit/calibration/internal';
import { describe, expect, test } from 'vitest';
import { macroF1Gain } from '../src/gains';
import { fitSharedIsotonic } from '../src/isotonic';
import { at, plantedUser, withCode } from './windows';

/** Windows that repeat a pattern of `[p_yes, how many are yes, how many are no]`. */
function windows(user, pattern, { split = 'validation', times = 1, from = 0 } = {}) {
  const once = pattern.flatMap(([p_yes, yes, no]) =>
    [...Array(yes).fill('yes'), ...Array(no).fill('no')].map((label) => ({ label, p_yes, p_no: 1 - p_yes })),
  );
  return Array(times)
    .fill(once)
    .flat()
    .map((row, i) => ({ ...row, user_id: user, split, timestamp: at(from + i) }));
}
const alike = (count, pattern) => Array.from({ length: count }, (_, i) => windows(`u${i}`, pattern)).flat();
const globalOf = (rows, method) => calibrate(rows, { method }).calibrators.toJSON().global;
const yes = ({ calibrators }, user, p) => calibrators.applyRow(user, [1 - p, p])[1];

describe('the global temperature', () => {
  // n equal gains g have the weight (n g)² / ((n g)² + n g²) = n / (n + 1).
  test.each([2, 4, 12])('that softens alike for %i users has the weight n / (n + 1)', (n) => {
    expect(globalOf(alike(n, [[0.9, 75, 25]]))).toMatchObject({
      weight: expect.closeTo(n / (n + 1), 9),
      calibrator: { temperature: expect.closeTo(2, 5) },
    });
  });

  test('that softens for one user and harms the others has a tenth of the weight', () => {
    const fit = calibrate([...alike(3, [[0.9, 90, 10]]), ...windows('odd', [[0.9, 30, 70]])]);
    // Together they are right 75% of the time.
    expect(yes(fit, 'new', 0.9)).toBeCloseTo(0.1 * 0.75 + 0.9 * 0.9, 6);
  });

  test('that sharpens needs ten users in validation', () => {
    const [nine, ten] = [9, 10].map((n) => calibrate(alike(n, [[0.75, 90, 10]])));
    expect(yes(nine, 'new', 0.75)).toBe(0.75);
    expect(nine.warnings.find(({ code }) => code === 'global_calibrator_unused').message).toMatch(
      /10 users.* are 9/,
    );
    expect(yes(ten, 'new', 0.75)).toBeCloseTo((10 * 0.9 + 0.75) / 11, 6);
  });

  test('does not count users who only train', () => {
    const rows = [...alike(9, [[0.75, 90, 10]]), ...windows('other', [[0.75, 9, 1]], { split: 'train' })];
    expect(globalOf(rows).weight).toBe(0);
  });
});

test.each(['temperature', 'isotonic'])(
  'a global %s that only helps the user it came from is dropped',
  (method) => {
    const fair = [...'abcdefghij'].flatMap((user) => plantedUser(user, 1, 100));
    const { calibrators, warnings } = calibrate([...plantedUser('shy', 0.25, 6000), ...fair], { method });
    expect(calibrators.applyRow('stranger', [0.7, 0.2, 0.1])).toEqual([0.7, 0.2, 0.1]);
    expect(warnings).toEqual([withCode('global_calibrator_unused')]);
    expect(calibrators.choiceFor('shy').uses).toBe('own');
  },
);

describe('isotonic regression', () => {
  const isotonic = (rows) => calibrate(rows, { method: 'isotonic' });
  // As from class weights: most `yes` windows are found, but only 40% of the alarms are right.
  // A curve for each class takes every alarm under 0.5, and macro F1 from 0.73 to 0.47.
  const RARE = [
    [0.9, 8, 12],
    [0.3, 2, 78],
  ];
  // The model is wrong whenever it says 0.6.
  const BIASED = [
    [0.9, 9, 1],
    [0.6, 1, 9],
  ];
  const trained = (user, early, late, times) => [
    ...windows(user, early, { split: 'train', times: 4 * times }),
    ...windows(user, late, { times, from: 100_000 }),
  ];

  test('keeps the predictions of a rare class, and still lowers their confidence', () => {
    const fit = isotonic(alike(12, RARE));
    // The shared curve pools all scores of 0.7 and 0.9, of which 86 in 100 are right, and 14 in 100 of the rest.
    expect(yes(fit, 'new', 0.9)).toBeCloseTo((12 * (0.86 * (1200 / 1202) + 1 / 1202) + 0.9) / 13, 9);
    expect(yes(fit, 'new', 0.3)).toBeLessThan(0.2);
  });

  test("keeps them under a user's own calibrator too", () => {
    const fit = isotonic([
      ...trained('u', RARE, RARE, 10),
      ...alike(3, [
        [0.9, 9, 1],
        [0.3, 3, 7],
      ]),
    ]);
    expect(fit.calibrators.choiceFor('u').uses).toBe('own');
    expect(yes(fit, 'u', 0.9)).toBeGreaterThan(0.5);
  });

  test('changes predictions where that raises macro F1 for every user', () => {
    const fit = isotonic(alike(12, BIASED));
    expect(yes(fit, 'new', 0.6)).toBeLessThan(0.2);
    expect(yes(fit, 'new', 0.9)).toBeGreaterThan(0.85);
  });

  test('changes them for the one user with a steady gain', () => {
    const fit = isotonic([
      ...trained('u', BIASED, BIASED, 20),
      ...alike(5, [
        [0.9, 90, 10],
        [0.6, 60, 40],
      ]),
    ]);
    expect([yes(fit, 'u', 0.6) < 0.5, yes(fit, 'new', 0.6) < 0.5]).toEqual([true, false]);
  });

  test('does not change them for a gain that comes from one stretch of time', () => {
    const late = [
      [0.6, 0, 20],
      [0.9, 170, 20],
      [0.1, 20, 170],
    ];
    expect(
      yes(
        isotonic(
          trained(
            'u',
            [
              [0.6, 0, 20],
              [0.9, 18, 2],
              [0.1, 2, 18],
            ],
            late,
            1,
          ).map((row, i) => ({ ...row, timestamp: at(i) })),
        ),
        'u',
        0.6,
      ),
    ).toBeGreaterThan(0.5);
  });

  test('refuses a user a calibrator that lowers their log loss and their macro F1', () => {
    const own = trained(
      'u',
      [
        [0.9, 9, 1],
        [0.6, 6, 4],
      ],
      [
        [0.9, 9, 1],
        [0.6, 4, 6],
      ],
      20,
    );
    const { reason, evidence } = isotonic([
      ...own,
      ...alike(12, [
        [0.9, 900, 100],
        [0.6, 10, 990],
      ]),
    ]).calibrators.choiceFor('u');
    expect([reason, evidence.ownLogLoss < evidence.globalLogLoss]).toEqual(['not_better', true]);
  });

  test('a shared curve pools the scores of all classes', () => {
    const probabilities = Float64Array.of(0.8, 0.2, 0.8, 0.2, 0.2, 0.8, 0.8, 0.2);
    const curve = { x: [0.2, 0.8], y: [0.25, 0.75] };
    expect(fitSharedIsotonic({ classCount: 2, probabilities, truth: Int32Array.of(0, 0, 1, 1) })).toEqual({
      curves: [curve, curve],
      smoothing: 1 / 3,
    });
  });

  test('the gain in macro F1 has a jackknife interval', () => {
    const predicting = (...classes) => ({
      classCount: 2,
      truth: Int32Array.of(0, 1, 0, 1, 0, 1),
      probabilities: Float64Array.from(classes.flatMap((k) => [1 - k, k])),
    });
    const trial = {
      fitted: predicting(0, 1, 0, 1, 0, 1),
      fallback: predicting(0, 0, 0, 1, 0, 1),
      units: [2, 2, 2],
    };
    // The fallback scores (6/7 + 4/5) / 2; 1 without the first unit, and (4/5 + 2/3) / 2 without another.
    const error = Math.sqrt((2 / 3) * ((6 / 35) ** 2 + 2 * (4 / 15 - 6 / 35) ** 2));
    expect(macroF1Gain(trial, 0.9)).toEqual({
      gain: expect.closeTo(6 / 35, 12),
      low: expect.closeTo(6 / 35 - 4.302653 * error, 5),
    });
    expect(macroF1Gain(trial, 0.4).gain).toBe(0);
  });
});
