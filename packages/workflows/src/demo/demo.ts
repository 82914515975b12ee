import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { parseOptions } from '@chronosplit/core/internal';
import type { Alert } from '@chronosplit/drift/internal';
import { hashFiles, ResultWriter } from '@chronosplit/io/internal';
import { FORMAT_VERSION, type Manifest } from '@chronosplit/snapshot/internal';
import * as z from 'zod';
import { type CalibrateResult, calibrateFiles } from '../calibrate';
import { driftFiles } from '../drift';
import { type EvaluationSummary, evaluateFiles } from '../evaluate';
import { writeJson } from '../json-file';
import { outputOptions, writeOutput } from '../output';
import { predictFiles } from '../predict';
import { BASELINE } from '../predict/baseline-model';
import type { RunContext } from '../progress';
import { splitFiles } from '../split/split-files';
import { SYNTHETIC, type SyntheticOptions, syntheticWindows } from './synthetic-windows';

export const demoOptions = z.strictObject({
  ...outputOptions.shape,
  out: outputOptions.shape.out.default('chronosplit-demo'),
});
export type DemoOptions = z.input<typeof demoOptions>;

/** Drift gets a copy of the data with a fault, which would muddle the other steps. */
const SENSOR_CHANGE_WEEK = 9;

const NAMES = {
  windows: 'synthetic-windows.parquet',
  snapshot: 'snapshot',
  predictions: 'baseline-predictions.parquet',
  evaluation: 'evaluation',
  calibration: 'calibration',
  faultyWindows: 'faulty-sensor-windows.parquet',
  faultySnapshot: 'faulty-sensor-snapshot',
  drift: 'drift',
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
  drift: { sensorChangeWeek: number; alerts: (Alert & { start: string })[] };
}

/** Splits synthetic data, fits the baseline, evaluates and calibrates it and looks for drift, all into one folder. */
export async function runDemo(given: DemoOptions = {}, context: RunContext = {}): Promise<DemoResult> {
  const { out, force } = parseOptions(demoOptions, given);
  return writeOutput({ out, force: force || (await holdsOnlyADemo(out)) }, [], async (folder) => {
    const { windows, snapshot, predictions, ...paths } = pathsIn(folder);
    const manifest = await splitSynthetic(windows, snapshot, {}, context);
    await predictFiles({ snapshot, model: BASELINE, out: predictions }, context);
    const evaluation = await evaluateFiles({ predictions, snapshot, out: paths.evaluation }, context);
    const calibration = await calibrateFiles({ predictions, snapshot, out: paths.calibration }, context);
    const fault = { sensorChangeWeek: SENSOR_CHANGE_WEEK };
    await splitSynthetic(paths.faultyWindows, paths.faultySnapshot, fault, context);
    const { folds } = await driftFiles(
      { snapshot: paths.faultySnapshot, model: BASELINE, out: paths.drift },
      context,
    );
    const alerts = folds.flatMap(({ start, alerts }) => alerts.map((alert) => ({ start, ...alert })));

    const hashes = await hashFiles([windows, predictions, paths.faultyWindows]);
    const outputs = [NAMES.windows, NAMES.predictions, NAMES.faultyWindows].map((name, index) => ({
      name,
      ...hashes[index],
    }));
    const about = { synthetic: SYNTHETIC, model: BASELINE } as const;
    await writeJson(paths.record, { formatVersion: FORMAT_VERSION, ...about, outputs });
    return { ...about, paths: pathsIn(out), manifest, evaluation, calibration, drift: { ...fault, alerts } };
  });
}

async function splitSynthetic(file: string, out: string, options: SyntheticOptions, context: RunContext) {
  await new ResultWriter().write(file, syntheticWindows(options));
  return splitFiles({ inputs: [file], out, critical: ['heart_rate'] }, context);
}

/** An earlier demo is replaced unasked. Any other result, even one added to a demo's folder, needs --force. */
async function holdsOnlyADemo(folder: string): Promise<boolean> {
  const names = await readdir(folder).catch((): string[] => []);
  return names.includes(NAMES.record) && names.every((name) => Object.values(NAMES).includes(name));
}
