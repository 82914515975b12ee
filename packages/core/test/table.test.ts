import { takeRows } from '@chronosplit/core/arrow';
import {
  findColumn,
  MemoryTable,
  mapColumns,
  orderClasses,
  suspiciousClasses,
  textAt,
} from '@chronosplit/core/internal';
import {
  makeData,
  makeVector,
  Table,
  TimestampNanosecond,
  tableFromArrays,
  tableFromJSON,
} from 'apache-arrow';
import { describe, expect, test } from 'vitest';

function texts(data) {
  const { x } = new MemoryTable(data).read({ x: { as: 'text', column: 'x' } });
  return Array.from(x.codes, (_, row) => textAt(x, row));
}
const rowsOf = (cells) => cells.map((x) => ({ x }));

describe('text', () => {
  test('is trimmed and composed but never retyped', () => {
    expect(texts(rowsOf(['007', '7', ' NA ', 'e\u0301', '__proto__', '', ' ', null]))).toEqual([
      '007',
      '7',
      'NA',
      'é',
      '__proto__',
      null,
      null,
      null,
    ]);
  });

  test('of a typed number is its digits, and of a boolean its word', () => {
    expect(texts(rowsOf([7.0, 7n, 7.5, true, 1e21]))).toEqual([
      '7',
      '7',
      '7.5',
      'true',
      '1000000000000000000000',
    ]);
  });

  test('is the same from Arrow batches with dictionaries of their own, and from a slice', () => {
    const table = tableFromJSON(rowsOf(['b', 'a', null])).concat(tableFromJSON(rowsOf(['a ', 'c'])));
    expect(texts(table)).toEqual(['b', 'a', null, 'a', 'c']);
    expect(texts(table.slice(1, 4))).toEqual(['a', null, 'a']);
  });

  test('classes go by value when all are numbers, else by code point', () => {
    expect(orderClasses(['10', '2', '-1.5'])).toEqual(['-1.5', '2', '10']);
    expect(orderClasses(['10', '2', 'B', 'a', '😀', '\uff21'])).toEqual([
      '10',
      '2',
      'B',
      'a',
      '\uff21',
      '😀',
    ]);
  });
});

test('Arrow nanoseconds are cut exactly when read, and kept when rows are taken', () => {
  const data = BigInt64Array.of(1769868300123456999n, 5n);
  const table = new Table({
    t: makeVector(makeData({ type: new TimestampNanosecond('UTC'), length: 2, data })),
  });
  expect(new MemoryTable(table).read({ t: { as: 'time', column: 't' } }).t.micros[0]).toBe(1769868300123456);
  expect([...takeRows(table, [1, 0]).getChild('t').data[0].values]).toEqual([5n, 1769868300123456999n]);
});

test('takeRows copies rows of any type in the order asked', () => {
  const table = tableFromArrays({ n: Int32Array.of(1, 2, 3), s: ['a', null, 'c'], b: [true, false, true] });
  expect(
    takeRows(table, [2, 1])
      .toArray()
      .map((row) => row.toJSON()),
  ).toEqual([
    { n: 3, s: 'c', b: true },
    { n: 2, s: null, b: false },
  ]);
});

describe('columns', () => {
  const columns = ['Unnamed: 0', 'User ID', 'Timestamp', 'Label', 'hr', 'acc_x', 'acc_y'];

  test('are matched ignoring case, spaces and _, and the rest are features', () => {
    expect(mapColumns(columns, {})).toMatchObject({
      user: 'User ID',
      time: 'Timestamp',
      window: '0s',
      features: ['hr', 'acc_x', 'acc_y'],
    });
    expect(mapColumns(['user_id', 'timestamp', 'bucket_start_ts', 'label'], {})).toMatchObject({
      time: 'bucket_start_ts',
      window: '1m',
    });
  });

  test('a glob never makes the label a feature, and naming it is refused', () => {
    expect(mapColumns(columns, { features: ['*'], ignore: ['acc_?'] }).features).toEqual(['hr']);
    expect(() => mapColumns(columns, { features: ['label'] })).toThrow(/cannot be a feature/);
  });

  test('a missing one lists those found and the likeliest', () => {
    expect(() => mapColumns(['subject', 'timestamp', 'label'], {})).toThrow(
      /"subject", "timestamp", "label".*`user`; the likeliest is "subject"/,
    );
    expect(() => mapColumns(columns, { ignore: ['ac_x'] })).toThrow(/likeliest is "acc_x"/);
  });

  test('two loose matches are ambiguous unless one is exact', () => {
    expect(findColumn(['Label', 'label'], 'label')).toBe('label');
    expect(() => findColumn(['Label', 'LABEL'], 'label')).toThrow(/could be any/);
  });
});

test('a 32-bit float reads as the number that was written', () => {
  const table = new MemoryTable(tableFromArrays({ x: Float32Array.of(0.1, 7) }));
  expect(table.read({ x: { as: 'text', column: 'x' } }).x.values).toEqual(['0.1', '7']);
  expect(table.readRows(['x'], [0])).toEqual([['0.1']]);
});

test.each(['SIT', 'sit.', 'ｓｉｔ'])('the label %s beside sit gets a warning', (label) => {
  expect(suspiciousClasses(['sit', label, 'walk'])).toMatchObject([{ details: { labels: ['sit', label] } }]);
});
