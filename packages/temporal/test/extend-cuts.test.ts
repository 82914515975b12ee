import { temporalSplit, toRows } from '@chronosplit/temporal/internal';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { minute, windowsOf } from '../../../test/support/windows';
import { cases, chains, optionsOf, toTable } from './cases';

const codes = ({ warnings }) => warnings.map(({ code }) => code);
/** One letter for each row: train, validation, test (`T`) or excluded. */
const LETTERS = { train: 't', validation: 'v', test: 'T', excluded: '-' };
const layout = (split, user = 'ann') =>
  toRows(split.assignments)
    .flatMap((row) => (row.user === user ? LETTERS[row.split] : []))
    .join('');
const labelledFrom = (first, user = 'ann', more = (_index) => ({})) =>
  windowsOf(user, 20, (index) => ({ label: index < first ? null : 'a', ...more(index) }));
/** As a history is stored. */
const extending = (split) => ({ extend: JSON.parse(JSON.stringify(split.history)) });

function attempt(rows, options) {
  try {
    return temporalSplit(toTable(rows), options);
  } catch (error) {
    if (['empty_training_set', 'empty_test_set'].includes(error.code)) return undefined;
    throw error;
  }
}

/** The rows of each step that are tested or validated, although they overlap or precede what an earlier step used. */
function leaksAlong(steps, keepsCuts) {
  const used = [];
  const leaks = [];
  let history: ReturnType<typeof temporalSplit>['history'] | undefined;
  let extensions = 0;
  for (const { rows, options } of steps) {
    const extend = history && { ...history, cuts: keepsCuts ? history.cuts : undefined };
    const split = attempt(rows, { ...options, extend });
    if (!split) continue;
    extensions += +Boolean(history);
    history = JSON.parse(JSON.stringify(split.history));
    const placed = [split.train, split.validation, split.test].flatMap((part, rank) =>
      Array.from(part, (row) => ({ ...rows[row], rank })),
    );
    const follows = (row, old) => row.start > old.start && row.start >= old.end;
    leaks.push(
      ...placed.filter((row) =>
        used.some((old) => old.user === row.user && old.rank < row.rank && !follows(row, old)),
      ),
    );
    used.push(...placed);
    if (options.boundary === 'session') expect(split.straddlingSessions ?? 0).toBe(0);
    if (options.strategy === 'global-time' || options.cuts) expect(split.crossUserOverlap).toBe(0);
  }
  return { leaks, extensions };
}

test('along any chain of extensions, no row that trained is ever validated or tested, nor one that validated tested', async () => {
  const drawn = await fc.sample(chains, { seed: 16, numRuns: 400 });
  const kept = drawn.map((steps) => leaksAlong(steps, true));
  expect(kept.flatMap(({ leaks }) => leaks)).toEqual([]);
  expect(kept.reduce((sum, { extensions }) => sum + extensions, 0)).toBeGreaterThan(800);
  // Most of the same chains do leak when cuts are made afresh.
  expect(drawn.slice(0, 50).filter((steps) => leaksAlong(steps, false).leaks.length).length).toBeGreaterThan(
    25,
  );
});

test('extending with the same data leaves every row of a partition where it was', async () => {
  const property = fc.property(cases, (drawn) => {
    const first = attempt(drawn.rows, optionsOf(drawn));
    fc.pre(Boolean(first));
    const second = attempt(drawn.rows, { ...optionsOf(drawn), ...extending(first) });
    for (const part of ['train', 'validation'])
      expect([...second[part]]).toEqual(expect.arrayContaining([...first[part]]));
    if (drawn.mode.strategy === undefined) expect(second.test).toEqual(first.test);
  });
  await fc.assert(property, { seed: 17, numRuns: 300 });
});

test.each([{}, { strategy: 'global-time' }])(
  'each cut is the later of the new and the earlier one: %j',
  (mode) => {
    const first = temporalSplit(labelledFrom(10), mode);
    expect(layout(first)).toBe('----------tttttttvTT');
    expect(first.history.cuts).toEqual([
      { user: 'ann', validation: '2026-01-01T00:17:00Z', test: '2026-01-01T00:18:00Z' },
    ]);
    const extended = (count) =>
      layout(temporalSplit(windowsOf('ann', count), { ...mode, ...extending(first) }));
    expect(extended(20)).toBe('tttttttttttttttttvTT');
    // Afresh, these cuts are at 16 and 19.
    expect(extended(23)).toBe('tttttttttttttttttvvTTTT');
    expect(extended(30)).toBe('tttttttttttttttttttttvvvvTTTTT');
  },
);

test('a user who vanishes keeps their cuts until they return', () => {
  const first = temporalSplit([...labelledFrom(10), ...windowsOf('bo', 20)]);
  const second = temporalSplit(windowsOf('bo', 20), extending(first));
  expect(layout(temporalSplit(windowsOf('ann', 20), extending(second)))).toBe('tttttttttttttttttvTT');
});

test('a user who can no longer train is tested only from their earlier cut on, with a warning', () => {
  const data = (rejected) => [
    ...windowsOf('ann', 20, () => ({ rejected })),
    ...windowsOf('bo', 20, () => ({ rejected: false })),
  ];
  const second = temporalSplit(data(true), extending(temporalSplit(data(false))));
  expect(layout(second)).toBe('-----------------TTT');
  expect(second.users).toMatchObject({ seen: 1, unseen: 1 });
  expect(second.warnings.find(({ code }) => code === 'unseen_user_trained_earlier').message).toContain(
    '"ann"',
  );
});

