// Packs the built libraries and CLI: node scripts/pack.mjs [FOLDER]
import { execFileSync } from 'node:child_process';
import { cpSync, globSync, mkdirSync, mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const ROOT = join(import.meta.dirname, '..');
const out = resolve(process.argv[2] ?? join(ROOT, 'dist'));

const packages = globSync(['packages/*/package.json', 'apps/cli/package.json'], { cwd: ROOT }).map(
  (file) => ({
    folder: join(ROOT, file, '..'),
    manifest: JSON.parse(readFileSync(join(ROOT, file), 'utf8')),
  }),
);
const tarballs = new Map(
  packages.map(({ manifest: { name, version } }) => [
    name,
    `${name.replace('@', '').replace('/', '-')}-${version}.tgz`,
  ]),
);

using staging = mkdtempDisposableSync(join(tmpdir(), 'chronosplit-pack-'));
const staged = packages.map(({ folder, manifest: { scripts, devDependencies, ...manifest } }, index) => {
  // The packages are in no registry. npm looks for a `file:` dependency beside the tarball that names it.
  for (const name of Object.keys(manifest.dependencies ?? {})) {
    if (tarballs.has(name)) manifest.dependencies[name] = `file:${tarballs.get(name)}`;
  }
  const copy = join(staging.path, String(index));
  for (const file of [...manifest.files, ...globSync('README.md', { cwd: folder })]) {
    cpSync(join(folder, file), join(copy, file), { recursive: true });
  }
  cpSync(join(ROOT, 'LICENSE'), join(copy, 'LICENSE'));
  writeFileSync(join(copy, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
  return copy;
});

mkdirSync(out, { recursive: true });
execFileSync('npm', ['pack', '--loglevel=error', '--pack-destination', out, ...staged], { stdio: 'inherit' });
