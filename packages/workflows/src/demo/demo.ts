import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { parseOptions } from '@chronosplit/core';
import { FileWorker, hashFiles } from '@chronosplit/io';
import { FORMAT_VERSION, type Manifest } from '@chronosplit/snapshot';
import * as z from 'zod';
import { type CalibrateResult, calibrateFiles } from '../calibrate';
import { type EvaluationSummary, evaluateFiles } from '../evaluate';
import { writeJson } from '../json-file';
import { outputOptions, writeOutput } from '../output';
import { predictFiles } from '../predict';
import { BASELINE } from '../predict/baseline-model';
import type { RunContext } from '../progress';
import { splitFiles } from '../split/split-files';
import { SYNTHETIC, syntheticWindows } from './synthetic-windows';

export const demoOptions = z.strictObject({
  ...outputOptions.shape,
  out: outputOptions.shape.out.default('chronosplit-demo'),
});
export type DemoOptions = z.input<typeof demoOptions>;

const NAMES = {
  windows: 'synthetic-windows.parquet',
  snapshot: 'snapshot',
  predictions: 'baseline-predictions.parquet',
  evaluation: 'evaluation',
  calibration: 'calibration',
  record: 'demo.json',
};
type Paths = Record<keyof typeof NAMES, string>;

const pathsIn = (folder: string) =>
  Object.fromEntries(Object.entries(NAMES).map(([key, name]) => [key, join(folder, name)])) as Paths;

export interface DemoResult {
  synthetic: typeof SYNTHETIC;
  model: typeof BASELINE;
  paths: Paths;
  manifest: Manifest;
  evaluation: EvaluationSummary;
  calibration: CalibrateResult;
}

/** Splits synthetic data, fits the baseline, evaluates and calibrates it, all into one folder. */
export async function runDemo(given: DemoOptions = {}, context: RunContext = {}): Promise<DemoResult> {
  const { out, force } = parseOptions(demoOptions, given);
  return writeOutput({ out, force: force || (await holdsOnlyADemo(out)) }, [], async (folder) => {
    const { windows, snapshot, predictions, ...paths } = pathsIn(folder);
    await FileWorker.use(false, (worker) => worker.run('writeResult', windows, syntheticWindows()));
    const manifest = await splitFiles(
      { inputs: [windows], out: snapshot, critical: ['heart_rate'] },
      context,
    );
    await predictFiles({ snapshot, model: BASELINE, out: predictions }, context);
    const evaluation = await evaluateFiles({ predictions, snapshot, out: paths.evaluation }, context);
    const calibration = await calibrateFiles({ predictions, snapshot, out: paths.calibration }, context);

    const hashes = await hashFiles([windows, predictions]);
    const outputs = [NAMES.windows, NAMES.predictions].map((name, index) => ({ name, ...hashes[index] }));
    const about = { synthetic: SYNTHETIC, model: BASELINE } as const;
    await writeJson(paths.record, { formatVersion: FORMAT_VERSION, ...about, outputs });
    return { ...about, paths: pathsIn(out), manifest, evaluation, calibration };
  });
}

/** An earlier demo is replaced unasked. Any other result, even one added to a demo's folder, needs --force. */
async function holdsOnlyADemo(folder: string): Promise<boolean> {
  const names = await readdir(folder).catch((): string[] => []);
  return names.includes(NAMES.record) && names.every((name) => Object.values(NAMES).includes(name));
}
