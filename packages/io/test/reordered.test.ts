import { Engine, FileTable, findInputFiles, writeReordered } from '@chronosplit/io';
import { expect, test } from 'vitest';
import { scratch, sql } from '../../../test/support/files';

const ROWS = 400_000;
const STRIDE = 7919;

test('a reordered copy of several row groups has the same bytes with any number of threads', async () => {
  const path = scratch();
  await sql(`COPY (SELECT i, 'text number ' || i % 1000 AS t, [i] AS l FROM range(${ROWS}) r(i))
    TO '${path('in.parquet')}' (ROW_GROUP_SIZE 30000)`);
  const rows = Int32Array.from({ length: 300_000 }, (_, place) => (place * STRIDE) % ROWS);
  const hashes = [];
  for (const threads of [1, 2, 8]) {
    await Engine.use(async (engine) => {
      await engine.run(`SET threads = ${threads}`);
      const table = await FileTable.open(engine, await findInputFiles([path('in.parquet')]));
      const plan = {
        format: 'parquet',
        columns: table.columnNames,
        textColumns: [],
        rowIdColumn: 'row_id',
      } as const;
      hashes.push(...(await writeReordered(table, plan, [{ path: path(`${threads}.parquet`), rows }])));
    });
  }
  expect(hashes).toEqual([hashes[0], hashes[0], hashes[0]]);
  expect(
    await sql(`SELECT count(*)::INT AS n, bool_and(row_id = file_row_number * ${STRIDE} % ${ROWS}
      AND i = row_id AND t = 'text number ' || i % 1000 AND l = [i]) AS ok FROM '${path('8.parquet')}'`),
  ).toEqual([{ n: 300_000, ok: true }]);
});
