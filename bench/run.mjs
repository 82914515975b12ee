// Races the built CLI against its peers, whole process. Usage: pnpm bench [--runs N] [--peers PATTERN] [PATTERN]
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { cpus, totalmem } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { DATA, JOBS } from './jobs.mjs';

const here = (...parts) => join(import.meta.dirname, ...parts);
const CLI = here('../apps/cli/dist/main.js');
const FOLDER = here('data');
const PYTHON = process.env.CHRONOSPLIT_PYTHON ?? here('../.peers/bin/python');

const { values, positionals } = parseArgs({
  options: { runs: { type: 'string', default: '5' }, peers: { type: 'string', default: '' } },
  allowPositionals: true,
});
const python = (...args) => execFileSync(PYTHON, args, { cwd: FOLDER, encoding: 'utf8' }).trim();
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

function measure([first, ...rest], output) {
  const program = first.endsWith('.py') ? [PYTHON, here('peers', first)] : [process.execPath, CLI, first];
  rmSync(join(FOLDER, output), { recursive: true, force: true });
  return JSON.parse(python(here('measure.py'), ...program, ...rest));
}

function race(job) {
  if (!existsSync(join(FOLDER, `${job.data}.pred.parquet`)))
    python(here('peers/generate.py'), job.data, ...DATA[job.data]);
  for (const [output, command] of Object.entries(job.needs ?? {}))
    if (!existsSync(join(FOLDER, output))) measure(command, output);
  const rivals = Object.entries(job.peers)
    .filter(([name]) => new RegExp(values.peers).test(name))
    .map(([name, command]) => ({ name, command, runs: [] }));
  const own = [];
  let agreement = '';
  // Turns alternate, so that a slow spell of the machine hits all alike. The first is a warm-up.
  for (let turn = 0; turn <= Number(values.runs); turn++) {
    own.push(measure(job.ours, 'ours'));
    for (const { name, command, runs } of rivals) {
      runs.push(measure(command, 'peer'));
      if (turn === 0 && job.agree?.[1] === name) agreement = python(here(job.agree[0]), 'ours', 'peer');
    }
  }
  const typical = (runs, key) => median(runs.slice(1).map((run) => run[key]));
  const cost = (runs) =>
    `${typical(runs, 'seconds').toFixed(2)} s, ${Math.round(typical(runs, 'bytes') / 1e6)} MB`;
  return rivals.map(({ name, runs }) => {
    const speed = median(runs.map((run, turn) => run.seconds / own[turn].seconds).slice(1));
    const memory = typical(own, 'bytes') / typical(runs, 'bytes');
    return [
      cost(own),
      name,
      cost(runs),
      `${speed.toFixed(2)}x`,
      memory.toFixed(2),
      job.agree?.[1] === name ? agreement : '',
    ];
  });
}

if (!existsSync(PYTHON)) {
  console.error('The peers need Python. Set CHRONOSPLIT_PYTHON, or run:');
  console.error(
    '  micromamba create -y -p ./.peers -c conda-forge python=3.12 polars pandas pyarrow scikit-learn',
  );
  process.exit(2);
}
mkdirSync(FOLDER, { recursive: true });
const versions = python(
  '-c',
  "import polars, pandas, sklearn; print(*(f'{m.__name__} {m.__version__}' for m in (polars, pandas, sklearn)), sep=', ')",
);
console.log(
  `${cpus().length} x ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB; Node ${process.version}, ${versions}\n`,
);
console.log(
  '| job | chronosplit | peer | its cost | speed | memory | check |\n|---|---|---|---|---|---|---|',
);
for (const [name, job] of Object.entries(JOBS)) {
  if (!new RegExp(positionals[0] ?? '').test(name)) continue;
  for (const cells of race(job)) console.log(`| ${[name, ...cells].join(' | ')} |`);
}
