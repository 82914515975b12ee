import { evaluate, flatSummary } from '@chronosplit/metrics/internal';
import { expect, test } from 'vitest';
import { names, refusal, toRows } from './support';

const ROWS = toRows({
  label: [...'aabbaabb'],
  prediction: [...'aabaabbb'],
  device: ['watch', 'watch', 'v1.2', 'v1.2', null, null, 'watch', 'watch'],
  city: [...'xxxxyyyy'],
});
const gate = (text, rows = ROWS, more = {}) =>
  evaluate(rows, { by: ['device', 'city'], gates: [text], ...more }).gates[0];

test('slices are in order of column and value, with the rows that have no value last', () => {
  const { slices } = evaluate(ROWS, { by: ['device', 'city'] });
  expect(slices.map(({ column, value, count, accuracy }) => [column, value, count, accuracy])).toEqual([
    ['city', 'x', 4, 0.75],
    ['city', 'y', 4, 0.75],
    ['device', 'v1.2', 2, 0.5],
    ['device', 'watch', 4, 1],
    ['device', null, 2, 0.5],
  ]);
});

test("a number of many values is cut as pandas' qcut does", () => {
  const rows = names(41).map((_, age) => ({ label: 'a', prediction: 'a', age }));
  expect(evaluate(rows, { by: ['age'] }).slices).toMatchObject([
    { value: '[0, 10]', count: 11 },
    { value: '(10, 20]', count: 10, low: 10, high: 20 },
    { value: '(20, 30]', count: 10 },
    { value: '(30, 40]', count: 10 },
  ]);
});

test('a column of ids is refused', () => {
  const rows = names(1001).map((id) => ({ label: 'a', prediction: 'a', id: `id${id}` }));
  expect(refusal(() => evaluate(rows, { by: ['id'] })).code).toBe('too_many_values');
});

test.each([
  ['slices.device.watch.accuracy>=0.9', 1, true],
  ['slices.device.v1.2.accuracy>=0.9', 0.5, false],
  ['slices.city.worst.accuracy>=0.7', 0.75, true],
  ['slices.worst.accuracy>=0.7', 0.5, false],
  ['slices.worst.rocAuc>=0', null, false],
  ['afterTraining.accuracy>=0', null, false],
])('the gate %s', (text, value, passed) => {
  expect(gate(text)).toEqual({ gate: text, value, passed });
});

test('the worst error is the highest, and the worst bias the furthest from 0', () => {
  const rows = toRows({ label: [1.5, 1.5], prediction: [2.5, -0.5], device: ['a', 'b'], city: ['x', 'x'] });
  expect(gate('slices.worst.mae<1.5', rows)).toMatchObject({ value: 2, passed: false });
  expect(gate('slices.worst.bias>-1', rows)).toMatchObject({ value: -2, passed: false });
});

test.each(['slices.device.phone.accuracy>0', 'overall.mae<1'])('the gate %s is refused', (text) => {
  expect(refusal(() => gate(text)).code).toBe('invalid_gate');
});

test('the summary has numbers only, under the paths that gates take', () => {
  const summary = flatSummary(evaluate(ROWS, { by: ['city'] }));
  expect(summary).toMatchObject({
    'overall.count': 8,
    'overall.accuracy': 0.75,
    'slices.city.x.accuracy': 0.75,
  });
  expect(summary).not.toHaveProperty(['overall.rocAuc']);
  const gates = Object.entries(summary).map(([path, value]) => `${path}==${value}`);
  expect(evaluate(ROWS, { by: ['city'], gates }).gates.filter(({ passed }) => !passed)).toEqual([]);
});
