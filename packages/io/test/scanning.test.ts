import { expect, test } from 'vitest';
import { scratch, sql } from '../../../test/support/files';
import { withTable } from '../../../test/support/tables';
import { buildKeyTable } from '../src/read/key-table';

async function manyGroups() {
  const path = scratch();
  await sql(`COPY (SELECT i, 'name ' || i % 70000 AS name, nullif(i % 3, 0) / 2 AS half FROM range(300000) t(i))
    TO '${path('a.parquet')}' (ROW_GROUP_SIZE 5000)`);
  return path('a.parquet');
}

test('rows that arrive from several threads each land in their own place, with progress that only grows', async () => {
  const fractions = [];
  const requests = { name: { as: 'text', column: 'name' }, half: { as: 'number', column: 'half' } };
  const { name, half } = await withTable(await manyGroups(), (table) =>
    table.read(requests, (done) => fractions.push(done)),
  );
  expect(name.codes.findIndex((code, row) => name.values[code] !== `name ${row % 70000}`)).toBe(-1);
  expect(half.findIndex((value, row) => !Object.is(value, [Number.NaN, 0.5, 1][row % 3]))).toBe(-1);
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(fractions.at(-1)).toBe(1);
});

test('of several rows that fail, the first is reported, whichever thread came first', async () => {
  const scan = withTable(await manyGroups(), async (table) =>
    table.scan(await table.plan({ i: { as: 'number', column: 'i' } }), ({ i }) => {
      const bad = i.find((value) => value === 4999 || value >= 5000);
      if (bad) throw new Error(`row ${bad}`);
    }),
  );
  await expect(scan).rejects.toThrow(/row 4999\b/);
});

test('keys that collide give no table, so that the caller tries a stronger key', () => {
  expect(buildKeyTable(Int32Array.of(7, 8, 7, 8))).toBeUndefined();
});
