// Splits and evaluates 100M synthetic rows within the default memory, and checks the bytes against a run that holds
// them all. Needs 10 GB of disk and 6 GB of memory. Usage: node bench/large.mjs
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';

const here = (...parts) => join(import.meta.dirname, ...parts);
const FOLDER = here('data/100m');
const PYTHON = process.env.CHRONOSPLIT_PYTHON ?? here('../.peers/bin/python');
const python = (...args) => execFileSync(PYTHON, args, { cwd: FOLDER, encoding: 'utf8' });

for (const folder of ['w', 'p']) mkdirSync(join(FOLDER, folder), { recursive: true });
for (let part = 0; part < 10 && !existsSync(join(FOLDER, 'p/9.pred.parquet')); part++) {
  python(here('peers/generate.py'), `${part}`, '--rows', '10000000', '--users', '1000', '--seed', `1${part}`);
  for (const [folder, name] of [
    ['w', `${part}.parquet`],
    ['p', `${part}.pred.parquet`],
  ])
    renameSync(join(FOLDER, name), join(FOLDER, folder, name));
}

function measure(title, args, out) {
  const command = [process.execPath, here('../apps/cli/dist/main.js'), ...args, '--out', out, '--force'];
  const { seconds, bytes } = JSON.parse(python(here('measure.py'), ...command));
  console.log(`| ${title} | ${seconds.toFixed(0)} s | ${Math.round(bytes / 1e6)} MB |`);
}

function bothWays(title, args, out, result) {
  measure(title, args, out);
  measure('the same with `--memory 20GB`', [...args, '--memory', '20GB'], `${out}-whole`);
  const [parts, whole] = [out, `${out}-whole`].map((folder) => readFileSync(join(FOLDER, folder, result)));
  if (!parts.equals(whole)) throw new Error(`${result} differs`);
}

const split = ['split', 'w', '--critical', 'f0,f1'];
console.log('| job | time | peak memory |\n|---|---|---|');
bothWays('split, assignments only', [...split, '--assignments-only'], 'snapshot', 'manifest.json');
measure('split, partitions written', split, 'partitions');
measure('evaluate, with its own labels', ['evaluate', 'p'], 'own');
if (!existsSync(join(FOLDER, 'test.parquet'))) {
  python(
    '-c',
    `import polars as pl
pl.concat([pl.scan_parquet('snapshot/assignments.parquet').select('row_id', 'split'), pl.scan_parquet('p/*.parquet')], how='horizontal'
).filter(split='test').select('row_id', '^p_.*$').sink_parquet('test.parquet', compression='snappy')`,
  );
}
bothWays(
  'evaluate, the test rows against the snapshot',
  ['evaluate', 'test.parquet', '--snapshot', 'snapshot'],
  'scores',
  'metrics.json',
);
