// Times every command once, in seconds. Usage: node bench/width.mjs [--rows 20000,1000000] [--routes cli,library,server]
//   [--commands PATTERN] [SHAPE_PATTERN]
import { spawnSync } from 'node:child_process';
import {
  createReadStream,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { CLI, startServer } from '../apps/server/test/server.mjs';
import { SHAPES, writeShape } from './shapes.mjs';

const text = (fallback) => ({ type: 'string', default: fallback });
const { values, positionals } = parseArgs({
  options: { rows: text('20000,1000000'), routes: text('cli'), commands: text('') },
  allowPositionals: true,
});

const [inputs, snapshot, predictions] = [['input'], 'split', 'predict.parquet'];
/** Each step's kind of run, workflow and options. Its output has its name, by which later steps refer to it. */
const STEPS = {
  split: ['split', 'splitFiles', { inputs, critical: ['f0'] }],
  folds: ['folds', 'foldsFiles', { snapshot }],
  'predict.parquet': ['predict', 'predictFiles', { snapshot, model: 'baseline' }],
  evaluate: ['evaluate', 'evaluateFiles', { predictions, snapshot }],
  calibrate: ['calibrate', 'calibrateFiles', { predictions, snapshot }],
  'apply.parquet': [
    'calibrate-apply',
    'applyCalibratorsToFiles',
    { predictions, snapshot, calibrators: 'calibrate' },
  ],
  drift: ['drift', 'driftFiles', { predictions, snapshot }],
  audit: ['audit', 'auditFiles', { snapshot }],
  verify: ['verify', 'verifySnapshot', { snapshot, inputs }],
  diff: ['diff', 'diffFolders', { earlier: snapshot, later: snapshot }],
  benchmark: [
    'benchmark-split',
    'benchmarkSplitFiles',
    { inputs, target: 'label', independentRows: true, features: ['f*'] },
  ],
  'scores.parquet': ['predict', 'predictFiles', { snapshot: 'benchmark', model: 'baseline' }],
  compare: [
    'benchmark-compare',
    'benchmarkCompare',
    { predictions: ['scores.parquet'], snapshot: 'benchmark' },
  ],
};

/** The others cost rows times classes. */
const WITHOUT_PROBABILITIES = ['split', 'folds', 'audit', 'verify', 'diff', 'benchmark'];

function onDisk(name, input) {
  const options = { ...STEPS[name][2], out: ['verify', 'diff'].includes(name) ? undefined : name };
  if (options.inputs) options.inputs = [input];
  if (options.calibrators) options.calibrators += '/calibrators.json';
  return options;
}

/** Exit 1 is a finding, such as a drift alert, unless it comes with a stack. */
function node(cwd, args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  if (status !== 0 && (status !== 1 || /\n {4}at /.test(stderr))) throw new Error(stderr.slice(0, 1000));
  return stdout;
}

async function timed(work) {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

/** Each gives a function that times a step, and one to call at the end. The library's time leaves out Node's start. */
const ROUTES = {
  cli: (cwd, input) => ({
    time(name) {
      writeFileSync(join(cwd, 'options.json'), JSON.stringify(onDisk(name, input)));
      return timed(() => node(cwd, [CLI, ...STEPS[name][0].split('-'), '--config', 'options.json']));
    },
  }),
  library: (cwd, input) => ({
    time(name) {
      const workflows = JSON.stringify(import.meta.resolve('../packages/workflows/dist/index.js'));
      const script = `const { ${STEPS[name][1]}: run } = await import(${workflows}), began = performance.now();
        await run(${JSON.stringify(onDisk(name, input))}); console.log((performance.now() - began) / 1000);`;
      return Number(node(cwd, ['--input-type=module', '-e', script]));
    },
  }),
  async server(cwd, input) {
    const server = await startServer(join(cwd, 'data'));
    const ids = { input: [] };
    for (const name of readdirSync(input))
      ids.input.push((await server.upload(name, createReadStream(join(input, name)))).id);
    const withIds = (value) => (Array.isArray(value) ? value.flatMap(withIds) : (ids[value] ?? value));
    return {
      time: (name) =>
        timed(async () => {
          const [kind, , options] = STEPS[name];
          const run = await server.run(
            kind,
            Object.fromEntries(Object.entries(options).map(([key, value]) => [key, withIds(value)])),
          );
          if (run.status !== 'done') throw new Error(run.error?.detail);
          ids[name] = run.id;
        }),
      end: () => server.stop('SIGTERM'),
    };
  },
};

const names = Object.keys(STEPS).filter((name) => new RegExp(values.commands).test(name));
console.log(
  `| shape | rows | through | ${names.map((name) => name.split('.')[0]).join(' | ')} |\n|${'---|'.repeat(names.length + 3)}`,
);
for (const [title, shape] of Object.entries(SHAPES)) {
  if (!new RegExp(positionals[0] ?? '').test(title)) continue;
  for (const rows of values.rows.split(',').map(Number)) {
    if (rows > shape.mostRows) continue;
    const input = join(import.meta.dirname, 'data', 'shapes', `${title.replace(/\W+/g, '-')}-${rows}`);
    mkdirSync(join(input, '..'), { recursive: true });
    if (!existsSync(input)) await writeShape(input, rows, shape);
    for (const routeName of values.routes.split(',')) {
      const cwd = mkdtempSync(join(tmpdir(), 'chronosplit-bench-'));
      const route = await ROUTES[routeName](cwd, input);
      const cells = [];
      for (const name of names) {
        if (rows > shape.mostScoredRows && !WITHOUT_PROBABILITIES.includes(name)) {
          cells.push('');
          continue;
        }
        try {
          cells.push((await route.time(name)).toFixed(1));
        } catch (error) {
          cells.push('refused');
          console.error(`${name}: ${error.message}`);
        }
      }
      await route.end?.();
      rmSync(cwd, { recursive: true });
      console.log(`| ${[title, rows.toLocaleString('en'), routeName, ...cells].join(' | ')} |`);
    }
  }
}
