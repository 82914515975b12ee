import { benchmarkSplit, looksLikeTimes, splitBenchmarkColumns } from '@chronosplit/benchmark/internal';
import {
  Bool,
  Field,
  Float64,
  Int32,
  Int64,
  LargeUtf8,
  List,
  Table,
  TimestampMillisecond,
  tableFromArrays,
  Utf8,
  vectorFromArray,
} from 'apache-arrow';
import { describe, expect, test } from 'vitest';
import { failure, numbered } from './tables';

// Ten fractions are split into the test rows 8 and 1, and the rest.
const HALVES = Array(10).fill(0.5);

describe('input', () => {
  const y = [2, 2, 2, 2, 2, 10, 10, 10, 10, 10];

  test.each([
    ['a column name', 'y'],
    ['an array', y],
    ['a typed array', Uint8Array.from(y)],
    ['a float vector', vectorFromArray(y)],
    ['a 64-bit vector', vectorFromArray(y.map((cell) => 2n ** 60n + BigInt(cell)))],
    ['a dictionary vector', vectorFromArray(y.map(String))],
    ['a boolean vector', vectorFromArray(y.map((cell) => cell > 2))],
  ])('the target may be %s', (_, target) => {
    expect([...benchmarkSplit(tableFromArrays({ y }), target).test]).toEqual([3, 9]);
  });

  test.each([
    ['plain rows', 'invalid_table', [{ y: 1 }, { y: 2 }], 'y'],
    ['no table', 'invalid_table', null, 'y'],
    ['an unknown column', 'missing_column', numbered(2), 'y'],
    ['a short target', 'length_mismatch', numbered(3), [1, 2]],
    ['no target', 'invalid_target', numbered(2), undefined],
    ['a set', 'invalid_target', numbered(2), new Set([1, 2])],
    ['a table as target', 'invalid_target', numbered(2), numbered(2)],
    ['nested arrays', 'invalid_target', numbered(2), [[1], [2]]],
    ['a vector of dates', 'invalid_target', numbered(2), vectorFromArray([new Date(0), new Date(1)])],
  ])('%s gets the error %s', (_, code, features, target) => {
    expect(failure(() => benchmarkSplit(features, target)).code).toBe(code);
  });

  test('a null in the target column names its row and column', () => {
    const { message } = failure(() => benchmarkSplit(tableFromArrays({ y: [0.5, null, 2] }), 'y'));
    expect(message).toMatch(/^row_id 1, column "y", empty cell: 1 row has no finite number as target/);
  });
});

describe('test rows that duplicate a training row', () => {
  const list = new List(new Field('item', new Int32()));

  test.each([
    [new Utf8(), 'ab', 'abc'],
    [new Utf8(), null, ''],
    [new LargeUtf8(), 'ab', 'ba'],
    [undefined, 'a', 'b'],
    [new Int32(), null, 0],
    [new Int64(), 2n ** 60n, 2n ** 60n + 1n],
    [new Float64(), Number.NaN, 0],
    [new Bool(), true, false],
    [new TimestampMillisecond(), 5, 6],
    [list, [1, 2], [2, 1]],
  ])('are found in a sliced, batched column of %s', (type, common, odd) => {
    const part = (cells) => new Table({ x: vectorFromArray(cells, type) });
    const table = part([odd, common, odd, common])
      .slice(1)
      .concat(part(Array(7).fill(common)));
    expect([...benchmarkSplit(table, HALVES).duplicateTestRows]).toEqual([8]);
  });

  test('must match in the target too, and in a training row', () => {
    const table = tableFromArrays({ x: Array(10).fill(1) });
    expect(benchmarkSplit(table, HALVES).summary.duplicateTestCount).toBe(2);
    expect(benchmarkSplit(table, HALVES.with(1, 9).with(8, 9)).summary.duplicateTestCount).toBe(0);
  });

  test.each([
    ['ids', (key) => key, Int32Array],
    ['hashes that differ only in their high bits', (key) => BigInt(key) << 32n, BigUint64Array],
  ])("are found from a caller's %s", (_, toKey, Keys) => {
    const ids = Array.from({ length: 5000 }, (_, row) => row % 3500);
    const columns = { target: new Float64Array(5000).fill(0.5), columnNames: [] };
    const result = splitBenchmarkColumns({ ...columns, rowKeys: Keys.from(ids, toKey) });
    const trained = new Set([...result.train].map((row) => ids[row]));
    expect(result.duplicateTestRows).toEqual(result.test.filter((row) => trained.has(ids[row])));
    expect(result.summary.warnings).toMatchObject([{ code: 'duplicate_rows' }]);
    expect(failure(() => splitBenchmarkColumns({ ...columns, rowKeys: new Keys(3) })).code).toBe(
      'length_mismatch',
    );
  });
});

describe('time', () => {
  const dates = HALVES.map((_, day) => new Date(Date.UTC(2026, 0, day + 1)));

  test('windowed data is refused, unless its rows are declared independent', () => {
    const table = tableFromArrays({ 'User ID': HALVES, bucket_start_ts: dates });
    const error = failure(() => benchmarkSplit(table, HALVES));
    expect(error).toMatchObject({ code: 'windowed_data', fix: expect.stringContaining('`split`') });
    expect(benchmarkSplit(table, HALVES, { independentRows: true }).test).toHaveLength(2);
    const columns = { target: Float64Array.from(HALVES), columnNames: ['user_id', 'bucket_start_ts'] };
    expect(failure(() => splitBenchmarkColumns(columns)).code).toBe('windowed_data');
  });

  test('any other date or time column gets a warning', () => {
    const table = tableFromArrays({
      user_id: HALVES,
      typed: dates,
      text: dates.map((date) => date.toJSON()),
      timestamp: dates.map(Number),
    });
    expect(benchmarkSplit(table, HALVES).summary.warnings).toMatchObject([
      { code: 'time_column', details: { columns: ['typed', 'text', 'timestamp'] } },
    ]);
  });

  test.each([
    ['a', ['2026-01-31', null, 'NA', ''], true],
    ['a', ['31/01/2026 10:00', '01/31/2026', 'unknown'], true],
    ['a', ['4/12/16'], true],
    ['a', ['09:30:00'], true],
    ['a', ['2026-01'], true],
    ['createdAt', ['1767225600'], true],
    ['date', ['20260131'], true],
    ['phone', ['1767225600'], false],
    ['response_time', ['12.5', '300'], false],
    ['version', ['1.2.10'], false],
    ['date', ['May', 'red', '2026-01-31'], false],
    ['date', [null], false],
  ])('a column %j holding %j is times: %s', (name, sample, expected) => {
    expect(looksLikeTimes(name, sample)).toBe(expected);
  });
});
