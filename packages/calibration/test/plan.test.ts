import { fitCalibrators, planCalibration } from '@chronosplit/calibration/internal';
import { encodeText } from '@chronosplit/core/internal';
import { expect, test } from 'vitest';
import { HOUR, withCode } from './windows';

/** One user with `count` training windows, then a validation, a test and an excluded one. */
function windows(count, { hour = (i) => i, label = (i) => 'abc'[i % 3], user = (_i) => 'u' } = {}) {
  const rows = [...Array(count + 3).keys()];
  return {
    user: encodeText(rows.map(user)),
    truth: encodeText(rows.map(label)),
    start: Float64Array.from(rows, (i) => hour(i) * HOUR * 1000),
    split: Uint8Array.from(rows, (i) => Math.max(0, i - count + 1)),
  };
}
const shortfall = (...args) => planCalibration(windows(...args)).users[0].shortfall;

test('the rows to score are the earliest half of training, and validation', () => {
  expect([...planCalibration(windows(201)).rows]).toEqual([...Array(100).keys(), 201]);
});

test('windows that start at the cut all stay out of the calibration set', () => {
  const plan = planCalibration(windows(200, { hour: (i) => Math.floor(i / 3) }));
  expect([...plan.rows]).toEqual([...Array(99).keys(), 200]);
});

test('a user needs 200 training windows', () => {
  expect([shortfall(199), shortfall(200)]).toEqual(['too_few_windows', null]);
  expect([...planCalibration(windows(199)).rows]).toEqual([199]);
});

test('a user needs three UTC dates, not 72 hours', () => {
  expect(shortfall(200, { hour: (i) => i * 0.24 })).toBe('too_few_days');
  expect(shortfall(200, { hour: (i) => 23 + i * 0.13 })).toBe(null);
});

test('a user needs three classes, or two when the whole training set has two', () => {
  expect(shortfall(200, { label: (i) => (i < 200 ? 'ab'[i % 2] : 'c') })).toBe(null);
  expect(shortfall(200, { label: () => 'a' })).toBe('too_few_classes');
  const another = { label: (i) => (i ? 'ab'[i % 2] : 'c'), user: (i) => (i ? 'u' : 'v') };
  expect(shortfall(201, another)).toBe('too_few_classes');
});

test('a training window without a label is refused', () => {
  expect(() => shortfall(9, { label: (i) => (i === 4 ? null : 'a') })).toThrow(/row_id 4.*lacks/);
});

test('a fit refuses scores for more rows than the plan has', () => {
  const scores = { classes: ['a', 'b'], probabilities: [0, 1].map(() => new Float64Array(203).fill(0.5)) };
  expect(() => fitCalibrators(planCalibration(windows(200)), scores)).toThrow(withCode('length_mismatch'));
});
