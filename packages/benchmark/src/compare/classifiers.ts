import {
  encodeText,
  gather,
  InputError,
  MISSING,
  plural,
  quote,
  type TextColumn,
  type Warning,
} from '@chronosplit/core';
import {
  addBatch,
  compareModels,
  createCounts,
  type Difference,
  type Intervals,
  planClasses,
  type Slice,
  summarize,
} from '@chronosplit/metrics';
import {
  type CompareOptions,
  type Comparison,
  checkModels,
  compare,
  METRICS,
  type Model,
  mapMetrics,
  type Scoring,
} from './ranking';

export type Labels = TextColumn | ArrayLike<string | number | bigint | boolean | null | undefined>;

/** No class is the empty text, so with this reject label nothing is rejected. */
export const NO_REJECT_LABEL = '';

const toText = (labels: Labels) => ('codes' in labels ? labels : encodeText(labels));

/** Ranks classifiers by macro F1 or accuracy. An empty prediction is a wrong one. */
export function compareClassifiers(
  truth: Labels,
  models: readonly Model<Labels>[],
  options: CompareOptions = {},
): Comparison {
  const labels = toText(truth);
  const said = models.map(({ predictions }) => toText(predictions));
  const headers = said.map(({ values }) => ({ columns: { probabilities: [] }, predictions: values }));
  const plan = planClasses(labels, headers, NO_REJECT_LABEL);
  const truths = gather(plan.truthCodes, labels.codes);
  const coded = models.map(({ name }, model) => ({
    name,
    predictions: gather(plan.models[model].predictionCodes, said[model].codes),
  }));
  checkModels(coded, truths.length);
  const rowId = truths.indexOf(MISSING);
  if (rowId >= 0) {
    throw new InputError('missing_target', 'This row has no true class.', 'Leave it out.', { rowId });
  }

  const names = models.map(({ name }) => name);
  const comparison = compare({ task: 'classification', names, rowCount: truths.length }, options, (rows) =>
    score(
      plan.classes,
      gather(truths, rows),
      coded.map(({ predictions }) => gather(predictions, rows)),
    ),
  );
  comparison.warnings.unshift(...plan.warnings, ...coded.flatMap(emptyPredictions));
  return comparison;
}

function score(classes: string[], truth: Int32Array, predictions: Int32Array[]): Scoring {
  const metrics = METRICS.classification;
  const count = (model: number, against?: Int32Array) => {
    const counts = createCounts({ classes });
    return { counts, outcomes: addBatch(counts, { truth, prediction: predictions[model], against }) };
  };
  let leader: ReturnType<typeof count> | undefined;
  return {
    models: predictions.map((_, model) => {
      const slice = summarize(count(model).counts, { users: false }).overall as Slice & {
        intervals: Intervals;
      };
      return {
        scores: mapMetrics(metrics, (metric) => slice[metric]),
        intervals: mapMetrics(metrics, (metric) => slice.intervals[metric]),
      };
    }),
    against(model, best) {
      leader ??= count(best);
      const paired = compareModels(count(model, leader.outcomes).counts, leader.counts).overall as Difference;
      return mapMetrics(metrics, (metric) => ({ difference: paired[metric], ...paired.intervals[metric] }));
    },
  };
}

function emptyPredictions({ name, predictions }: Model<Int32Array>): Warning[] {
  let count = 0;
  for (let row = 0; row < predictions.length; row++) if (predictions[row] === MISSING) count++;
  if (count === 0) return [];
  const message = `${quote(name)} has ${plural(count, 'empty prediction')}, counted as wrong.`;
  return [{ code: 'empty_predictions', message, details: { model: name, count } }];
}
