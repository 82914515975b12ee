import { benchmarkSplit, readTarget, splitBenchmarkColumns } from '@chronosplit/benchmark/internal';
import { encodeText } from '@chronosplit/core/internal';
import { describe, expect, test } from 'vitest';
import { failure, numbered } from './tables';

const split = (target, options?) => benchmarkSplit(numbered(target.length), target, options);
const rows = ({ train, test }) => [[...train], [...test]];
const codes = ({ summary }) => summary.warnings.map(({ code }) => code);
const labels = ({ summary }) => summary.classDistribution.map(({ label }) => label);
const upTo = (count) => [...Array(count).keys()];
const times = (count, cells) => upTo(count).flatMap(() => cells);
// The row lists in this file are scikit-learn's.
const TEN_SHUFFLED = [
  [5, 0, 7, 2, 9, 4, 3, 6],
  [8, 1],
];

describe('stratifying', () => {
  test('reports the counts, the ratios and the training class distribution', () => {
    const result = split([...'aaaaabbbbb']);
    expect(rows(result)).toEqual([
      [8, 4, 1, 0, 6, 5, 7, 2],
      [3, 9],
    ]);
    expect(result.summary).toEqual({
      task: 'classification',
      seed: 42,
      stratified: true,
      counts: { total: 10, train: 8, test: 2, excluded: 0 },
      ratios: { train: 0.8, test: 0.2 },
      classDistribution: [
        { label: 'a', train: 4, test: 1, trainShare: 0.5 },
        { label: 'b', train: 4, test: 1, trainShare: 0.5 },
      ],
      classesAbsentFromTest: [],
      duplicateTestCount: 0,
      warnings: [],
    });
  });

  test('a one-row class warns and shuffles', () => {
    const result = split([...'aaaabbbbcb']);
    expect(rows(result)).toEqual(TEN_SHUFFLED);
    expect(result.summary.stratified).toBe(false);
    expect(codes(result)).toEqual(['single_row_class', 'class_absent_from_test', 'class_absent_from_train']);
    expect(result.summary.warnings[0].message).toContain('1 class has only one row: "c"');
  });

  test('three classes of two rows, where scikit-learn raises, warn and shuffle', () => {
    const result = split([...'aabbcc']);
    expect(rows(result)).toEqual([
      [5, 2, 4, 3],
      [0, 1],
    ]);
    expect(result.summary.stratified).toBe(false);
    expect(codes(result)[0]).toBe('too_many_classes');
    expect(result.summary.warnings[0].message).toContain('a test set of 2 rows cannot hold 3 classes');
  });

  test('a two-row class that misses the test set is reported', () => {
    const result = split([...'aaaaaaaabb']);
    expect(rows(result)).toEqual([
      [2, 8, 1, 7, 4, 9, 0, 5],
      [3, 6],
    ]);
    expect(result.summary).toMatchObject({ stratified: true, classesAbsentFromTest: ['b'] });
    expect(codes(result)).toEqual(['class_absent_from_test']);
  });

  test('regression never stratifies', () => {
    const result = split(times(5, [1, 2]), { task: 'regression' });
    expect(rows(result)).toEqual(TEN_SHUFFLED);
    expect(result.summary).toMatchObject({ stratified: false, classDistribution: null, warnings: [] });
  });

  test('a dictionary value that no row holds is not a class, and the column is left as it was', () => {
    const target = { values: ['10', '2', 'unused'], codes: Int32Array.from(times(5, [0, 1])) };
    const { summary } = splitBenchmarkColumns({ target, columnNames: [] });
    expect(labels({ summary })).toEqual(['2', '10']);
    expect(summary).toMatchObject({ stratified: true, duplicateTestCount: null });
    expect([...target.codes]).toEqual(times(5, [0, 1]));
  });
});

