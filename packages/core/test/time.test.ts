import { formatDuration, formatTime, MemoryTable, parseDuration } from '@chronosplit/core/internal';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';

function readColumn(cells, options = {}) {
  const table = new MemoryTable(cells.map((t) => ({ t })));
  return table.withErrorLocation(() => table.read({ t: { as: 'time', column: 't', ...options } }).t);
}
const read = (cells, options = {}) =>
  Array.from(readColumn(cells, options).micros, (micros) =>
    Number.isNaN(micros) ? null : formatTime(micros),
  );

describe('spellings of a time', () => {
  test.each([
    '2026-01-31T14:05:00Z',
    '2026-01-31 14:05',
    ' 2026/01/31 14:05:00.000 ',
    '2026.1.31 14:05',
    '2026-01-31T16:05:00+02:00',
    '2026-01-31 08:35:00 -0530',
    '2026-01-31 14:05:00+00',
    '2026-01-31 14:05:00 UTC',
    '20260131T140500Z',
    '1/31/2026 2:05:00 PM',
    '1/31/2026, 2:05\u202fpm',
    '31.01.2026 14:05',
    '31-Jan-2026 14:05',
    'January 31, 2026 2:05 PM',
    'Sat, 31 Jan 2026 14:05:00 GMT',
    '1769868300',
    '1769868300.0',
    1769868300,
    1769868300000,
    1769868300000000,
    1769868300000000000n,
    new Date('2026-01-31T14:05:00Z'),
  ])('%s', (cell) => expect(read([cell])).toEqual(['2026-01-31T14:05:00Z']));

  test('12 AM is midnight, 12 PM is noon, and a date alone is midnight', () => {
    expect(read(['4/13/2016 12:00:00 AM', '4/13/2016 12:00:00 PM', '2016-04-13'])).toEqual([
      '2016-04-13T00:00:00Z',
      '2016-04-13T12:00:00Z',
      '2016-04-13T00:00:00Z',
    ]);
  });

  test('digits below the microsecond are cut, not rounded', () => {
    const cells = ['2026-01-31T14:05:00.123456999Z', '1769868300.123456999', '1769868300123456999'];
    expect(cells.flatMap((cell) => read([cell]))).toEqual(Array(3).fill('2026-01-31T14:05:00.123456Z'));
  });

  test.each([
    '',
    'soon',
    '2026-02-30',
    '2025-02-29',
    '2026-01-31 25:00',
    '2026-01-31 13:00 PM',
    '2026-01-31 14:05 EST',
    '2026-01-31 14:05:00Z and more',
    '1/31/26',
    '0001-01-01',
    '9999-12-31',
    '1.76987E+12',
    '20260131',
    20260131,
    202601311200,
    42,
    null,
  ])('%s is unreadable, and never a time in 1970', (cell) => expect(read([cell])).toEqual([null]));

  test("any ISO time agrees with JavaScript's own reading", async () => {
    const dates = fc.date({ min: new Date('1700-01-01'), max: new Date('2250-01-01'), noInvalidDate: true });
    await fc.assert(
      fc.property(dates, (date) => readColumn([date.toISOString()]).micros[0] === date.getTime() * 1000),
      { seed: 1, numRuns: 2000 },
    );
  });

  test('no text crashes the parsers of times and durations', async () => {
    const pieces = [
      '2026',
      '01',
      '31',
      '7',
      '-',
      '/',
      '.',
      ':',
      ' ',
      'T',
      'Z',
      '+',
      'pm',
      'Jan',
      'mon',
      'm',
      'é',
      '%',
    ];
    const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 14 }).map((parts) => parts.join(''));
    await fc.assert(
      fc.property(texts, (text) => {
        // Bare digits may be refused as ambiguous, which is no crash.
        const [micros] = readColumn([text], {
          timeFormat: /^\s*[\d.]+\s*$/.test(text) ? 'epoch-s' : 'day-first',
        }).micros;
        return [micros, parseDuration(text)].every(
          (value) => Number.isNaN(value) || Number.isSafeInteger(value),
        );
      }),
      { seed: 2, numRuns: 20_000 },
    );
  });
});

describe('day first or month first', () => {
  test('is settled by any other date in the column, before or after', () => {
    expect(read(['04/12/2016', '13/12/2016'])[0]).toBe('2016-12-04T00:00:00Z');
    expect(read(['04/13/2016', '04/12/2016'])[1]).toBe('2016-04-12T00:00:00Z');
  });

  test('is an error that names timeFormat when nothing settles it, or when dates disagree', () => {
    expect(() => read(['2016-01-01', '04/12/2016'])).toThrow(/row_id 1.*"04\/12\/2016".*`timeFormat: /);
    expect(() => read(['13/04/2016', '04/13/2016'])).toThrow(/both day-first and month-first/);
  });

  test.each([
    ['04/12/2016', 'day-first', '2016-12-04T00:00:00Z'],
    ['04/12/2016', 'month-first', '2016-04-12T00:00:00Z'],
    ['4/12/16 1:30 pm +01:00', '%d/%m/%y %I:%M %p %z', '2016-12-04T12:30:00Z'],
    [20260131, '%Y%m%d', '2026-01-31T00:00:00Z'],
    [2024366140500, '%Y%j%H%M%S', '2024-12-31T14:05:00Z'],
    [2026366140500, '%Y%j%H%M%S', null],
    [60, 'epoch-s', '1970-01-01T00:01:00Z'],
  ])('%s with the format %s', (cell, timeFormat, expected) => {
    expect(read([cell], { timeFormat })).toEqual([expected]);
  });

  test('digits with a day of the year are not taken for epoch milliseconds', () => {
    expect(() => read([2026031140500, 2026032090000])).toThrow(/"%Y%j%H%M%S"/);
  });

  test('a pattern that cannot work is refused', () => {
    expect(() => read(['x'], { timeFormat: 'YYYY-MM-DD' })).toThrow(/has no year/);
    expect(() => read(['x'], { timeFormat: '%Y %Q' })).toThrow(/unknown part %Q/);
  });
});

describe('time zones', () => {
  const timezone = 'America/New_York';

  test('only a time with no zone is read in the given one', () => {
    const cells = ['2026-03-08 01:59', '2026-03-08 03:00', '2026-03-08 03:00Z', 1772938800];
    expect(read(cells, { timezone })).toEqual([
      '2026-03-08T06:59:00Z',
      '2026-03-08T07:00:00Z',
      '2026-03-08T03:00:00Z',
      '2026-03-08T03:00:00Z',
    ]);
  });

  test('a repeated or skipped time takes the earlier offset, with a warning', () => {
    const cells = ['2026-11-01 01:30', '2026-03-08 02:30', '2026-11-01 02:00'];
    expect(read(cells, { timezone })).toEqual([
      '2026-11-01T05:30:00Z',
      '2026-03-08T07:30:00Z',
      '2026-11-01T07:00:00Z',
    ]);
    expect(readColumn(cells, { timezone }).warnings).toMatchObject([
      { code: 'ambiguous_local_time', details: { count: 2 } },
    ]);
  });

  test('an unknown zone is refused', () => {
    expect(() => read(['2026-01-01'], { timezone: 'Mars/Olympus' })).toThrow(/not a time zone/);
  });
});

test('durations have many spellings and one canonical form', () => {
  expect(
    ['180s', '3m', '0.05h', '2m60s', '3 min'].map((text) => formatDuration(parseDuration(text))),
  ).toEqual(Array(5).fill('3m'));
  expect(['60', '-1s', '1 month', '5M', ''].map(parseDuration)).toEqual(Array(5).fill(Number.NaN));
});
