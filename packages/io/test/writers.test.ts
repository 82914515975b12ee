import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../../test/support/files';
import { copyTable, readCells } from '../../../test/support/tables';

const PYTHON = process.env.CHRONOSPLIT_PYTHON;
const python = (...args) =>
  execFileSync(PYTHON, [join(import.meta.dirname, 'writers.py'), ...args], { encoding: 'utf8' });

/** The formats that can hold each of the script's tables. */
const FORMATS = {
  flat: ['parquet', 'arrow', 'jsonl', 'csv'],
  nested: ['parquet', 'arrow', 'jsonl'],
  binary: ['parquet', 'arrow'],
};

test('every cell and type that pandas, Polars and pyarrow write is read and copied unchanged', {
  timeout: 600_000,
}, async ({ skip }) => {
  skip(!PYTHON, 'set CHRONOSPLIT_PYTHON to an interpreter that has examples/python/requirements.txt');
  const path = scratch();
  python('write', path());
  const names = readdirSync(path());
  mkdirSync(path('copies'));
  const refused = [];
  for (const name of names) {
    const table = name.split('-')[0];
    try {
      if (table === 'flat')
        writeFileSync(path(`copies/${name}.cells`), JSON.stringify(await readCells(path(name))));
      for (const format of FORMATS[table]) await copyTable(path(name), path(`copies/${name}.${format}`));
    } catch (error) {
      refused.push(`${name}: ${error.message}`);
    }
  }
  expect.soft(refused).toEqual([]);
  expect(python('check', path())).toBe('270 compared\n');
});
