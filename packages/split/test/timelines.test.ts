import { MemoryTable, mapColumns, toWindows, windowRequests } from '@chronosplit/core/internal';
import { expect, test } from 'vitest';
import { MIDNIGHT, minute, windowsOf } from '../../../test/support/windows';
import { splitWindows, summarizeTimelines } from '../src/internal';

function timelines(rows, options = {}) {
  const table = new MemoryTable(rows);
  const mapping = mapColumns(table.columnNames, options);
  const windows = toWindows(table.read(windowRequests(mapping)), mapping);
  return summarizeTimelines(
    windows,
    splitWindows(windows, { reason: windows.dropped, truth: windows.label }),
  );
}

const times = (count, value) => Array(count).fill(value);
const crowd = (count) => Array.from({ length: count }, (_, i) => windowsOf(`u${i}`, 3)).flat();

test('a timeline marks where the windows of each partition lie, and leaves gaps blank', () => {
  const rows = windowsOf('ann', 20, (i) => ({ bucket_start_ts: minute(i < 10 ? i : i + 20) }));
  expect(timelines(rows)).toEqual([
    {
      user: 'ann',
      seen: true,
      heldOut: false,
      count: 20,
      start: MIDNIGHT * 1000,
      end: (MIDNIGHT + 40 * 60_000) * 1000,
      steps: [...times(100, 1), ...times(200, 0), ...times(40, 1), ...times(30, 2), ...times(30, 4)],
    },
  ]);
});

test('a user with a single instant has one mark', () => {
  expect(timelines(windowsOf('ann', 1), { window: '0s' })[0].steps).toEqual([4, ...times(399, 0)]);
});

test('of many users, 40 are chosen from both cohorts, whatever the row order', () => {
  const chosen = timelines(crowd(500));
  expect(chosen.map(({ seen }) => seen)).toEqual([...times(32, true), ...times(8, false)]);
  expect(timelines(crowd(500).reverse())).toEqual(chosen);
});

test('up to 40 users are all shown', () => {
  expect(new Set(timelines(crowd(40)).map(({ user }) => user)).size).toBe(40);
});

test('invalid rows, and users who have only those, are left out', () => {
  const invalid = ['ann', 'bob', null].flatMap((user) =>
    windowsOf(user, 1, () => ({ bucket_start_ts: null })),
  );
  const found = timelines([...windowsOf('ann', 5), ...invalid], { dropInvalid: true });
  expect(found.map(({ user, count }) => [user, count])).toEqual([['ann', 5]]);
});
