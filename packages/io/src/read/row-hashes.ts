import type { FileTable } from './file-table';

/**
 * A 64-bit hash of each row's cells in the named columns. They are collected in a table, not streamed, so
 * that the scan goes on while the caller's thread is busy.
 */
export async function hashRows(table: FileTable, names: readonly string[]): Promise<BigUint64Array> {
  const { engine, relation, rowCount } = table;
  const found = engine.newName();
  const cells = names.map((name) => table.column(name).sql);
  await table.reading(() =>
    engine.run(`CREATE TABLE ${found} AS SELECT hash(${cells}) FROM ${relation.sql}`),
  );
  const hashes = new BigUint64Array(rowCount);
  const bytes = new Uint8Array(hashes.buffer);
  await engine.scan({ sql: `FROM ${found}` }, ([chunk], firstRow) => bytes.set(chunk.bytes(8), 8 * firstRow));
  await engine.run(`DROP TABLE ${found}`);
  return hashes;
}