describe('the task', () => {
  test.each([
    ['text', 'classification', upTo(30).map((i) => `c${i}`)],
    ['booleans', 'classification', [true, false]],
    ['20 whole numbers', 'classification', upTo(20)],
    ['20 whole numbers in two spellings', 'classification', upTo(20).flatMap((i) => [`${i}`, `${i}.0`])],
    ['a late fraction', 'regression', [...upTo(30), 0.5]],
    ['fractions as text', 'regression', ['1', '2.5']],
  ])('for %s is %s', (_, task, target) => {
    expect(split(target).summary.task).toBe(task);
  });

  test.each([[upTo(21)], [upTo(21).map(String)]])('must be given for 21 whole numbers', (target) => {
    expect(failure(() => split(target)).code).toBe('ambiguous_task');
    expect(split(target, { task: 'classification' }).summary.classDistribution).toHaveLength(21);
  });

  test('must be given for measurements with a stray mark or decimal commas', () => {
    const stray = [...upTo(30).map((i) => `${i}.5`), '?'];
    expect(failure(() => split(stray))).toMatchObject({ code: 'ambiguous_task', place: { rowId: 30 } });
    expect(split(stray, { task: 'regression', dropInvalid: true }).summary.counts.excluded).toBe(1);
    expect(failure(() => split(upTo(30).map((i) => `${i},5`))).code).toBe('ambiguous_task');
  });
});

describe('targets written as text', () => {
  test.each([
    [['1', '1.0', '2.0'], ['1', '2.0'], 'merged_classes'],
    [['True', 'true', 'false'], ['false', 'True'], 'merged_classes'],
    [['7', '007'], ['007', '7'], 'equal_valued_classes'],
    [['NA', 'EU'], ['EU', 'NA'], 'missing_mark_as_class'],
  ])('%j are the classes %j, with the warning %s', (cells, classes, warning) => {
    const result = split(times(10, cells));
    expect(labels(result)).toEqual(classes);
    expect(codes(result)).toEqual([warning]);
  });

  test('readTarget gives each row its class or its number', () => {
    const column = encodeText(['10', '2.0', '2']);
    expect(readTarget(column).classes).toEqual({ values: ['2', '10'], codes: Int32Array.of(1, 0, 0) });
    expect(readTarget(column, { task: 'regression' }).numbers).toEqual(Float64Array.of(10, 2, 2));
  });
});

describe('a missing target', () => {
  test.each([
    [['a', 'b', null], null],
    [['a', 'b', ' '], null],
    [[1, 2, Number.NaN], null],
    [[0.5, 1, Number.POSITIVE_INFINITY], 'Infinity'],
    [['0.5', '1', 'NA'], 'NA'],
    [['0', '1', 'nan'], 'nan'],
    [['True', 'False', 'None'], 'None'],
  ])('in %j names its row', (target, value) => {
    expect(failure(() => split(target))).toMatchObject({
      code: 'missing_target',
      place: { rowId: 2, value },
    });
  });

  test.each([0.5, 'a'])('is left out by dropInvalid, and other rows keep their numbers (%s)', (cell) => {
    const result = split([null, ...times(9, [cell]), cell + cell], { dropInvalid: true });
    expect(rows(result)).toEqual([
      [6, 1, 8, 3, 10, 5, 4, 7],
      [9, 2],
    ]);
    expect(result.summary.counts).toEqual({ total: 11, train: 8, test: 2, excluded: 1 });
    expect(result.summary.ratios).toEqual({ train: 0.8, test: 0.2 });
    expect(codes(result)[0]).toBe('dropped_rows');
  });

  test.each([[[]], [['a']], [[0.5, null]], [[null, null]]])('%j leaves too few rows', (target) => {
    expect(failure(() => split(target, { dropInvalid: true })).code).toBe('too_few_rows');
  });
});

describe('options', () => {
  test.each(['seed', 'random_state', 'testSize', 'train-size', 'shuffle', 'stratify', 'test'])(
    '%s is refused with the reason',
    (name) => {
      const error = failure(() => split([...'ab'], { [name]: 42 }));
      expect(error.code).toBe('fixed_split');
      expect(error.message).toContain('every model is scored on the same rows');
    },
  );

  test.each([{ task: 'ranking' }, { dropinvalid: true }, null, 0.3])('%j is not valid', (options) => {
    expect(failure(() => split([...'ab'], options)).code).toBe('invalid_options');
  });
});
