import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import {
  auditFiles,
  benchmarkCompare,
  benchmarkSplitFiles,
  calibrateFiles,
  driftFiles,
  evaluateFiles,
  predictFiles,
  splitFiles,
} from '@chronosplit/workflows/internal';
import { expect, test } from 'vitest';
import { csv, scratch } from '../../../test/support/files';
import { windowsOf } from '../../../test/support/windows';

const more = (index) => ({ label: 'ab'[index % 2], hr: 60 + (index % 7) });
const project = () =>
  scratch({
    'w.csv': csv(['ann', 'bob'].flatMap((user) => windowsOf(user, 60, more))),
    't.csv': csv(Array.from({ length: 40 }, (_, index) => more(index))),
  });
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => statSync(`${folder}/${name}`).isFile())
    .sort();

test("--force replaces any command's result, whichever of its files is gone", async () => {
  const at = project();
  const [snapshot, predictions] = [at('snap'), at('p.parquet')];
  await splitFiles({ inputs: [at('w.csv')], out: snapshot });
  await predictFiles({ snapshot, model: 'baseline', out: predictions });
  await benchmarkSplitFiles({ inputs: [at('t.csv')], target: 'label', out: at('bench') });
  await predictFiles({ snapshot: at('bench'), model: 'baseline', out: at('b.parquet') });
  const commands = [
    [splitFiles, { inputs: [at('w.csv')] }],
    [benchmarkSplitFiles, { inputs: [at('t.csv')], target: 'label' }],
    [benchmarkCompare, { snapshot: at('bench'), predictions: [at('b.parquet')] }],
    [evaluateFiles, { snapshot, predictions }],
    [calibrateFiles, { snapshot, predictions }],
    [auditFiles, { snapshot }],
    [driftFiles, { snapshot, foldsOnly: true, history: '20m', horizon: '20m', step: '20m' }],
  ];
  for (const [command, options] of commands) {
    const out = at(command.name);
    await command({ ...options, out });
    const names = filesIn(out);
    expect(names.length).toBeGreaterThan(1);
    for (const name of names) {
      rmSync(`${out}/${name}`);
      await command({ ...options, out, force: true });
      expect(filesIn(out)).toEqual(names);
    }
  }
});

test('the .gitignore that DVC puts beside an output stays', async () => {
  const at = scratch({ 'p.csv': 'label,prediction\na,a\nb,a\n' });
  const evaluate = () => evaluateFiles({ predictions: at('p.csv'), out: at('out'), force: true });
  await evaluate();
  rmSync(at('out/metrics.json'));
  writeFileSync(at('out/.gitignore'), '/metrics.json\n');
  await evaluate();
  expect(filesIn(at('out'))).toEqual(expect.arrayContaining(['metrics.json', 'report.html']));
  expect(readFileSync(at('out/.gitignore'), 'utf8')).toBe('/metrics.json\n');
});

test("with the manifest gone, a user's own or edited files are still kept", async () => {
  const at = project();
  const split = (out) => splitFiles({ inputs: [at('w.csv')], out: at(out), force: true });
  await split('snap');
  rmSync(at('snap/manifest.json'));
  const changes = {
    'train.csv': appendFileSync,
    'test.parquet': writeFileSync,
    'report.html': writeFileSync,
    'manifest.json': writeFileSync,
  };
  for (const [name, change] of Object.entries(changes)) {
    cpSync(at('snap'), at(name), { recursive: true });
    change(at(`${name}/${name}`), '{"mine": true}');
    await expect(split(name)).rejects.toMatchObject({
      code: 'output_exists',
      problem: expect.stringContaining(`"${name}"`),
    });
    expect(readFileSync(at(`${name}/${name}`), 'utf8')).toContain('mine');
  }
});
