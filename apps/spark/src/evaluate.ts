import { checkRowCount, compareCodePoints, optionalColumn, parseOptions } from '@chronosplit/core';
import {
  createCounts,
  evaluateOptions,
  lacksUsers,
  mapModelColumns,
  mapTruthColumns,
  mergeShards,
  parseGate,
  planClasses,
  truthWarnings,
} from '@chronosplit/metrics';
import { writeEvaluation } from '@chronosplit/workflows';
import { type Cluster, type Finished, type Job, refuseUnsupported } from './cluster';
import { reviewTimes } from './times';

export async function evaluateOnCluster(cluster: Cluster, job: Job): Promise<Finished> {
  refuseUnsupported(job.options, ['predictions', 'snapshot', 'split', 'against']);
  const options = parseOptions(evaluateOptions, job.options);
  const { gates, rejectLabel, rejectThreshold } = options;
  gates.forEach(parseGate);
  const columns = mapTruthColumns(job.columns[0], options);
  const model = mapModelColumns(job.columns[0], options);
  const used = [...Object.values(columns), ...Object.values(model).flat()];
  const requests = Object.fromEntries(used.map((column, index) => [index, optionalColumn('text', column)]));
  await cluster.distribute([{ user: columns.user ?? null, requests }], job.columns);

  const surveys = await cluster.ask('surveyPredictions', columns, model);
  const rowCount = surveys.reduce((total, survey) => total + survey.rowCount, 0);
  checkRowCount(rowCount);
  const [labels, users, predictions] = (['labels', 'users', 'predictions'] as const).map((key) =>
    [...new Set(surveys.flatMap((survey) => survey[key]))].sort(compareCodePoints),
  );
  const classPlan = planClasses(
    { values: labels, column: columns.label },
    [{ columns: model, predictions }],
    rejectLabel,
  );
  const countAll = async (byDay: boolean) => {
    const shards = await cluster.ask(
      'countPredictions',
      { options, columns, labels, predictions, classPlan },
      byDay,
    );
    const withoutTruth = shards.reduce((sum, shard) => sum + shard.withoutTruth, 0);
    const layout = { classes: classPlan.classes, users: columns.user ? users : undefined, rejectThreshold };
    const warnings = [
      ...classPlan.warnings,
      ...truthWarnings(withoutTruth, rowCount),
      ...reviewTimes(shards.map(({ times }) => times)),
    ];
    return {
      counts: mergeShards(
        createCounts(layout),
        shards.map(({ counts }) => counts),
      ),
      warnings,
    };
  };
  let counted = await countAll(false);
  if (columns.time !== undefined && lacksUsers(counted.counts)) counted = await countAll(true);
  return {
    files: ['report.html', 'metrics.json'],
    result: await writeEvaluation(job.folder, counted, { gates }),
  };
}
