import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  columnParts,
  compareCodePoints,
  InputError,
  inferTask,
  MemoryTable,
  mapColumns,
  msg,
  option,
  quote,
  SPREAD_ROWS,
  type Task,
  TRAIN,
  windowRequests,
} from '@chronosplit/core/internal';
import { blockRequests, mapBlockColumns } from '@chronosplit/exclusion/internal';
import { splitReport } from '@chronosplit/report/internal';
import { buildManifest, FORMAT_VERSION, requireVersion, resolvePolicy } from '@chronosplit/snapshot/internal';
import {
  checkSplitSettings,
  cutHistory,
  holdOutHistory,
  type PartitionEdges,
} from '@chronosplit/split/internal';
import {
  type ChosenFeatures,
  historyWarnings,
  labelsOf,
  labelToRead,
  parseTableOptions,
  refuseNestedLabel,
  reviewFeatures,
  runTableReview,
  type Shards,
  type SplitPlan,
  splitShards,
  startsWithWords,
  withTask,
} from '@chronosplit/temporal/internal';
import { tableFromIPC } from 'apache-arrow';
import { type Cluster, type Finished, type Job, refuseUnsupported, unsupported } from './cluster';
import { inputChanged } from './split-tasks';
import { reviewTimes } from './times';

const UNSUPPORTED = [
  'inputs',
  'blocks',
  'policy',
  'singleUser',
  'userFromFilename',
  'assignmentsOnly',
  'format',
];

export async function splitOnCluster(cluster: Cluster, job: Job): Promise<Finished> {
  const { options, columns, blockMapping, policy } = planSplit(job);
  const label = labelToRead(columns, options.task);
  const firstRows = readSample(job.folder);
  refuseNestedLabel(firstRows, label);
  const added = {
    ...(blockMapping && { label: 'string' }),
    split: 'string',
    reason: 'string',
    unseen: 'boolean',
  };
  const kept = job.columns[0].filter((name) => !blockMapping || name !== columns.label);
  refuseTakenNames(kept, Object.keys(added));
  await cluster.distribute(
    [
      { user: columns.user, requests: windowRequests(columns) },
      ...(blockMapping
        ? [{ user: blockMapping.user, requests: blockRequests(blockMapping, columns.timezone) }]
        : []),
    ],
    job.columns,
  );

  const task = options.task ?? (await inferClusterTask(cluster, firstRows, label));
  const mapping = withTask(columns, task, options);
  const settings = { mapping, blockMapping, policy };
  const surveys = await cluster.ask('surveyWindows', settings);
  refuseUsersAcrossShards(surveys.map(({ all, blockUsers }) => new Set([...all, ...blockUsers])));
  refuseBlocksForAll(surveys);
  let tallied: string[] = [];
  let edges: PartitionEdges[] = [];
  const shards: Shards = {
    surveys,
    warnings: reviewTimes(surveys.map(({ times }) => times)),
    blocks: blockMapping
      ? {
          user: { values: surveys.flatMap(({ blockUsers }) => blockUsers).sort(compareCodePoints) },
          invalidCount: surveys.reduce((total, { invalidBlocks }) => total + invalidBlocks, 0),
          warnings: reviewTimes(surveys.map(({ blockTimes }) => blockTimes)),
        }
      : undefined,
    countStarts: (...args) => cluster.ask('countStarts', settings, ...args),
    countTestBefore: (...args) => cluster.ask('countTestBefore', settings, ...args),
    async tally(globalPlan) {
      const tallies = await cluster.ask('tally', settings, globalPlan);
      tallied = tallies.map(({ rowHashes }) => rowHashes.join());
      edges = tallies.map((shard) => shard.edges);
      return tallies;
    },
  };
  const plan = { mapping, policy, options, history: options.extend, earlierFeatures: options.extend };
  const { record, timelines, globalPlan } = await splitShards(shards, plan);
  const written = await cluster.writeRows(kept, added, settings, globalPlan, Object.keys(added), tallied);
  if (written !== record.counts.total) throw inputChanged();
  const { warnings, ...chosen } = await chooseFeatures(cluster, job, plan, record.counts.train);
  record.warnings.push(...warnings, ...historyWarnings(options.extend));
  const recorded = { ...settings, mapping: { ...mapping, features: chosen.features } };

  const history = holdOutHistory(
    surveys.flatMap(({ eligible }) => eligible),
    record.heldOutUsers,
    options.extend,
  );
  const result = {
    formatVersion: FORMAT_VERSION,
    kind: 'spark',
    task,
    ...record,
    ...chosen,
    ...recorded,
    history: { ...history, cuts: cutHistory(edges, policy, options.extend?.cuts), task, ...chosen },
  };
  const reported = buildManifest(record, {
    ...recorded,
    leftOutFeatures: chosen.leftOutFeatures,
    ...NO_FILES,
  });
  writeFileSync(
    join(job.folder, 'report.html'),
    splitReport({ ...reported, id: record.assignmentDigest }, timelines),
  );
  writeFileSync(join(job.folder, 'split.json'), `${JSON.stringify(result, null, 2)}\n`);
  return { files: ['report.html', 'split.json'], result };
}

