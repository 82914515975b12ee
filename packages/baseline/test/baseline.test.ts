import { baseline, fitBaseline, predictBaseline } from '@chronosplit/baseline/internal';
import { encodeText, seededRandom } from '@chronosplit/core/internal';
import { tableFromJSON } from 'apache-arrow';
import { expect, test } from 'vitest';
import { binNumbers } from '../src/bins';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const lastClass = (...args) => [...baseline(...args).probabilities.at(-1)];
const near = (...values) => values.map((value) => expect.closeTo(value, 9));
const quarter = (extra) => times(400, (i) => ({ label: i % 4 ? 'a' : 'b', ...extra(i) }));

/** The chance of `b` is `x`. */
function noisy(count, copies = 1) {
  const random = seededRandom('noisy');
  return times(count, () => {
    const x = random();
    return { label: random() < x ? 'b' : 'a', ...Object.fromEntries(times(copies, (i) => [`x${i}`, x])) };
  });
}

test.each([1, 20])('probabilities follow the true ones with %i copies of a feature', (copies) => {
  const probes = [0.2, 0.5, 0.8];
  const input = probes.map((x) => Object.fromEntries(times(copies, (i) => [`x${i}`, x])));
  expect(lastClass(noisy(30_000, copies), input)).toEqual(probes.map((x) => expect.closeTo(x, 1)));
});

test('features that are noise leave it near the class shares', () => {
  const random = seededRandom('noise');
  const noise = () => Object.fromEntries(times(50, (i) => [`x${i}`, random()]));
  for (const p of lastClass(quarter(noise), times(20, noise))) expect(Math.abs(p - 0.25)).toBeLessThan(0.15);
});

test.each([
  ['no features', () => ({})],
  ['a constant', () => ({ x: 3 })],
  ['an empty column', () => ({ x: null })],
  ['only infinities', (i) => ({ x: i % 3 ? Infinity : -Infinity })],
  ['ids', (i) => ({ x: `id${i}` })],
])('with %s it predicts the class shares', (_name, extra) => {
  expect(lastClass(quarter(extra), [extra(0), extra(999)])).toEqual(near(0.25, 0.25));
});

test.each([
  ['a category', '__proto__', 'other'],
  ['a missing number', null, 5],
  ['a missing category', null, 'other'],
  ['a rare low value', 0, 1],
  ['a rare high value', 1, 0],
  ['extreme numbers', Number.MAX_VALUE, -Number.MAX_VALUE],
  ['a boolean', true, false],
])('it learns from %s, and is never certain', (_name, rare, common) => {
  const train = times(5000, (i) => (i % 100 ? { label: 'a', x: common } : { label: 'b', x: rare }));
  const [hit, miss] = lastClass(train, [{ x: rare }, { x: common }]);
  expect(hit).toBeGreaterThan(0.9);
  expect(hit).toBeLessThan(0.99);
  expect(miss).toBeLessThan(0.01);
});

test('categories are matched by text, and an unseen one gives the class shares', () => {
  const train = quarter((i) => ({ x: i % 4 ? 'red' : 'teal' }));
  const [unseen, teal] = lastClass(train, [{ x: 'teal!' }, { x: 'teal' }]);
  expect(unseen).toBeCloseTo(0.25, 9);
  expect(teal).toBeGreaterThan(0.9);
});

test('numbers written as text, with NA among them, are numbers', () => {
  const rows = noisy(500).with(0, { label: 'a', x0: null });
  const text = rows.map((row) => ({ ...row, x0: String(row.x0 ?? 'NA') }));
  expect(baseline(text, text)).toEqual(baseline(rows, rows));
});

test('class weights move the odds, for any label', () => {
  const train = times(4, (i) => ({ label: i ? '__proto__' : 'constructor' }));
  expect(lastClass(train, [{}], { classWeights: JSON.parse('{"__proto__":3}') })).toEqual(near(0.1));
});

test('one class, even of one row, has probability 1', () => {
  expect(lastClass([{ label: 'a', x: 1 }], [{ x: 2 }])).toEqual([1]);
});

test('the classes are those in training, numbers by value', () => {
  const truth = { codes: Int32Array.of(0, 2), values: ['10', '5', '9'] };
  expect(fitBaseline([], truth).classes).toEqual(['9', '10']);
});

test('a second fit, from an Arrow table, gives the same numbers', () => {
  const rows = noisy(12_000);
  expect(baseline(tableFromJSON(rows), rows)).toEqual(baseline(rows, rows));
});

test('the label is never a feature, even under a glob', () => {
  const train = quarter(() => ({ level: 1 }));
  expect(lastClass(train, [train[0]], { features: ['l*'] })).toEqual(near(0.25));
});

const model = fitBaseline([Float64Array.of(1, 2)], encodeText(['a', 'b']));
test.each([
  ['empty_training_set', () => fitBaseline([], encodeText([]))],
  ['missing_label', () => baseline([{ label: 'a' }, { label: '' }], [])],
  ['invalid_class_weight', () => baseline([{ label: 'a' }], [], { classWeights: { a: -1 } })],
  ['missing_column', () => baseline([{ label: 'a', x: 1 }], [{ y: 1 }])],
  ['feature_mismatch', () => predictBaseline(model, [], 1)],
  ['feature_mismatch', () => predictBaseline(model, [encodeText(['1'])], 1)],
  ['feature_mismatch', () => predictBaseline(model, [Float64Array.of(1)], 2)],
])('bad input is refused as %s', (code, run) => {
  expect(run).toThrow(expect.objectContaining({ code }));
});

test('positions give what a copy of those rows gives, and must lie within the features', () => {
  const long = Float64Array.from({ length: 600 }, (_, row) =>
    row % 50 ? 10 ** ((row * 7) % 23) : Number.NaN,
  );
  const kind = {
    codes: Int32Array.from(long, (_, row) => (row < 300 ? row % 3 : 3)),
    values: ['a', 'b', 'c', 'd'],
  };
  const rows = Uint32Array.from({ length: 200 }, (_, at) => 299 - at);
  const copies = [
    Float64Array.from(rows, (row) => long[row]),
    { ...kind, codes: Int32Array.from(rows, (row) => kind.codes[row]) },
  ];
  const truth = { codes: Int32Array.from(rows, (row) => +(long[row] > 1e9)), values: ['low', 'high'] };
  const model = fitBaseline([long, kind], truth, {}, rows);
  expect(model).toEqual(fitBaseline(copies, truth));
  expect(predictBaseline(model, [long, kind], rows)).toEqual(predictBaseline(model, copies, 200));
  expect(() => predictBaseline(model, [long, kind], Uint32Array.of(600))).toThrow('600 rows instead of 601');
  expect(() => fitBaseline([long, kind], truth, {}, rows.subarray(1))).toThrow('199 rows and 200 labels');
});

test.each([[[]], [[0]], [[-1, 0, 1e-300, 2e-300, 5]], [[-1.7e308, 1, 1.7e308]], [[5e-324, 1e-323]]])(
  'a number is in the bin after the edges below it, for the edges %j',
  (edges) => {
    const near = edges.flatMap((edge) => [edge, edge * 0.999, edge * 1.001]);
    const values = Float64Array.of(...near, -0, 3, -Number.MAX_VALUE, Number.MAX_VALUE);
    const bins = new Uint16Array(values.length);
    binNumbers(Float64Array.from(edges), values, Uint32Array.from(values.keys()), bins);
    expect([...bins]).toEqual([...values].map((value) => 2 + edges.filter((edge) => edge < value).length));
  },
);
