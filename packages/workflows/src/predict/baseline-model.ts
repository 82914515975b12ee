import {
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
  type TextColumn,
} from '@chronosplit/core/internal';
import { ResultWriter } from '@chronosplit/io/internal';
import { type ModelData, take, takeCodes } from './model-data';
import { mostProbable } from './most-probable';
import { indexRows, type ModelJob, openScored, type Scored } from './scored';

export const BASELINE = 'baseline';

/** Reads the features once, for any number of fits. */
export async function baselineModel(data: ModelData): Promise<(job: ModelJob) => Promise<Scored>> {
  const { table, truth } = data;
  const featuresOf = await readFeatures(data);
  return async (job) => {
    const rowCount = job.score.length;
    const columns: ResultTable['columns'] = {
      row_id: { kind: 'integer', values: job.score },
      ...('codes' in truth ? classify(featuresOf, truth, job) : regress(featuresOf, truth, job)),
      // A column, unlike file metadata, survives CSV and a trip through pandas.
      model: { kind: 'text', codes: new Uint8Array(rowCount), values: [BASELINE] },
    };
    const path = table.engine.scratchFile('.parquet');
    await new ResultWriter().write(path, { rowCount, columns });
    return openScored(table.engine, path, job.score);
  };
}

type FeaturesOf = (rowIds: Uint32Array) => Feature[];

async function readFeatures({ table, idColumn, features }: ModelData): Promise<FeaturesOf> {
  const requests = features.map(({ source, isNumeric }) => featureColumn(source, isNumeric));
  const { ids, ...read } = await table.read({
    ...Object.fromEntries(requests.entries()),
    ids: optionalColumn('number', idColumn),
  });
  const columns = Object.values(read) as Feature[];
  const positionOf = ids && indexRows(ids);
  return (rows) => {
    const positions = positionOf ? rows.map((rowId) => positionOf[rowId]) : rows;
    return columns.map((column) => take(column, positions));
  };
}

function classify(
  featuresOf: FeaturesOf,
  truth: TextColumn,
  { train, weights, score }: ModelJob,
): ResultTable['columns'] {
  const model = fitBaseline(featuresOf(train), takeCodes(truth, train), weights ?? {});
  const { classes, probabilities } = predictBaseline(model, featuresOf(score), score.length);
  return {
    prediction: { kind: 'text', codes: mostProbable({ classes, probabilities }), values: classes },
    ...Object.fromEntries(
      classes.map((name, k) => [`p_${name}`, { kind: 'number', values: probabilities[k] }]),
    ),
  };
}

function regress(
  featuresOf: FeaturesOf,
  truth: Float64Array,
  { train, score }: ModelJob,
): ResultTable['columns'] {
  const model = fitBaselineRegressor(featuresOf(train), gather(truth, train));
  return {
    prediction: { kind: 'number', values: predictBaselineRegressor(model, featuresOf(score), score.length) },
  };
}
