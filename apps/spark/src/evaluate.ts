import {
  checkRowCount,
  compareCodePoints,
  InputError,
  optionalColumn,
  parseOptions,
} from '@chronosplit/core/internal';
import {
  countWithAccurateRanks,
  evaluateOptions,
  finishCounting,
  MAX_POOLS,
  mapModelColumns,
  mapTruthColumns,
  mergeCounted,
  parseGate,
  planEvaluation,
  settleTask,
  spansDays,
  startCounting,
  statedTask,
  usesDaysAsUnits,
} from '@chronosplit/metrics/internal';
import { writeEvaluation } from '@chronosplit/workflows/internal';
import { type Cluster, type Finished, type Job, refuseUnsupported } from './cluster';
import { reviewTimes } from './times';

export async function evaluateOnCluster(cluster: Cluster, job: Job): Promise<Finished> {
  refuseUnsupported(job.options, ['predictions', 'snapshot', 'split', 'against', 'by', 'policyVersion']);
  const given = parseOptions(evaluateOptions, job.options);
  const [names] = job.columns;
  given.gates.forEach(parseGate);
  const columns = mapTruthColumns(names, given);
  const { prediction, confidence, probabilities } = mapModelColumns(names, given);
  const used = [...Object.values(columns), prediction, confidence, ...probabilities];
  const requests = Object.fromEntries(used.map((column, index) => [index, optionalColumn('text', column)]));
  await cluster.distribute([{ user: columns.user ?? null, requests }], job.columns);

  const { task, centre } = await findTask(cluster, columns.label, statedTask(names, given));
  const options = { ...given, task };
  const surveys = await cluster.ask('surveyPredictions', columns, prediction, task === 'regression');
  const rowCount = surveys.reduce((total, survey) => total + survey.rowCount, 0);
  checkRowCount(rowCount);
  const [labels, allUsers, predictions] = (['labels', 'users', 'predictions'] as const).map((key) =>
    [...new Set(surveys.flatMap((survey) => survey[key]))].sort(compareCodePoints),
  );
  const users = columns.user ? allUsers : undefined;
  const days =
    columns.time !== undefined && usesDaysAsUnits(users)
      ? await cluster.ask('surveyDays', columns, options)
      : [];
  const warnings = days.length ? reviewTimes(days.map(({ times }) => times)) : [];

  const models = [{ columns: mapModelColumns(names, options), predictions }];
  const plan = planEvaluation({ task, centre, columns, labels, users, models, rowCount }, options);
  const merged = await countWithAccurateRanks(plan, async (by) => {
    const shards = await cluster.ask('countPredictions', {
      options,
      plan: { ...by, layout: { ...by.layout, users: users?.slice(0, MAX_POOLS + 1) } },
      labels,
      predictions,
      byDay: spansDays(days.map((found) => found.days)),
    });
    return shards.reduce(mergeCounted, startCounting(by));
  });
  const counted = finishCounting(plan, { ...merged, warnings });
  return {
    files: ['report.html', 'summary.json', 'metrics.json'],
    result: await writeEvaluation(job.folder, counted, { gates: options.gates }),
  };
}

async function findTask(cluster: Cluster, column: string, stated: ReturnType<typeof statedTask>) {
  const surveys = stated === 'classification' ? [] : await cluster.ask('surveyTargets', column);
  try {
    return settleTask(surveys, column, stated);
  } catch (error) {
    // A row's place in its shard says nothing to the user.
    throw error instanceof InputError ? error.at({ rowId: undefined }) : error;
  }
}
