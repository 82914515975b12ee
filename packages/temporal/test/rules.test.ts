import { toArrow } from '@chronosplit/core/arrow';
import { temporalSplit, toRows } from '@chronosplit/temporal/internal';
import { describe, expect, test } from 'vitest';
import { minute, windowsOf } from '../../../test/support/windows';

const sizes = ({ counts }) => [counts.train, counts.validation, counts.test];
const codes = ({ warnings }) => warnings.map(({ code }) => code);
/** A letter per row: Train, Validation, tEst or eXcluded. */
const letters = (result) =>
  toRows(result.assignments)
    .map(({ split }) => ({ train: 'T', validation: 'V', test: 'E', excluded: 'X' })[split])
    .join('');
const reasons = (result) => toRows(result.assignments).map(({ reason }) => reason);
const at = (user, minutes) =>
  windowsOf(user, minutes.length, (i) => ({ bucket_start_ts: minute(minutes[i]) }));

describe('per-user cuts', () => {
  test.each([
    [2, [1, 0, 1]],
    [3, [2, 0, 1]],
    [7, [4, 1, 2]],
    [20, [14, 3, 3]],
    [90, [63, 13, 14]],
    [100, [70, 15, 15]],
  ])('%i windows give %j, in either row order', (count, expected) => {
    expect(sizes(temporalSplit(windowsOf('u', count)))).toEqual(expected);
    expect(sizes(temporalSplit(windowsOf('u', count).reverse()))).toEqual(expected);
  });

  test('equal timestamps at a cut stay together, with a warning when that moves the shares', () => {
    const result = temporalSplit(at('u', [0, 1, 2, 3, 4, 5, 5, 5, 6, 7]));
    expect(letters(result)).toBe('TTTTTVVVEE');
    expect(codes(result)).toContain('shares_off_target');
  });

  test('a user with one window, or one instant, is unseen and does not abort the run', () => {
    const result = temporalSplit([...windowsOf('u', 3), ...at('once', [0]), ...at('tied', [1, 1])]);
    expect(letters(result)).toBe('TTEEEE');
    expect(toRows(result.assignments).map(({ unseen }) => unseen)).toEqual([
      false,
      false,
      false,
      true,
      true,
      true,
    ]);
  });

  test('two-day windows that reach past a cut are purged', () => {
    const result = temporalSplit(
      windowsOf('u', 20, (day) => ({ bucket_start_ts: minute(day * 1440) })),
      { window: '2d' },
    );
    expect(letters(result)).toBe('TTTTTTTTTTTTTXVVXEEE');
    expect(result.exclusions.purged).toEqual({ total: 2, excluded: 2, validation: 0, test: 0 });
  });

  test('a gap purges before each cut', () => {
    expect(letters(temporalSplit(windowsOf('u', 20), { gap: '2m' }))).toBe('TTTTTTTTTTTTXXVXXEEE');
  });

  test('a daylight-saving change moves nothing', () => {
    // Berlin's clocks jump from 02:00 to 03:00, just at the first cut.
    const clock = (i) => (i < 14 ? `01:${46 + i}` : `03:0${i - 14}`);
    const rows = windowsOf('u', 20, (i) => ({ bucket_start_ts: `2026-03-29 ${clock(i)}` }));
    const local = temporalSplit(rows, { timezone: 'Europe/Berlin', gap: '1m' });
    const utc = temporalSplit(
      windowsOf('u', 20, (i) => ({ bucket_start_ts: new Date(Date.UTC(2026, 2, 29, 0, 46 + i)) })),
      { gap: '1m' },
    );
    expect(letters(local)).toBe('TTTTTTTTTTTTTXVVXEEE');
    expect(local.assignmentDigest).toBe(utc.assignmentDigest);
  });

  test('a window with a truth and a reason never trains, but is scored unless the scope is all', () => {
    const rows = windowsOf('u', 23, (i) => ({ rejected: [0, 16, 22].includes(i) }));
    expect(letters(temporalSplit(rows))).toBe('XTTTTTTTTTTTTTTVVVVEEEE');
    expect(letters(temporalSplit(rows, { exclusion: { scope: 'all' } }))).toBe('XTTTTTTTTTTTTTTVXVVEEEX');
  });
});

