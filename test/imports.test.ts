import { readdirSync, readFileSync } from 'node:fs';
import { builtinModules } from 'node:module';
import { join } from 'node:path';
import ts from 'typescript';
import { describe, expect, test } from 'vitest';

const ROOT = join(import.meta.dirname, '..');

/** What each package may import from the others; `types` only for their types. */
const PURE = {
  core: {},
  exclusion: { values: ['core'] },
  split: { values: ['core'] },
  metrics: { values: ['core'] },
  benchmark: { values: ['core', 'metrics'] },
  baseline: { values: ['core'] },
  calibration: { values: ['core', 'metrics'] },
  drift: { values: ['core', 'metrics', 'calibration'] },
  audit: { values: ['core'] },
  snapshot: { values: ['core', 'exclusion', 'split', 'metrics', 'benchmark'] },
  temporal: { values: ['core', 'exclusion', 'split', 'snapshot', 'audit'] },
  report: {
    values: ['core', 'metrics'],
    types: ['split', 'snapshot', 'benchmark', 'calibration', 'drift', 'audit'],
  },
};
const RULES = {
  ...PURE,
  io: { values: ['core'] },
  workflows: { values: [...Object.keys(PURE), 'io'] },
  cli: { values: ['workflows', 'server'] },
  server: { values: ['workflows'] },
  spark: { values: [...Object.keys(PURE), 'workflows'] },
};

function importsOf(text) {
  const typeOnly = [...text.matchAll(/^(?:import|export) type [^;]*?from '([^']+)'/gm)].map(
    ([, name]) => name,
  );
  return ts.preProcessFile(text, true, true).importedFiles.map(({ fileName: name }) => {
    const index = typeOnly.indexOf(name);
    return { name, isType: index >= 0 && typeOnly.splice(index, 1).length > 0 };
  });
}

function violations(owner, path, text) {
  const { values = [], types = [] } = RULES[owner];
  const broken = importsOf(text).flatMap(({ name, isType }) => {
    const other = /^@chronosplit\/([a-z]+)/.exec(name)?.[1];
    if (other) return values.includes(other) || (isType && types.includes(other)) ? [] : name;
    if (name.startsWith('.')) return join('src', path, '..', name).startsWith('..') ? name : [];
    if (name.includes('duckdb')) return owner === 'io' ? [] : name;
    return owner in PURE && (name.startsWith('node:') || builtinModules.includes(name)) ? name : [];
  });
  const impure =
    owner in PURE
      ? (text.match(/Date\.now|new Date\(\)|Math\.random|performance\.now|\bprocess\.\w+|\bBuffer\./g) ?? [])
      : [];
  return [...broken, ...impure].map((name) => `${path}: ${name}`);
}

describe.each(['packages', 'apps'])('%s', (group) => {
  test.each(readdirSync(join(ROOT, group)))('%s imports only what its layer may', (owner) => {
    const source = join(ROOT, group, owner, 'src');
    const files = readdirSync(source, { recursive: true }).filter((name) => name.endsWith('.ts'));
    expect(
      files.flatMap((name) => violations(owner, name, readFileSync(join(source, name), 'utf8'))),
    ).toEqual([]);
  });
});

test.each([
  ['audit', "import type { Cuts } from '@chronosplit/split';"],
  ['audit', "import { x } from '../../split/src/cuts';"],
  ['report', "import type { A } from '@chronosplit/split';\nimport { b } from '@chronosplit/split';"],
  ['core', "const fs = await import('node:fs');"],
  ['split', 'const seed = Date.now();'],
  ['workflows', "import duckdb from '@duckdb/node-bindings';"],
])('the check catches %s with %s', (owner, text) => {
  expect(violations(owner, 'a.ts', text)).toHaveLength(1);
});
