import fc from 'fast-check';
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
