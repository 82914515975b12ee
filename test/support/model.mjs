// A model command for tests: node model.mjs KEEP QUERY OUTPUT FILE...
// It copies the files into KEEP and writes the result of QUERY, which may read the table `input`.
import { copyFileSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';

const [keep, query, output, ...files] = process.argv.slice(2);
mkdirSync(keep, { recursive: true });
for (const file of files) copyFileSync(file, join(keep, basename(file)));
console.log('fitting the model');
const connection = await (await DuckDBInstance.create()).connect();
await connection.run(
  `COPY (WITH input AS (FROM '${join(keep, 'input.parquet')}') ${query}) TO '${output}' (FORMAT parquet)`,
);
