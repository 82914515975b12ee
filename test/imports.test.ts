import { readdirSync, readFileSync } from 'node:fs';
import { builtinModules } from 'node:module';
import { join } from 'node:path';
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
  const statements = text.matchAll(/^(?:import|export) (type )?(?:[{*\w][^;]*? from )?['"]([^'"]+)['"]/gm);
  const calls = text.matchAll(/(?<![.\w])(?:import|require)\(\s*['"`]([^'"`]+)/g);
  return [
    ...statements.map(([, type, name]) => ({ name, isType: type !== undefined })),
    ...calls.map(([, name]) => ({ name, isType: false })),
  ];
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
    const files = readdirSync(source, { recursive: true }).filter((name) => /\.tsx?$/.test(name));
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
  ['core', "import 'node:fs';"],
  ['core', "export * from '@chronosplit/io';"],
  ['core', "import {\n  // The file's name.\n  basename,\n} from 'node:path';"],
  ['split', 'const seed = Date.now();'],
  ['workflows', "import duckdb from '@duckdb/node-bindings';"],
])('the check catches %s with %s', (owner, text) => {
  expect(violations(owner, 'a.ts', text)).toHaveLength(1);
});
