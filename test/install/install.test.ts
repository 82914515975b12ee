// These need the npm registry and take minutes, so they have their own command: npm run test:install
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { publint } from 'publint';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { readJson, scratch } from '../support/files';
import { readmeExamples } from '../support/readme';

const ROOT = join(import.meta.dirname, '../..');
const LIBRARIES = readdirSync(join(ROOT, 'packages')).map((name) => `packages/${name}`);
const NATIVE = ['packages/io', 'packages/workflows'];
const manifestOf = (folder) => readJson(join(ROOT, folder, 'package.json'));
const tool = (name) => join(ROOT, 'node_modules/.bin', name);

// A user's shell has none of the settings that npm and pnpm pass to the scripts they run.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_local)|NODE_PATH)/.test(name),
  ),
);
const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

let tarballs = '';
const { version } = manifestOf('apps/cli');
const tarballOf = (name) => join(tarballs, `${name.replace('@', '').replace('/', '-')}-${version}.tgz`);

beforeAll(() => {
  tarballs = mkdtempSync(join(tmpdir(), 'chronosplit-tarballs-'));
  run(ROOT, 'npm', 'run', 'pack', '--', tarballs);
}, 600_000);
afterAll(() => rmSync(tarballs, { recursive: true }));

const add = (path, ...sources) => run(path(), 'npm', 'install', '--no-audit', '--no-fund', ...sources);

/** A new project with one dependency, installed as docs/packages.md says. */
function install(source, files = {}) {
  const path = scratch({ ...files, 'package.json': '{}' });
  add(path, source);
  return path;
}

test.each([
  ['a tarball', () => tarballOf('chronosplit')],
  ['the last commit, by its git URL', () => `git+${pathToFileURL(ROOT)}`],
])('installed from %s, the demo runs', { timeout: 600_000 }, (_, source) => {
  const path = install(source());
  expect(run(path(), path('node_modules/.bin/chronosplit'), 'demo', '--out', 'demo')).toContain(
    'report.html',
  );
  expect(readJson(path('demo/snapshot/manifest.json')).counts.train).toBeGreaterThan(0);
});

test("the root, which a git URL installs, has the CLI's dependencies", () => {
  expect(manifestOf('.').dependencies).toEqual(manifestOf('apps/cli').dependencies);
});

test('tarballs copied into a project install again from its lock file, and share one InputError', () => {
  const code = `import { InputError } from '@chronosplit/temporal';
    import { evaluate } from '@chronosplit/metrics';
    try { evaluate([{ label: 'sit' }]); } catch (error) { console.log(error instanceof InputError); }`;
  const first = scratch({ 'package.json': '{}', 'example.mjs': code });
  cpSync(tarballs, first('vendor'), { recursive: true });
  add(first, ...['temporal', 'metrics'].map((name) => `./vendor/chronosplit-${name}-${version}.tgz`));

  const clone = scratch();
  rmSync(first('node_modules'), { recursive: true });
  renameSync(first(), clone());
  run(clone(), 'npm', 'ci', '--no-audit', '--no-fund');
  expect(run(clone(), process.execPath, 'example.mjs')).toBe('true\n');
});

describe.each(LIBRARIES)('%s', (folder) => {
  const { name } = manifestOf(folder);

  test('passes publint', async () => {
    const tarball = new Uint8Array(readFileSync(tarballOf(name))).buffer;
    const { messages } = await publint({ pack: { tarball }, level: 'warning' });
    // Our own packages are `file:` dependencies on purpose. The next test shows that they install.
    const isOurs = ({ code, path }) => code === 'LOCAL_DEPENDENCY' && path.at(-1).startsWith('@chronosplit/');
    expect(messages.filter((message) => !isOurs(message))).toEqual([]);
  });

  test('installs alone and works from ESM and CommonJS, with types', () => {
    const [{ code, output }] = readmeExamples(readFileSync(join(ROOT, folder, 'README.md'), 'utf8'));
    // The directive fails unless the import has real types.
    const typed = `import * as library from '${name}';\n// @ts-expect-error\nlibrary.noSuchExport;\n`;
    const path = install(tarballOf(name), {
      'example.mjs': code,
      'typed.mts': typed,
      'typed.cts': typed,
    });
    expect(
      Number(run(path(), process.execPath, '-p', `String(Object.keys(require('${name}')).length)`)),
    ).toBeGreaterThan(0);
    run(
      path(),
      tool('tsc'),
      '--noEmit',
      '--strict',
      '--skipLibCheck',
      '--module',
      'nodenext',
      'typed.mts',
      'typed.cts',
    );

    const binaries = readdirSync(path('node_modules'), { recursive: true }).filter((file) =>
      /\.(node|wasm)$/.test(file),
    );
    expect(binaries.length > 0).toBe(NATIVE.includes(folder));
    expect(existsSync(path(`node_modules/${name}/LICENSE`))).toBe(true);

    // An example may show the package together with one that it does not depend on.
    const others = code
      .match(/@chronosplit\/[a-z]+/g)
      .filter((other) => !existsSync(path(`node_modules/${other}`)));
    if (others.length > 0) add(path, ...others.map(tarballOf));
    expect(run(path(), process.execPath, 'example.mjs')).toBe(output);
  });
});