test('global cuts after per-user ones are no earlier than any user had come', () => {
  const data = [...windowsOf('ann', 20), ...windowsOf('bo', 10)];
  const second = temporalSplit(data, { strategy: 'global-time', ...extending(temporalSplit(data)) });
  expect([layout(second), layout(second, 'bo')]).toEqual(['ttttttttttttttvvvTTT', 'tttttttttt']);
});

describe('with whole sessions', () => {
  const boundary = 'session';
  const inSessions = (first, sessionOf) =>
    labelledFrom(first, 'ann', (index) => ({ session_id: sessionOf(index) }));

  test('a cut stays at the start of a session whose first labels come late', () => {
    const late = (index) => ({
      session_id: Math.floor(index / 4),
      label: index < 2 || index === 12 ? null : 'a',
    });
    const first = temporalSplit(windowsOf('ann', 20, late), { boundary });
    expect(layout(first)).toBe('--tttttttttt-vvvTTTT');
    const second = temporalSplit(
      inSessions(0, (index) => Math.floor(index / 4)),
      { boundary, ...extending(first) },
    );
    expect(layout(second)).toBe('ttttttttttttvvvvTTTT');
  });

  test('a session that has grown across a cut trains whole', () => {
    const first = temporalSplit(
      inSessions(0, (index) => Math.floor(index / 4)),
      { boundary },
    );
    const merged = inSessions(0, (index) => (index < 8 ? 0 : index < 14 ? 2 : Math.floor(index / 4)));
    const second = temporalSplit(merged, { boundary, minBlockDuration: '1m', ...extending(first) });
    expect(layout(second)).toBe('ttttttttttttttvvTTTT');
  });
});

test('an extension with nothing after the earlier test cut is refused', () => {
  const first = temporalSplit(windowsOf('ann', 20));
  expect(() => temporalSplit(windowsOf('ann', 15), extending(first))).toThrow(
    /Nothing is left to test on.*never moves a cut backwards/s,
  );
});

test('a history without cuts extends with a warning, and one with an unreadable cut is refused', () => {
  const extend = { heldOutUsers: [], neverHeldOutUsers: ['ann'] };
  expect(codes(temporalSplit(windowsOf('ann', 20), { extend }))).toContain('history_without_cuts');
  const cuts = [{ user: 'ann', validation: 'soon', test: '2026-01-01T00:00:00Z' }];
  expect(() => temporalSplit(windowsOf('ann', 20), { extend: { ...extend, cuts } })).toThrow(
    '`extend` (cuts, item 1, validation)',
  );
});

describe('given cuts', () => {
  const cuts = [minute(5), '2026-01-01T00:12:00Z'];
  const data = [...'abcde'].flatMap((user) => windowsOf(user, 15));

  test('are the same for all, under a version of their own', () => {
    const split = temporalSplit(data, { cuts });
    expect(split.policy).toMatchObject({
      version: '1.0-cuts',
      strategy: 'global-time',
      ratios: null,
      cuts: ['2026-01-01T00:05:00Z', '2026-01-01T00:12:00Z'],
    });
    expect([layout(split, 'a'), layout(split, split.heldOutUsers[0])]).toEqual([
      'tttttvvvvvvvTTT',
      '------------TTT',
    ]);
    expect(split.warnings).toEqual([]);
  });

  test('are read in the time zone, and purge with the gap', () => {
    const options = { cuts: ['2026-01-01 01:05', '2026-01-01 01:12'], timezone: 'Europe/Paris', gap: '1m' };
    expect(layout(temporalSplit(data, options), 'a')).toBe('tttt-vvvvvv-TTT');
  });

  test('may be equal, and warn if only chance leaves validation empty', () => {
    const equal = temporalSplit(data, { cuts: [minute(9), minute(9)] });
    expect([layout(equal, 'a'), codes(equal)]).toEqual(['tttttttttTTTTTT', []]);
    expect(codes(temporalSplit(data, { cuts: [minute(9.2), minute(9.7)] }))).toEqual(['empty_validation']);
  });

  test('give way to an earlier split, and say so', () => {
    const first = temporalSplit(data, { cuts: [minute(4.5), minute(12)] });
    expect(temporalSplit(data, { cuts: [minute(4.5), minute(13)], ...extending(first) }).warnings).toEqual(
      [],
    );
    const second = temporalSplit(data, { cuts: [minute(7), minute(8)], ...extending(first) });
    expect(layout(second, 'a')).toBe('tttttttvvvvvTTT');
    expect(second.warnings).toMatchObject([
      { code: 'cuts_kept', details: { cuts: ['2026-01-01T00:07:00Z', '2026-01-01T00:12:00Z'] } },
    ]);
  });

  test.each([
    [{ cuts: [minute(5)] }, 'expected two times'],
    [{ cuts: ['soon', 'later'] }, '`cuts` cannot be "soon"'],
    [{ cuts: cuts.toReversed() }, 'after the second'],
    [{ cuts: [minute(0), minute(5)] }, /Nothing is left to train on.*later first time/s],
    [{ cuts: [minute(5), minute(15)] }, /Nothing is left to test on.*earlier second time/s],
    [{ cuts, ratios: { train: 70, validation: 15, test: 15 } }, '`cuts` and `ratios`'],
    [{ cuts, strategy: 'per-user' }, '`cuts` and `strategy: "per-user"`'],
    [{ cuts, boundary: 'session' }, '`cuts` and `boundary: "session"`'],
    [{ cuts, policyVersion: '1.0' }, 'Policy version "1.0" has strategy'],
    [{ policyVersion: '1.0-cuts' }, 'Give `cuts`'],
  ])('%j is refused', (options, message) => {
    expect(() => temporalSplit(data, options)).toThrow(message);
  });
});