describe('what per-user cuts cannot prevent', () => {
  const rows = [
    ...windowsOf('early', 10),
    ...at('late', [10, 11, 12, 13, 14, 15, 16, 17, 18, 19]),
    ...at('held', [0, 17]),
  ];

  test('is reported', () => {
    expect(temporalSplit(rows, { holdout: ['held'] }).crossUserOverlap).toBe(0.5);
  });

  test('global-time removes the overlap, and tests unseen users only from the second cut', () => {
    const result = temporalSplit(rows, { holdout: ['held'], strategy: 'global-time' });
    expect(letters(result)).toBe('TTTTTTTTTTTTTTVVVEEEXE');
    expect(reasons(result)[20]).toBe('before_test_period');
    expect(result.crossUserOverlap).toBe(0);
    expect(codes(temporalSplit(rows.slice(0, -1), { holdout: ['held'], strategy: 'global-time' }))).toContain(
      'held_out_without_test',
    );
  });

  test('session boundaries move a cut back, again and again while sessions interleave', () => {
    const sessions = windowsOf('u', 20, (i) => ({ session_id: 'aaaaaaaabbcbccccdddd'[i] }));
    expect(temporalSplit(sessions).straddlingSessions).toBe(2);
    const result = temporalSplit(sessions, { boundary: 'session' });
    expect(letters(result)).toBe('TTTTTTTTVVVVVVVVEEEE');
    expect(result).toMatchObject({ straddlingSessions: 0, policy: { version: '1.0-sessions' } });
  });

  test('the two cannot be combined, and session boundaries need sessions', () => {
    expect(() => temporalSplit(rows, { strategy: 'global-time', boundary: 'session' })).toThrow(
      /cannot be combined/,
    );
    expect(() => temporalSplit(rows, { boundary: 'session' })).toThrow(/needs sessions/);
  });
});

describe('bad rows', () => {
  const rows = windowsOf('u', 6, (i) => [{ user_id: ' ' }, { bucket_start_ts: 'noon' }][i] ?? {});

  test('stop the run, naming row, column and value', () => {
    expect(() => temporalSplit(rows)).toThrow(/row_id 0, column "user_id", empty cell.*`dropInvalid: true`/);
    expect(() => temporalSplit(rows.slice(1))).toThrow(/row_id 0, column "bucket_start_ts", value "noon"/);
    expect(() => temporalSplit(windowsOf('u', 3, () => ({ bucket_end_ts: minute(1) })))).toThrow(
      /row_id 2.*before its start/,
    );
    expect(() => temporalSplit(windowsOf('u', 3, () => ({ rejected: 'maybe' })))).toThrow(
      /"maybe".*neither true nor false/,
    );
  });

  test('or are counted, as are those outside [since, until)', () => {
    const result = temporalSplit(rows, { dropInvalid: true, since: minute(2), until: '2026-01-01T00:05Z' });
    expect(reasons(result)).toEqual(['out_of_range', 'invalid', null, null, null, 'out_of_range']);
    expect(result.counts).toEqual({ total: 6, train: 2, validation: 0, test: 1, excluded: 3 });
  });

  test('an empty training set is an error that says why', () => {
    expect(() =>
      temporalSplit(
        windowsOf('u', 9, () => ({ hr: null })),
        { critical: ['hr'] },
      ),
    ).toThrow(/9 missing_critical.*`critical`/);
  });
});

test('weights come from training windows only, and a class absent from them is a warning', () => {
  const result = temporalSplit(
    windowsOf('u', 20, (i) => ({ label: i < 4 ? '__proto__' : i < 19 ? 'b' : 'late' })),
  );
  expect(Object.entries(result.imbalance.weights)).toEqual([
    ['__proto__', 1.75],
    ['b', 0.7],
  ]);
  expect(result.warnings.find(({ code }) => code === 'class_absent_from_train').message).toContain(
    '"late" (33.3% of test)',
  );
});

test.each([{ shuffle: true }, { kFold: 5 }, { strategy: 'k-fold' }])(
  '%j is refused with the reason',
  (options) => {
    expect(() => temporalSplit(windowsOf('u', 9), options)).toThrow(/never shuffled.*drift/);
  },
);

test('every problem with the options is reported at once', () => {
  expect(() => temporalSplit([], { gap: '5', holdout: 50, lable: 'x' })).toThrow(
    /holdout.*gap.*lable.*did you mean `label`/s,
  );
});

test('assignments convert to Arrow', () => {
  const table = toArrow(temporalSplit(windowsOf('u', 3, (i) => ({ label: i ? 'a' : '' }))).assignments);
  expect(table.get(0).toJSON()).toEqual({
    row_id: 0,
    user: 'u',
    start: 1767225600000,
    end: 1767225660000,
    label: null,
    split: 'excluded',
    reason: 'unlabeled',
    unseen: false,
  });
});
