import { toArrow } from '@chronosplit/core/arrow';
import { temporalSplit, toRows } from '@chronosplit/temporal/internal';
import { tableFromJSON } from 'apache-arrow';
import { expect, test } from 'vitest';
import { minute, windowsOf } from '../../../test/support/windows';

const labelled = (labels) => windowsOf('u', labels.length, (i) => ({ label: labels[i] }));
const times = (count, label) => Array.from({ length: count }, (_, i) => label(i));
const BLOCKS = [{ start_ts: minute(0), end_ts: minute(9), label: 1.5 }];

test.each([
  ['regression', 'a fraction in the last row', [...times(300, (i) => i % 3), 0.5]],
  ['regression', 'text with a mark', ['1.5', 'NA', '2', null]],
  ['classification', 'many whole numbers', times(300, (i) => i)],
  ['classification', 'whole numbers with a point', ['1.0', '2.0', '1.0']],
  ['classification', 'a word in the last row', [...times(300, (i) => (i % 3) / 2), 'other']],
])('the task is %s with %s, in either order', (task, _, labels) => {
  const rows = labelled(labels);
  expect([temporalSplit(rows).task, temporalSplit(rows.toReversed()).task]).toEqual([task, task]);
});

test.each([
  [21, undefined, true],
  [21, 'classification', false],
  [20, undefined, false],
])('%i different whole numbers with the task %s: warned of is %s', (count, task, isWarned) => {
  const { warnings } = temporalSplit(labelled(times(300, (i) => i % count)), { task });
  expect(warnings.some(({ code }) => code === 'numbers_as_classes')).toBe(isWarned);
});

test('a regression has numbers for labels, no classes and no weights', () => {
  const split = temporalSplit(labelled([0.5, null, 1.5, 4, 2, 3, 3, 7, -1, 6, 2.25]));
  expect(split).toMatchObject({
    counts: { train: 7, validation: 1, test: 2, excluded: 1 },
    classes: [],
    imbalance: { method: null, weights: null },
  });
  expect(toRows(split.assignments).slice(0, 2)).toMatchObject([
    { label: 0.5 },
    { label: null, reason: 'unlabeled' },
  ]);
  expect(toArrow(split.assignments).getChild('label').nullCount).toBe(1);
  const { edges, partitions } = split.targetDistribution;
  expect(edges).toEqual(times(17, (i) => i / 2 - 1));
  expect(partitions.train).toEqual({
    min: 0.5,
    max: 7,
    mean: 3,
    counts: [0, 0, 0, 1, 0, 1, 1, 0, 2, 0, 1, 0, 0, 0, 0, 1],
  });
  expect(partitions.test).toMatchObject({ min: 2.25, max: 6, mean: 4.125 });
});

test.each([
  [[0.5, 0.5, 0.5]],
  [[0, 0, 0]],
  [[1e308, 1e308, -1e308]],
  [[5e-324, 5e-324, 0]],
  [[1e15, 1e15, 1e15 + 1]],
])('the labels %j have a distribution', (labels) => {
  const { train, validation } = temporalSplit(labelled(labels), { task: 'regression' }).targetDistribution
    .partitions;
  expect([train.mean, train.counts.reduce((a, b) => a + b), validation]).toEqual([labels[0], 2, null]);
});

test('the digest of a regression is as documented', () => {
  // From a Python implementation of the steps in docs/snapshots.md.
  expect(temporalSplit(labelled([0.1, -0, null, 2.5])).assignmentDigest).toBe(
    'b695ab5b62a99cee5f20c13779f243d18b070674fffc9c2ae98fd2ced1538fe7',
  );
});

test.each(['?', Number.POSITIVE_INFINITY])('the regression label %s is invalid', (label) => {
  const rows = labelled([1.5, 2.5, label, 3.5]);
  expect(() => temporalSplit(rows, { task: 'regression' })).toThrow(
    expect.objectContaining({
      code: 'invalid_label',
      place: expect.objectContaining({ rowId: 2, column: 'label' }),
    }),
  );
  expect(temporalSplit(rows, { task: 'regression', dropInvalid: true }).exclusions.invalid.total).toBe(1);
});

test('without a label every valid row has a truth, and a column called label is no feature', () => {
  const rows = windowsOf('u', 21, (i) => ({ label: [null, 'Mixed/Unknown', ['a']][i % 3], x: 1 }));
  const split = temporalSplit(rows, { task: 'none', since: minute(1) });
  expect(split).toMatchObject({
    counts: { train: 14, validation: 3, test: 3, excluded: 1 },
    features: ['x'],
    classes: [],
  });
  expect(new Set(toRows(split.assignments).map(({ label }) => label))).toEqual(new Set([null]));
});

test('an extension keeps the task', () => {
  const { history } = temporalSplit(labelled([1, 2, 3]));
  expect(temporalSplit(labelled([1, 2, 3, 3.5]), { extend: history }).task).toBe('classification');
});

test.each([
  [times(2500, (i) => i), {}, /`task: "regression"`/],
  [[...times(30, (i) => i + 0.5), '?'], {}, /"\?" is not a plain number/],
  [[1.5, 2.5], { imbalance: 'balanced-sampling' }, /Balanced sampling needs classes/],
  [[1.5, 2.5], { rejectLabel: '-1' }, /`rejectLabel` names a class/],
  [['a', 'b'], { task: 'none', label: 'label' }, /`ignore`/],
  [['a', 'b'], { blocks: BLOCKS }, /blocks can give only classes/],
  [['a', 'b'], { blocks: BLOCKS, task: 'regression' }, /`blocks` gives each window a class/],
  [['a', 'b'], { blocks: [{ ...BLOCKS[0], label: ['a'] }] }, /lists or structs/],
  [['a', ['a', 'b']], {}, /lists or structs/],
  [[{ x: 1 }, { x: 2 }], { task: 'regression' }, /lists or structs/],
])('refusal %#', (labels, options, message) => {
  expect(() => temporalSplit(labelled(labels), options)).toThrow(message);
});

test('an Arrow column of structs is refused', () => {
  expect(() => temporalSplit(tableFromJSON(labelled([{ x: 1 }, { x: 2 }])))).toThrow(/lists or structs/);
});
