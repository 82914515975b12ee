// Ids with fields of fixed width collide in DuckDB's hash.
import { auditSplit } from '@chronosplit/audit/internal';
import { textAt } from '@chronosplit/core/internal';
import { auditFiles, benchmarkSplitFiles, evaluateFiles, splitFiles } from '@chronosplit/workflows/internal';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { csv, scratch, sql } from '../../../test/support/files';
import { withTable } from '../../../test/support/tables';
import { minute } from '../../../test/support/windows';

const pad = (number, width) => String(number).padStart(width, '0');
const grid = (outer, inner, spell) =>
  Array.from({ length: outer * inner }, (_, index) => spell(Math.floor(index / inner), index % inner));
const SITES = grid(30, 10, (site, user) => `site-${pad(site, 3)}-user-${pad(user, 2)}`);

const word = fc.stringMatching(/^[a-z_/.-]{0,9}$/);
/** Distinct by construction: two counters of fixed width among fixed words. */
const idSets = fc
  .tuple(word, word, word, fc.integer({ min: 2, max: 9 }), fc.integer({ min: 2, max: 9 }))
  .map(([start, middle, end, width, other]) =>
    grid(40, 12, (a, b) => `${start}${pad(a, width)}${middle}${pad(b, other)}${end}`),
  );

test('the ids that these tests use do collide in that hash', async () => {
  const [{ count }] = await sql(
    `SELECT count(DISTINCT hash(id))::INT AS count FROM unnest([${SITES.map((id) => `'${id}'`)}]) t(id)`,
  );
  expect(count).toBeLessThan(SITES.length);
});

test('distinct ids and rows stay distinct, and equal ones are found', async () => {
  const property = fc.property(idSets, async (ids) => {
    const row = (id, user) => ({ user_id: user, timestamp: minute(0), id, y: 'a' });
    const half = ids.length / 2;
    const path = scratch({
      'all.csv': csv(ids.map((id) => row(id, 'u'))),
      'train.csv': csv(ids.slice(0, half).map((id) => row(id, 'u'))),
      'test.csv': csv([...ids.slice(half), ids[3]].map((id) => row(id, 'v'))),
    });
    const { id } = await withTable(path('all.csv'), (table) =>
      table.read({ id: { as: 'text', column: 'id' } }),
    );
    expect(ids.map((_, index) => textAt(id, index))).toEqual(ids);
    const split = await benchmarkSplitFiles({ inputs: [path('all.csv')], target: 'y', out: path('out') });
    expect(split.duplicateTestCount).toBe(0);
    const { findings } = await auditFiles({ train: path('train.csv'), test: path('test.csv') });
    expect(findings.find(({ code }) => code === 'duplicate_features')).toMatchObject({ count: 1 });
  });
  const longNumbers = grid(40, 12, (a, b) => `12345678901234567${pad(a, 2)}${pad(b, 2)}`);
  await fc.assert(property, { seed: 13, numRuns: 30, examples: [[SITES], [longNumbers]] });
});

test('of rows that share a hash, only true copies are duplicates', async () => {
  const rows = [...SITES, ...Array(100).fill('same')].map((file) => ({ file, y: 'a' }));
  const path = scratch({ 'a.csv': csv(rows) });
  const { duplicateTestCount } = await benchmarkSplitFiles({
    inputs: [path('a.csv')],
    target: 'y',
    out: path('out'),
  });
  const [{ count }] = await sql(
    `SELECT count(*)::INT AS count FROM '${path('out/test.csv')}' WHERE file = 'same'`,
  );
  expect(count).toBeGreaterThan(0);
  expect(duplicateTestCount).toBe(count);
});

test('such ids are split, copied and scored', async () => {
  const rows = SITES.flatMap((id) =>
    [0, 1, 2].map((time) => ({
      user_id: id,
      timestamp: minute(time),
      label: 'a',
      prediction: 'a',
      host: id,
    })),
  );
  const path = scratch({ 'a.csv': csv(rows) });
  const { users } = await splitFiles({ inputs: [path('a.csv')], format: 'parquet', out: path('out') });
  expect(users.total).toBe(300);
  const copied = await sql(`SELECT host FROM '${path('out/[tve]*.parquet')}' ORDER BY row_id`);
  expect(copied.map(({ host }) => host)).toEqual(rows.map(({ host }) => host));
  expect((await evaluateFiles({ predictions: path('a.csv'), out: path('scores') })).userCount).toBe(300);
});

test.each([
  ['007', '7'],
  [9007199254740993n, 9007199254740992n],
])('in memory, a row with %s is no copy of one with %s', (id, other) => {
  const rows = (user, cell) => [{ user_id: user, timestamp: minute(0), id: cell }];
  const copies = (cell) =>
    auditSplit({ train: rows('u', id), test: rows('v', cell) }).findings.filter(
      ({ code }) => code === 'duplicate_features',
    );
  expect([copies(other).length, copies(id).length]).toEqual([0, 1]);
});
