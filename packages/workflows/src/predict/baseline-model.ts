import {
  type BaselineModel,
  type Feature,
  fitBaseline,
  fitBaselineRegressor,
  predictBaseline,
  predictBaselineRegressor,
} from '@chronosplit/baseline/internal';
import {
  featureColumn,
  gather,
  optionalColumn,
  type ResultTable,
  shareable,
  type TextColumn,
} from '@chronosplit/core/internal';
import { ResultWriter } from '@chronosplit/io/internal';
import { ROWS_PER_THREAD, Worker } from '../thread/worker';
import { type ModelData, takeCodes } from './model-data';
import { mostProbable } from './most-probable';
import { indexRows, type ModelJob, openScored, type Scored } from './scored';

export const BASELINE = 'baseline';

/** Reads the features once, for any number of fits. */
export async function baselineModel(data: ModelData): Promise<(job: ModelJob) => Promise<Scored>> {
  const { engine } = data.table;
  const predict = await baselinePredictor(data);
  return async (job) => {
    const path = engine.scratchFile('.parquet');
    await new ResultWriter().write(path, await predict(job));
    return openScored(engine, path, job.score);
  };
}

/** The same, with the predictions left in memory, in the order of the job's `score`. */
export async function baselinePredictor(data: ModelData): Promise<(job: ModelJob) => Promise<ResultTable>> {
  const { truth } = data;
  const features = await readFeatures(data);
  return async (job) => ({
    rowCount: job.score.length,
    columns: {
      row_id: { kind: 'integer', values: job.score },
      ...('codes' in truth ? await classify(features, truth, job) : regress(features, truth, job)),
      // A column, unlike file metadata, survives CSV and a trip through pandas.
      model: { kind: 'text', codes: new Uint8Array(job.score.length), values: [BASELINE] },
    },
  });
}

interface Features {
  columns: Feature[];
  /** Where some rows are in the columns. */
  locate(rowIds: Uint32Array): Uint32Array;
}

async function readFeatures({ table, idColumn, features }: ModelData): Promise<Features> {
  const requests = features.map(({ source, isNumeric }) => featureColumn(source, isNumeric));
  const { ids, ...read } = await table.read({
    ...Object.fromEntries(requests.entries()),
    ids: optionalColumn('number', idColumn),
  });
  const positionOf = ids && new Uint32Array(indexRows(ids).buffer);
  return {
    columns: Object.values(read) as Feature[],
    locate: (rowIds) => (positionOf ? gather(positionOf, rowIds) : rowIds),
  };
}

async function classify(
  { columns, locate }: Features,
  truth: TextColumn,
  { train, weights, score }: ModelJob,
): Promise<ResultTable['columns']> {
  const model = fitBaseline(columns, takeCodes(truth, train), weights ?? {}, locate(train));
  const { classes } = model;
  const probabilities = await predictInHalves(model, columns, locate(score));
  return {
    prediction: { kind: 'text', codes: mostProbable({ classes, probabilities }), values: classes },
    ...Object.fromEntries(
      classes.map((name, k) => [`p_${name}`, { kind: 'number', values: probabilities[k] }]),
    ),
  };
}

/** Scoring takes most of the time, so another thread fills half of a long result. */
async function predictInHalves(model: BaselineModel, features: Feature[], rows: Uint32Array) {
  const columns = model.classes.map(() => shareable(Float64Array, rows.length));
  const part = (from: number, to?: number) =>
    [model, features, rows.subarray(from, to), columns.map((column) => column.subarray(from, to))] as const;
  const hasThread = rows.length >= ROWS_PER_THREAD && columns[0].buffer instanceof SharedArrayBuffer;
  const half = rows.length >> 1;
  await Worker.use(hasThread, async (worker) => {
    const other = worker.run('predictBaseline', ...part(half));
    predictBaseline(...part(0, half));
    await other;
  });
  return columns;
}

function regress(
  { columns, locate }: Features,
  truth: Float64Array,
  { train, score }: ModelJob,
): ResultTable['columns'] {
  const model = fitBaselineRegressor(columns, gather(truth, train), locate(train));
  return { prediction: { kind: 'number', values: predictBaselineRegressor(model, columns, locate(score)) } };
}
