import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as workflows from '@chronosplit/workflows';
import { csv, sql } from './files';

// Names that share a long start and a long end, so that cutting any part but the middle makes them the same.
const pad = (i) => String(i).padStart(3, '0');
export const featureName = (i) => `wrist_accelerometer_band_energy_${pad(i)}_rolling_mean_of_last_60_seconds`;
export const className = (i) =>
  `Household activities, standing, type ${pad(i)}, with light effort of the arms`;
export const userName = (i) => `study-2026-northern-region-site-${pad(i)}-participant-with-wrist-device`;
export const modelName = (i) => `gradient-boosting-depth-${i}-tuned-on-all-features-final`;

const WEEKS = 52;
const ROWS_A_WEEK = 14;
const USERS = 10;
const CLASSES = 36;

function random(seed) {
  return () => {
    seed = (seed * 16807) % 2147483647;
    return seed / 2147483647;
  };
}

/** A year of rows, whose first three features move in the weeks for which `hasMoved` is true. */
function year(featureCount, hasMoved) {
  const next = random(7);
  return Array.from({ length: WEEKS * ROWS_A_WEEK * USERS }, (_, row) => {
    const step = Math.floor(row / USERS);
    const shift = hasMoved(Math.floor(step / ROWS_A_WEEK)) ? 30 : 0;
    const code = Math.floor(next() * CLASSES);
    const features = Array.from({ length: featureCount }, (_, i) => [
      featureName(i),
      Math.round(10 * (i < 3 ? code + 6 * (next() + next()) + shift : 9 * next())),
    ]);
    return {
      user_id: userName(row % USERS),
      timestamp: new Date(Date.UTC(2025, 0, 6, 12 * step)),
      code,
      shift,
      ...Object.fromEntries(features),
    };
  });
}

const quoted = (text) => `"${text}"`;

/** Makes every kind of report under `folder`, from the demo and from awkward data. */
export async function makeReports(folder) {
  const at = (name) => join(folder, name);
  const write = (name, rows) => {
    writeFileSync(at(name), csv(rows));
    return at(name);
  };
  const next = random(11);
  await workflows.runDemo({ out: at('demo') });

  // Many classes, with a champion to compare against.
  const rows = year(4, (week) => week >= 46).map(({ code, shift, ...row }) => ({
    ...row,
    label: quoted(className(code)),
    device: quoted(
      `Wrist device of the second generation, firmware ${Math.floor(4 * next())}, worn on the left`,
    ),
  }));
  const snapshot = at('split');
  await workflows.splitFiles({ inputs: [write('classes.csv', rows)], out: snapshot, ignore: ['device'] });
  await workflows.foldsFiles({ snapshot, count: 4, out: at('folds') });
  const predictions = at('baseline.parquet');
  await workflows.predictFiles({ snapshot, model: 'baseline', out: predictions });
  const guesses = rows.map(({ label }, row_id) => ({
    row_id,
    prediction: next() < 0.5 ? label : quoted(className(0)),
  }));
  const model = write('model.csv', guesses);
  await workflows.recordModel({ snapshot, model, name: modelName(1), out: at('champion') });
  await workflows.evaluateFiles({
    snapshot,
    predictions,
    against: model,
    againstRecord: at('champion'),
    by: ['device'],
    gates: ['difference.overall.intervals.macroF1.low>0', 'overall.accuracy>0'],
    out: at('evaluation'),
  });
  await workflows.calibrateFiles({ snapshot, predictions, out: at('calibration') });
  await workflows.recordModel({
    snapshot,
    model: predictions,
    name: modelName(2),
    evaluation: at('evaluation'),
    calibrators: at('calibration'),
    out: at('card'),
  });
  await workflows.driftFiles({ snapshot, model: 'baseline', out: at('drift') });
  await workflows.auditFiles({
    train: [
      write(
        'train-of-a-shuffled-split.csv',
        rows.filter((_, row) => row % 7 !== 0),
      ),
    ],
    test: [
      write(
        'test-of-a-shuffled-split.csv',
        rows.filter((_, row) => row % 7 < 2),
      ),
    ],
    out: at('audit'),
  });

  // Two classes and 200 features. They move from 2025-06-09 to 2025-06-29, and then move back.
  const log = year(200, (week) => week >= 22 && week < 25).map(({ code, shift, ...row }) => ({
    ...row,
    label: code % 2 ? 'fraud' : 'fine',
    p_fraud: (shift ? next() : 0.3 * (code % 2) + 0.7 * next()).toFixed(3),
  }));
  const scored = { positive: 'fraud' };
  await workflows.monitorFiles({ inputs: [write('log.csv', log)], ...scored, out: at('monitor') });
  await workflows.evaluateFiles({ predictions: at('log.csv'), ...scored, out: at('two-classes') });

  // A regression on large amounts.
  const prices = year(4, () => false).map(({ code, shift, ...row }) => ({
    ...row,
    label: (1e6 * (code + 9 * next())).toFixed(2),
  }));
  const regression = { snapshot: at('regression-split') };
  await workflows.splitFiles({ inputs: [write('prices.csv', prices)], out: regression.snapshot });
  await workflows.predictFiles({ ...regression, model: 'baseline', out: at('prices.parquet') });
  await workflows.evaluateFiles({
    ...regression,
    predictions: at('prices.parquet'),
    against: write(
      'mean.csv',
      prices.map((_, row_id) => ({ row_id, prediction: 2.2e7 })),
    ),
    by: [featureName(0)],
    out: at('regression'),
  });
  await workflows.recordModel({
    ...regression,
    model,
    evaluation: at('regression'),
    out: at('regression-card'),
  });
  await workflows.driftFiles({
    ...regression,
    model: 'baseline',
    step: '1mo',
    horizon: '1mo',
    out: at('regression-drift'),
  });

  const benchmark = at('benchmark');
  await workflows.benchmarkSplitFiles({ inputs: [at('classes.csv')], target: 'label', out: benchmark });
  const testRows = await sql(`SELECT row_id FROM '${benchmark}/test.csv'`);
  const models = [1, 2, 3].map((i) =>
    write(
      `${modelName(i)}.csv`,
      testRows.map(({ row_id }) => ({ row_id, prediction: rows[next() < i / 4 ? row_id : 0].label })),
    ),
  );
  await workflows.benchmarkCompare({ snapshot: benchmark, predictions: models, out: at('comparison') });
}
