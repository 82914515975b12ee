import { mkdirSync } from 'node:fs';
import { DuckDBInstance } from '@duckdb/node-api';

/** Synthetic windows. Each shape changes something in the first. */
export const SHAPES = {
  'time order': {},
  'user order': { order: 'user_id, i' },
  'random order': { order: 'hash(i)' },
  '5 users': { users: () => 5 },
  'a user per 10 rows': { users: (rows) => rows / 10 },
  'one user with half the rows': { user: (code) => `if(i % 2 = 0, 0, ${code})` },
  'text sessions': { session: (id) => `md5((${id})::VARCHAR)` },
  '300 columns': { features: 295, mostRows: 1e6 },
  CSV: { format: 'csv' },
  'CSV of 300 columns': { format: 'csv', features: 295, mostRows: 1e6 },
  '1,000 classes': { classes: 1000, mostScoredRows: 2e5 },
  '1,000 files': { files: 1000 },
};

/** Writes files into the folder `path`. They span 120 days. */
export async function writeShape(path, rows, shape) {
  const {
    order = 'i',
    features = 8,
    classes = 8,
    files = 1,
    format = 'parquet',
    user = (code) => code,
    session = (id) => id,
  } = shape;
  const users = shape.users?.(rows) ?? Math.max(20, rows / 1000);
  const draw = (salt) => `(hash(i * 1000 + ${salt}) % 1000000 / 1e6)`;
  const code = user(`hash(i // 10) % ${users}`);
  const columns = Array.from(
    { length: features },
    (_, k) => `round(${draw(k)} + (class % 8 = ${k})::INTEGER / 2, 3) AS f${k}`,
  );
  const connection = await (await DuckDBInstance.create()).connect();
  await connection.run(`CREATE TABLE windows AS
    SELECT 'user-' || (${code}) AS user_id, TIMESTAMPTZ '2026-01-01' + to_seconds(i // 10 * ${1200 * 86400} // ${rows} + i % 10 * 60) AS bucket_start_ts,
      ${session(`i // ${Math.ceil(rows / 120)} * ${users} + (${code})::BIGINT`)} AS session_id, 'class-' || class AS label,
      ${draw(998)} < 0.02 AS rejected, ${columns}
    FROM (SELECT i, floor(${draw(999)} ** 2 * ${classes})::INTEGER AS class FROM range(${rows}) t(i)) ORDER BY ${order}`);
  mkdirSync(path, { recursive: true });
  for (let file = 0; file < files; file++) {
    const part = `rowid >= ${(file * rows) / files} AND rowid < ${((file + 1) * rows) / files}`;
    await connection.run(`COPY (FROM windows WHERE ${part}) TO '${path}/${1000 + file}.${format}'`);
  }
  connection.closeSync();
}
