import * as fc from 'fast-check';
import { minute } from '../../../test/support/windows';

const mostly = (usual, ...rare) => fc.oneof({ arbitrary: usual, weight: 10 }, fc.constantFrom(...rare));
const user = fc.integer({ min: 0, max: 10 }).map((index) => `u${index}`);
const label = mostly(fc.constantFrom('a', 'b', 'c'), 'Mixed/Unknown');
const withEnd = ({ length, ...span }) => ({ ...span, end: span.start + length });
const window = fc
  .record({
    user,
    start: fc.nat(60),
    length: fc.nat(4),
    label: mostly(label, null),
    session: mostly(fc.nat(1), null),
    rejected: mostly(fc.constant(false), true),
    hr: mostly(fc.constant(70), null),
  })
  .map((row) =>
    withEnd({ ...row, session: row.session === null ? null : Math.floor(row.start / 9) + row.session }),
  );
const block = fc.record({ user, start: fc.nat(60), length: fc.nat(30), label }).map(withEnd);

export const cases = fc
  .record({
    rows: fc.array(window, { minLength: 40, maxLength: 120, size: 'max' }),
    isOrdered: fc.boolean(),
    blocks: fc.option(
      fc.array(block, { minLength: 15, maxLength: 30 }).map((blocks) => [...blocks, blocks[0]]),
      { freq: 2 },
    ),
    mode: fc.constantFrom({}, { strategy: 'global-time' }, { boundary: 'session' }),
    gap: fc.nat(3),
    scope: fc.constantFrom('train', 'all'),
  })
  .map((drawn) =>
    drawn.isOrdered ? { ...drawn, rows: drawn.rows.toSorted((a, b) => a.start - b.start) } : drawn,
  );

export const toTable = (rows) =>
  rows.map((row) => ({ ...row, start: minute(row.start).toISOString(), end: minute(row.end).toISOString() }));

export function optionsOf({ blocks, mode, gap, scope }) {
  const columns = { user: 'user', time: 'start', end: 'end', session: 'session', critical: ['hr'] };
  const labels = blocks ? { blocks: toTable(blocks), blockStart: 'start', blockEnd: 'end' } : {};
  return { ...columns, ...labels, ...mode, gap: `${gap}m`, exclusion: { scope } };
}

const mode = fc.oneof(
  fc.constantFrom({}, { strategy: 'global-time' }, { boundary: 'session' }),
  fc.constantFrom({}, { boundary: 'session' }),
  fc.tuple(fc.integer({ min: 15, max: 35 }), fc.nat(10)).map(([first, length]) => ({
    cuts: [minute(first), minute(first + length)],
  })),
);
const STEPS = 5;
const step = fc.record({
  mode: fc.option(mode, { freq: 2 }),
  absent: fc.array(user, { maxLength: 3 }),
  rejected: fc.array(user, { maxLength: 2 }),
  since: mostly(fc.constant(0), 15, 30),
  sessionLength: fc.constantFrom(4, 9),
  gap: fc.nat(2),
});
const arrival = fc.record({
  row: window,
  arrives: mostly(fc.constant(0), 1, 2, 3),
  labelled: fc.nat(STEPS - 1),
});

/** One data set as it is known at five times: it grows, labels and rows come late, users leave, and settings change. */
export const chains = fc
  .record({
    all: fc.array(arrival, { minLength: 100, maxLength: 200, size: 'max' }),
    steps: fc.array(step, { minLength: STEPS, maxLength: STEPS }),
    usual: mode,
    scope: fc.constantFrom('train', 'all'),
  })
  .map(({ all, steps, usual, scope }) =>
    steps.map(({ mode, absent, rejected, since, sessionLength, gap }, now) => ({
      rows: all
        .filter(
          ({ row, arrives }) => arrives <= now && row.start <= 48 + 3 * now && !absent.includes(row.user),
        )
        .map(({ row, labelled }) => ({
          ...row,
          // The oldest labels come last.
          label: labelled <= now || row.start > 30 ? row.label : null,
          rejected: row.rejected || rejected.includes(row.user),
          session: Math.floor(row.start / sessionLength),
        })),
      options: { ...optionsOf({ blocks: null, mode: mode ?? usual, gap, scope }), since: minute(since) },
    })),
  );
