import { type Feature, fitBaseline, predictBaseline } from '@chronosplit/baseline';
import { featureColumn, mostProbable, type ResultColumn, type TextColumn } from '@chronosplit/core';
import { ResultWriter } from '@chronosplit/io';
import { type ModelData, take, takeCodes } from './model-data';
import { indexRows, type ModelJob, openScored, type Scored } from './scored';

export const BASELINE = 'baseline';

/** Reads the features once, for any number of fits. */
export async function baselineModel(data: ModelData): Promise<(job: ModelJob) => Promise<Scored>> {
  const { table, truth } = data;
  const predict =
    'codes' in truth ? await classifier(data, truth) : (job: ModelJob) => trainingMean(truth, job);
  return async (job) => {
    const rowCount = job.score.length;
    const columns: Record<string, ResultColumn> = {
      row_id: { kind: 'integer', values: job.score },
      ...predict(job),
      // A column, unlike file metadata, survives CSV and a trip through pandas.
      model: { kind: 'text', codes: new Uint8Array(rowCount), values: [BASELINE] },
    };
    const path = table.engine.scratchFile('.parquet');
    await new ResultWriter().write(path, { rowCount, columns });
    return openScored(table.engine, path, job.score);
  };
}

async function classifier({ table, idColumn, features }: ModelData, truth: TextColumn) {
  const requests = features.map(({ source, isNumeric }) => featureColumn(source, isNumeric));
  const read = await table.read(
    Object.fromEntries([{ as: 'number', column: idColumn } as const, ...requests].entries()),
  );
  const [ids, ...columns]: Feature[] = Object.values(read);
  const positionOf = indexRows(ids as Float64Array);
  const featuresOf = (rows: Uint32Array) => {
    const positions = rows.map((rowId) => positionOf[rowId]);
    return columns.map((column) => take(column, positions));
  };
  return ({ train, weights, score }: ModelJob): Record<string, ResultColumn> => {
    const model = fitBaseline(featuresOf(train), takeCodes(truth, train), weights ?? {});
    const { classes, probabilities } = predictBaseline(model, featuresOf(score), score.length);
    return {
      prediction: { kind: 'text', codes: mostProbable({ classes, probabilities }), values: classes },
      ...Object.fromEntries(
        classes.map((name, k) => [`p_${name}`, { kind: 'number', values: probabilities[k] }]),
      ),
    };
  };
}

function trainingMean(truth: Float64Array, { train, score }: ModelJob): Record<string, ResultColumn> {
  let sum = 0;
  for (let i = 0; i < train.length; i++) sum += truth[train[i]];
  return { prediction: { kind: 'number', values: new Float64Array(score.length).fill(sum / train.length) } };
}
