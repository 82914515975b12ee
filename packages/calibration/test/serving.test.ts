import { applyCalibrators, calibrate, parseCalibrators } from '@chronosplit/calibration/internal';
import { expect, test } from 'vitest';
import { plantedUser, withCode } from './windows';

const own = {
  user: '__proto__',
  uses: 'own',
  reason: 'better',
  evidence: { calibrationWindows: 100, calibrationErrors: 10, validationWindows: 40 },
  weight: 0.8,
  calibrator: { type: 'identity' },
};
const temperature = (value, weight = 1) => ({
  weight,
  calibrator: { type: 'temperature', temperature: value, floor: 1e-15 },
});
const file = {
  formatVersion: 1,
  method: 'temperature',
  classes: ['no', 'yes'],
  global: temperature(2),
  users: [own, { ...own, user: '7' }],
};
const calibrators = parseCalibrators(JSON.stringify(file));
const near = (...values) => values.map((value) => expect.closeTo(value, 12));
const isotonic = (...curves) => ({
  global: { weight: 1, calibrator: { type: 'isotonic', curves, smoothing: 0.1 } },
});

test.each(['stranger', 'constructor', '007', null])(
  'the unseen user %s gets the global calibrator',
  (user) => {
    expect(calibrators.applyRow(user, [0.9, 0.1])).toEqual(near(0.75, 0.25));
  },
);

test.each(['__proto__', 7, ' 7 '])('user %j gets their own, blended with the global one', (user) => {
  expect(calibrators.applyRow(user, [0.9, 0.1])).toEqual(near(0.87, 0.13));
});

test.each([[{ p_yes: 0.1, p_no: 0.9 }], [{ p_yes: 0.1 }]])('columns %j are matched by name', (scores) => {
  const rows = [7, 8, null].map((user_id) => ({ user_id, ...scores }));
  const { classes, probabilities } = applyCalibrators(calibrators, rows);
  expect(classes).toEqual(['no', 'yes']);
  expect([...probabilities[1]]).toEqual(near(0.13, 0.25, 0.25));
});

test("the global calibrator is blended with the model's probabilities", () => {
  const half = parseCalibrators({ ...file, global: temperature(0.5, 0.5) });
  expect(half.applyRow('u', [0.75, 0.25])).toEqual(near(0.825, 0.175));
});

test('curves that are all zero at a row give even odds', () => {
  const zero = { x: [0], y: [0] };
  expect(parseCalibrators({ ...file, ...isotonic(zero, zero) }).applyRow('u', [1, 0])).toEqual(
    near(0.5, 0.5),
  );
});

test('other classes, and rows that are no distribution, are refused', () => {
  const other = [{ user_id: 7, p_no: 0.5, p_maybe: 0.5 }];
  expect(() => applyCalibrators(calibrators, other)).toThrow(withCode('class_mismatch'));
  expect(() => calibrators.applyRow('u', [1])).toThrow(withCode('length_mismatch'));
  expect(() => calibrators.applyRow('u', [0.2, 0.3])).toThrow(withCode('invalid_probability_sum'));
  expect(() => calibrators.applyRow('u', [1, null])).toThrow(withCode('invalid_probability'));
});

test.each(['temperature', 'isotonic'])('%s calibrators survive a trip through JSON', (method) => {
  const fit = calibrate([...plantedUser('__proto__', 3), ...plantedUser('b', 0.4)], { method });
  expect(parseCalibrators(JSON.stringify(fit.calibrators)).toJSON()).toEqual(fit.calibrators.toJSON());
});

test('a newer format asks for an upgrade', () => {
  expect(() => parseCalibrators({ formatVersion: 2 })).toThrow(/format 2.*Upgrade/);
});

test.each([
  ['text that is not JSON', 'calibrators.json'],
  ['null', null],
  ['a temperature of 0', { ...file, global: temperature(0) }],
  ['a repeated user', { ...file, users: [own, own] }],
  ['too few curves', { ...file, ...isotonic({ x: [0], y: [1] }) }],
  ['a falling curve', { ...file, ...isotonic({ x: [0], y: [1] }, { x: [0, 1], y: [1, 0] }) }],
])('%s is refused', (_name, json) => {
  expect(() => parseCalibrators(json)).toThrow(withCode('invalid_calibrators'));
});
