import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { onTestFinished } from 'vitest';

export const FORMAT_1 = join(import.meta.dirname, '../fixtures/format-1');

/** A folder that lasts for one test, holding `files`. Gives a function from names to paths in it. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'chronosplit-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name = '') => join(folder, name);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  }
  return path;
}

export const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

/** Makes and inspects files without any of our code. Big integers and times come back as text. */
export async function sql(query) {
  const instance = await DuckDBInstance.create();
  const connection = await instance.connect();
  try {
    return (await connection.runAndReadAll(`SET TimeZone = 'UTC'; ${query}`)).getRowObjectsJson();
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}

/** For cells that need no quoting. */
export function csv(rows) {
  const cell = (value) => (value instanceof Date ? value.toISOString() : (value ?? ''));
  return `${[Object.keys(rows[0]), ...rows.map((row) => Object.values(row).map(cell))].join('\n')}\n`;
}
