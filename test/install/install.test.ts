// These need the npm registry and take minutes, so they have their own command: npm run test:install
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { readJson, scratch } from '../support/files';
import { readmeExamples } from '../support/readme';

const ROOT = join(import.meta.dirname, '../..');
const LIBRARIES = readdirSync(join(ROOT, 'packages')).map((name) => `packages/${name}`);
const FOLDERS = [...LIBRARIES, 'apps/cli'];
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
const tarballOf = (name) => join(tarballs, `${name.replace('/', '-')}.tgz`);

beforeAll(() => {
  tarballs = mkdtempSync(join(tmpdir(), 'chronosplit-tarballs-'));
  for (const folder of FOLDERS)
    run(join(ROOT, folder), tool('pnpm'), 'pack', '--out', tarballOf(manifestOf(folder).name));
});
afterAll(() => rmSync(tarballs, { recursive: true }));

/** A new project with one dependency. Our other packages are not published, so it is told where they are. */
function install(name, source, files = {}) {
  const overrides = Object.fromEntries(
    LIBRARIES.map((folder) => manifestOf(folder).name).map((other) => [other, `file:${tarballOf(other)}`]),
  );
  const path = scratch({
    ...files,
    'package.json': JSON.stringify({ dependencies: { [name]: source }, overrides }),
  });
  run(path(), 'npm', 'install', '--no-audit', '--no-fund');
  return path;
}

test.each([
  ['a tarball', () => `file:${tarballOf('chronosplit')}`],
  ['the last commit, by its git URL', () => `git+${pathToFileURL(ROOT)}`],
])('installed from %s, the demo runs', { timeout: 600_000 }, (_, source) => {
  const path = install('chronosplit', source());
  expect(run(path(), path('node_modules/.bin/chronosplit'), 'demo', '--out', 'demo')).toContain(
    'report.html',
  );
  expect(readJson(path('demo/snapshot/manifest.json')).counts.train).toBeGreaterThan(0);
});

test("the root, which a git URL installs, has the CLI's dependencies", () => {
  expect(manifestOf('.').dependencies).toEqual(manifestOf('apps/cli').dependencies);
});

describe.each(LIBRARIES)('%s', (folder) => {
  const { name } = manifestOf(folder);

  test('passes publint', () => {
    expect(run(ROOT, tool('publint'), 'run', tarballOf(name), '--strict')).not.toMatch(/Errors|Warnings/);
  });

  test('installs alone and works from ESM and CommonJS, with types', () => {
    const [{ code, output }] = readmeExamples(readFileSync(join(ROOT, folder, 'README.md'), 'utf8'));
    // The directive fails unless the import has real types.
    const typed = `import * as library from '${name}';\n// @ts-expect-error\nlibrary.noSuchExport;\n`;
    const path = install(name, `file:${tarballOf(name)}`, {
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
    for (const other of others) {
      run(path(), 'npm', 'pkg', 'set', `dependencies.${other}=file:${tarballOf(other)}`);
      run(path(), 'npm', 'install', '--no-audit', '--no-fund');
    }
    expect(run(path(), process.execPath, 'example.mjs')).toBe(output);
  });
});