/** Spark reads and writes the files, so we know none of their names or hashes. */
const NO_FILES = {
  lockedSettings: {},
  extends: null,
  reading: { encoding: 'utf-8', header: true, inputFormat: null, separator: null, sheet: null },
  output: { format: 'parquet', rowIdColumn: '' },
  inputs: [],
  outputs: [],
};

function planSplit({ options: given, columns: [names, blockNames] }: Job) {
  refuseUnsupported(given, [...UNSUPPORTED, 'featureSchema', 'labelSchema']);
  if (typeof given.extend === 'string')
    throw unsupported(msg`${option('extend')} with a folder, in place of an earlier split's history,`);
  const options = parseTableOptions({ ...given, blocks: blockNames });
  if (options.imbalance === 'balanced-sampling') throw unsupported(option('imbalance', 'balanced-sampling'));
  const policy = requireVersion(resolvePolicy(options));
  checkSplitSettings(policy, true);
  const columns = mapColumns(names, options, { labelsFromBlocks: Boolean(blockNames), task: options.task });
  const blockMapping = blockNames ? mapBlockColumns(blockNames, options, columns) : null;
  if (blockMapping?.user === null) throw unsupported('a table of blocks with no user column');
  return { options, columns, blockMapping, policy };
}

function refuseTakenNames(kept: readonly string[], added: readonly string[]): void {
  const column = kept.find((name) => added.includes(name.toLowerCase()));
  if (column === undefined) return;
  const problem = 'This name is needed for a column that is added to each row.';
  throw new InputError('duplicate_column', problem, 'Rename or drop the column.', { column });
}

/** A block with no user would be for everyone, but reaches only one shard. */
function refuseBlocksForAll(
  surveys: readonly { all: readonly string[]; blockUsers: string[]; hasBlockForNobody: boolean }[],
): void {
  const isForAll =
    surveys.every(({ blockUsers }) => blockUsers.length === 0) ||
    surveys.flatMap(({ all }) => all).length === 1;
  if (isForAll && surveys.some(({ hasBlockForNobody }) => hasBlockForNobody))
    throw unsupported('a block with no user');
}

/** Spark shards users by their bytes, while we take `7`, `7.0` as a float and `7 ` for one user. */
function refuseUsersAcrossShards(shards: readonly Set<string>[]): void {
  const met = new Set<string>();
  for (const users of shards) {
    for (const user of users) {
      if (met.size < met.add(user).size) continue;
      throw new InputError(
        'user_spelt_twice',
        `The user ${quote(user)} is stored in more than one way, so their rows went to different executors.`,
        'Trim the user column, normalise it to NFC, and give it the same type in windows and blocks.',
      );
    }
  }
}

const readSample = (folder: string) => new MemoryTable(tableFromIPC(readFileSync(join(folder, 'sample'))));

async function inferClusterTask(
  cluster: Cluster,
  firstRows: MemoryTable,
  label: string | null,
): Promise<Task> {
  if (label === null || startsWithWords(firstRows, label)) return 'classification';
  return inferTask(await cluster.ask('surveyLabels', label));
}

/** A sample of the training rows that were written stands in for all of them. */
async function chooseFeatures(
  cluster: Cluster,
  job: Job,
  plan: SplitPlan,
  trainCount: number,
): Promise<ChosenFeatures> {
  const { features, user, time, label, labelFrom, task } = plan.mapping;
  const column = labelFrom === 'blocks' ? 'label' : label;
  if (task === 'none' || column === null) return { features, leftOutFeatures: [], warnings: [] };
  const keys = [user ?? [], time].flat().flatMap((name) => columnParts(job.columns[0], name));
  await cluster.sampleTraining([...features, column], [...keys, column], SPREAD_ROWS / trainCount);
  const table = readSample(job.folder);
  const { labels } = table.read({ labels: { as: task === 'regression' ? 'number' : 'text', column } });
  const labelsAt = labelsOf(labels);
  const split = new Uint8Array(table.rowCount).fill(TRAIN);
  return runTableReview(table, reviewFeatures(plan, { split, trainCount: table.rowCount, labelsAt }));
}
