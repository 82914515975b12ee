// Writes dist/chronosplit-*.whl for this platform: the Python package, the built CLI and the modules that it loads.
// A wheel is a zip file with some metadata, so making one needs only Node.
import { createHash } from 'node:crypto';
import {
  existsSync,
  globSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { findPackageJSON } from 'node:module';
import { dirname, join, sep } from 'node:path';
import { zipSync } from 'fflate';

const ROOT = join(import.meta.dirname, '../../..');
const CLI = join(ROOT, 'apps/cli');
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const { version, description, license } = readJson(join(CLI, 'package.json'));

/** The wheel's content, by path. */
const files = new Map();

function addFolder(from, to, pattern = '**') {
  for (const name of globSync(pattern, { cwd: from, exclude: ['node_modules/**', '**/*.d.ts'] }).sort()) {
    if (statSync(join(from, name)).isFile())
      files.set(`${to}/${name.replaceAll(sep, '/')}`, readFileSync(join(from, name)));
  }
}

/** Side by side, since Windows limits a path's length. Of optional ones, only this platform's binary is installed. */
function addDependencies(manifest, to) {
  const { dependencies = {}, optionalDependencies = {} } = readJson(manifest);
  for (const name of Object.keys({ ...dependencies, ...optionalDependencies })) {
    let found;
    try {
      found = realpathSync(findPackageJSON(name, manifest));
    } catch (error) {
      if (name in optionalDependencies) continue;
      throw error;
    }
    if (files.get(`${to}/node_modules/${name}/package.json`)?.equals(readFileSync(found)) === false)
      throw new Error(`The CLI needs two versions of ${name}, and the wheel has room for one.`);
    addFolder(dirname(found), `${to}/node_modules/${name}`);
    addDependencies(found, to);
  }
}

function platformTag() {
  const { platform, arch } = process;
  if (platform === 'win32') return arch === 'x64' ? 'win_amd64' : `win_${arch}`;
  const machine = arch === 'x64' ? 'x86_64' : platform === 'linux' && arch === 'arm64' ? 'aarch64' : arch;
  if (platform === 'darwin') return `macosx_11_0_${machine}`;
  if (!process.report.getReport().header.glibcVersionRuntime) return `musllinux_1_2_${machine}`;
  // The newest glibc that a binary asks for, and no older than Node itself needs.
  const minors = [...files]
    .filter(([name]) => /\.(node|so)$/.test(name))
    .flatMap(([, bytes]) =>
      Array.from(bytes.toString('latin1').matchAll(/GLIBC_2\.(\d+)/g), ([, minor]) => +minor),
    );
  return `manylinux_2_${Math.max(28, ...minors)}_${machine}`;
}

if (!existsSync(join(CLI, 'dist/bridge.js')))
  throw new Error('Build the CLI first, or use `npm run pack:python`.');
addFolder(join(ROOT, 'apps/python/src/chronosplit'), 'chronosplit', '*.{py,typed}');
addFolder(CLI, 'chronosplit/_cli', '{package.json,dist/**}');
addDependencies(join(CLI, 'package.json'), 'chronosplit/_cli');

const tag = `py3-none-${platformTag()}`;
const info = `chronosplit-${version}.dist-info`;
const addInfo = (name, text) => files.set(`${info}/${name}`, Buffer.from(text));
addInfo(
  'METADATA',
  `Metadata-Version: 2.4
Name: chronosplit
Version: ${version}
Summary: ${description}
License-Expression: ${license}
License-File: LICENSE
Requires-Python: >=3.11
Requires-Dist: numpy>=2
Requires-Dist: pyarrow>=18
Requires-External: nodejs (>=26)
Description-Content-Type: text/markdown

${readFileSync(join(ROOT, 'docs/python.md'), 'utf8')}`,
);
addInfo('WHEEL', `Wheel-Version: 1.0\nGenerator: chronosplit\nRoot-Is-Purelib: false\nTag: ${tag}\n`);
addInfo('entry_points.txt', '[console_scripts]\nchronosplit = chronosplit.__main__:main\n');
addInfo('licenses/LICENSE', readFileSync(join(ROOT, 'LICENSE')));
const lines = [...files].map(
  ([name, bytes]) =>
    `${name},sha256=${createHash('sha256').update(bytes).digest('base64url')},${bytes.length}\n`,
);
addInfo('RECORD', `${lines.join('')}${info}/RECORD,,\n`);

const out = join(ROOT, 'dist');
mkdirSync(out, { recursive: true });
for (const earlier of globSync('chronosplit-*.whl', { cwd: out })) rmSync(join(out, earlier));
const wheel = join(out, `chronosplit-${version}-${tag}.whl`);
// A fixed date, so that one build gives one wheel.
writeFileSync(wheel, zipSync(Object.fromEntries(files), { mtime: new Date(2020, 0, 1) }));
console.log(wheel);
