import { globSync } from 'node:fs';
import { parseOptions } from '@chronosplit/core/internal';
import * as workflows from '@chronosplit/workflows/internal';
import { describe, expect, test } from 'vitest';
import { checkSettings } from '../apps/server/src/settings';
import { chronosplit } from './support/cli';
import { ROOT, read } from './support/docs';
import { scratch } from './support/files';

const SOURCES = globSync('packages/*/src/**/*.ts', { cwd: ROOT });
const APP_SOURCES = globSync('apps/{server,spark}/src/**/*.ts', { cwd: ROOT });
const SCHEMAS = Object.entries(workflows).filter(([name, value]) => name.endsWith('Options') && value.shape);

/** A flag or a command line outside comments. CSS variables and V8's own flag are neither. */
function flagsIn(source) {
  const code = source.replace(/^\s*(\/\/|\/?\*).*$/gm, '').replace(/setFlagsFromString\(.*/, '');
  return (
    code.match(
      /(?<!var\()(?<=[\s'"`(])--(?:\$\{|[a-z][a-z-]*(?=[\s'"`.,;)]))(?![a-z]*\])|`chronosplit [a-z]+/g,
    ) ?? []
  );
}

test('no package spells a flag', () => {
  expect(SOURCES.flatMap((file) => flagsIn(read(file)).map((flag) => `${file}: ${flag}`))).toEqual([]);
});

test.each([
  "fix = 'Give --time-format.'",
  "check(names, '--user')",
  'fix = `Drop --\u0024{name}`',
  "'Run `chronosplit verify`.'",
])('the check catches %s', (source) => expect(flagsIn(source)).toHaveLength(1));

const named = (pattern) => [
  ...new Set(
    [...SOURCES, ...APP_SOURCES].flatMap((file) =>
      Array.from(read(file).matchAll(pattern), ([, name]) => name),
    ),
  ),
];

test('each option that a message names is in a schema', () => {
  const names = [
    ...named(/\boption\('([^']+)'/g),
    // These put their argument into a message.
    ...named(/\b(?:requireColumn|requireColumnParts|selectColumns)\([^,]+,[^,]+,\s*'([^']+)'/g),
    ...named(/\b(?:parseTime|labelColumn|classRequest|checkClassCount)\([^,()]+,\s*'([^']+)'/g),
  ];
  expect(names.length).toBeGreaterThan(60);
  // The server's schema is private, but it refuses a key that it lacks.
  for (const name of names.filter((each) => !SCHEMAS.some(([, { shape }]) => Object.hasOwn(shape, each))))
    expect(() => checkSettings({ [name]: {} })).toThrow(`\`${name}\`: expected`);
});

test('each command that a message names exists', () => {
  for (const words of named(/\bcommand\('([^']+)'/g))
    expect(chronosplit([...words.split(' '), '--help']).stdout).toContain(`Usage: chronosplit ${words} `);
});

describe("no validator's wording reaches a user", () => {
  const ZOD = /\bInvalid|Too (small|big)|Unrecognized|received|undefined|\[object|not allowed/;
  const VALUES = [
    undefined,
    null,
    '',
    'x',
    -1,
    0.5,
    1e30,
    Number.NaN,
    true,
    [],
    [''],
    [null],
    [1],
    {},
    { x: 1 },
  ];

  test.each(SCHEMAS)('%s', (_, schema) => {
    const messages = Object.keys(schema.shape).flatMap((name) =>
      VALUES.map((value) => {
        try {
          parseOptions(schema, { [name]: value, nonsense: 1 });
        } catch (error) {
          expect(error.code).toBe('invalid_options');
          return error.message;
        }
        return 'Invalid options were accepted.';
      }),
    );
    expect([...new Set(messages.join('\n').split('\n'))].filter((line) => ZOD.test(line))).toEqual([]);
  });

  test('in the library', async () => {
    const options = { inputs: ['a.csv'], seed: 'x', strategy: 'fast', rejectThreshold: 2, timeformat: 'x' };
    const error = await workflows.splitFiles(options).catch((thrown) => thrown);
    expect(error.message.split('\n').slice(1, -1).sort()).toEqual([
      '  - `out`: missing; expected the folder to write',
      '  - `rejectThreshold`: expected at most 1, not 2',
      '  - `seed`: expected a number, not "x"',
      '  - `strategy`: expected per-user or global-time, not "fast"',
      '  - timeformat: no such option; did you mean `timeFormat`?',
    ]);
  });

  test.each([
    ['split a.csv --out o --seed x', '--seed: expected a number, not "x"'],
    ['split a.csv --out o --exclusion-scope x', '--exclusion-scope (scope): expected train or all, not "x"'],
    ['split a.csv --out o --ratios 0/50/50', '--ratios (train): expected a whole percentage from 1 to 99'],
    ['split --out o', '- inputs: missing; expected the files'],
    ['split a.csv --out o --config c.json', 'timeformat: no such option; did you mean timeFormat?'],
    ['split a.csv --out o --config c.json', '- seed: expected a whole number, not 0.5'],
    ['evaluate a.csv --out o --task x', '--task: expected classification or regression, not "x"'],
    ['split --lable x', 'There is no flag --lable. Did you mean --label?'],
    ['splat', 'There is no command "splat". Did you mean split?'],
    ['split a.csv --out', '--out needs a value.'],
    ['evaluate a.csv b.csv', 'There are more arguments than this command takes.'],
  ])('in chronosplit %s', (line, expected) => {
    const cwd = scratch({ 'c.json': '{ "timeformat": "x", "seed": 0.5 }' })();
    expect(chronosplit(line.split(' '), { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(expected),
    });
  });
});

test("--json gives the options, and a cell that looks like a flag stays the user's", () => {
  const cwd = scratch({ 'a.csv': 'user_id,timestamp,label\nann,--time-format `timeFormat`,x\n' })();
  const { error } = JSON.parse(chronosplit(['split', 'a.csv', '--out', 'o', '--json'], { cwd }).stdout);
  expect(error.message).toMatch(
    /value "--time-format `timeFormat`".* with --time-format .* give --drop-invalid /,
  );
  expect(error.options).toEqual([{ name: 'timeFormat' }, { name: 'dropInvalid', value: true }]);
});
