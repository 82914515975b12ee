import { copyFileSync, cpSync, existsSync, renameSync, rmSync, utimesSync } from 'node:fs';
import {
  applyCalibratorsToFiles,
  auditFiles,
  benchmarkCompare,
  benchmarkSplitFiles,
  calibrateFiles,
  driftFiles,
  evaluateFiles,
  predictFiles,
  splitFiles,
  verifySnapshot,
} from '@chronosplit/workflows/internal';
import { expect, test } from 'vitest';
import { csv, scratch } from '../../../test/support/files';
import { windowsOf } from '../../../test/support/windows';

const more = (index) => ({ label: 'ab'[index % 2], hr: 60 + (index % 7) });

async function project() {
  const at = scratch({
    'w.csv': csv(['ann', 'bob'].flatMap((user) => windowsOf(user, 60, more))),
    'later.csv': csv(windowsOf('cy', 10, more)),
    't.csv': csv(Array.from({ length: 40 }, (_, index) => more(index))),
  });
  await splitFiles({ inputs: [at('w.csv')], out: at('snap') });
  await predictFiles({ snapshot: at('snap'), model: 'baseline', out: at('p.parquet') });
  await calibrateFiles({ snapshot: at('snap'), predictions: at('p.parquet'), out: at('cal') });
  await benchmarkSplitFiles({ inputs: [at('t.csv')], target: 'label', out: at('bench') });
  await predictFiles({ snapshot: at('bench'), model: 'baseline', out: at('b.parquet') });
  return at;
}

const COMMANDS = [
  ['w.csv', splitFiles, (at) => ({ inputs: [at('w.csv')] })],
  ['t.csv', benchmarkSplitFiles, (at) => ({ inputs: [at('t.csv')], target: 'label' })],
  ['b.parquet', benchmarkCompare, (at) => ({ snapshot: at('bench'), predictions: [at('b.parquet')] })],
  ['p.parquet', evaluateFiles, (at) => ({ snapshot: at('snap'), predictions: at('p.parquet') })],
  ['p.parquet', calibrateFiles, (at) => ({ snapshot: at('snap'), predictions: at('p.parquet') })],
  [
    'p.parquet',
    applyCalibratorsToFiles,
    (at) => ({ calibrators: at('cal/calibrators.json'), predictions: at('p.parquet') }),
  ],
  ['later.csv', auditFiles, (at) => ({ train: at('w.csv'), test: at('later.csv') })],
  ['w.csv', verifySnapshot, (at) => ({ snapshot: at('snap'), inputs: [at('w.csv')] }), 'Hashing'],
  ['snap/train.csv', predictFiles, (at) => ({ snapshot: at('snap'), model: 'baseline' }), 'Reading'],
  [
    'snap/train.csv',
    driftFiles,
    (at) => ({
      snapshot: at('snap'),
      model: 'baseline',
      history: '20m',
      horizon: '20m',
      step: '20m',
      restart: true,
    }),
    'Reading',
  ],
];

/** Only the inode tells the new file from the old. */
function replace(path) {
  copyFileSync(path, `${path}.new`);
  utimesSync(`${path}.new`, 1, 1);
  renameSync(`${path}.new`, path);
}

test.each([
  ['deleted', rmSync],
  ['replaced', replace],
])('an input that is %s at any stage of any command is input_changed', async (_, change) => {
  const at = await project();
  for (const [name, command, options, stageBeforeFinding] of COMMANDS) {
    const run = (onStage) =>
      command({ ...options(at), out: at('out.csv') }, { onProgress: ({ stage }) => onStage(stage) });
    const stages = new Set();
    await run((stage) => stages.add(stage));
    rmSync(at('out.csv'), { recursive: true });
    stages.delete(stageBeforeFinding);
    expect(stages.size, command.name).toBeGreaterThan(0);

    cpSync(at(name), at('saved'));
    for (const chosen of stages) {
      utimesSync(at(name), 1, 1);
      let isChanged = false;
      const outcome = await run((stage) => {
        if (stage === chosen && !isChanged) change(at(name));
        isChanged ||= stage === chosen;
      }).catch((error) => error);
      expect(outcome, `${command.name}, ${chosen}`).toMatchObject({ code: 'input_changed' });
      expect(existsSync(at('out.csv'))).toBe(false);
      cpSync(at('saved'), at(name));
    }
  }
});
