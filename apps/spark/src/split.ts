import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  compareCodePoints,
  findLeakingFeatures,
  InputError,
  type Mapping,
  MemoryTable,
  MISSING,
  mapColumns,
  quote,
  sampleRows,
  type Warning,
  windowRequests,
} from '@chronosplit/core';
import { blockRequests, mapBlockColumns } from '@chronosplit/exclusion';
import { splitReport } from '@chronosplit/report';
import { buildManifest, FORMAT_VERSION, requireVersion, resolvePolicy } from '@chronosplit/snapshot';
import { checkSplitSettings, holdOutHistory } from '@chronosplit/split';
import { parseTemporalOptions, type Shards, splitShards, tableOptions } from '@chronosplit/temporal';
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
  const { options, ...settings } = planSplit(job);
  const { mapping, blockMapping, policy } = settings;
  const added = {
    ...(blockMapping && { label: 'string' }),
    split: 'string',
    reason: 'string',
    unseen: 'boolean',
  };
  const kept = job.columns[0].filter((name) => !blockMapping || name !== mapping.label);
  refuseTakenNames(kept, Object.keys(added));
  await cluster.distribute(
    [
      { user: mapping.user, requests: windowRequests(mapping) },
      ...(blockMapping
        ? [{ user: blockMapping.user, requests: blockRequests(blockMapping, mapping.timezone) }]
        : []),
    ],
    job.columns,
  );

  const surveys = await cluster.ask('surveyWindows', settings);
  refusePartedUsers(surveys.map(({ all, blockUsers }) => new Set([...all, ...blockUsers])));
  refuseBlocksForAll(surveys);
  let tallied: string[] = [];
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
    async tally(agreement) {
      const tallies = await cluster.ask('tally', settings, agreement);
      tallied = tallies.map(({ rowHashes }) => rowHashes.join());
      return tallies;
    },
  };
  const { record, timelines, agreement } = await splitShards(shards, {
    mapping,
    policy,
    options,
    history: options.extend,
  });
  record.warnings.push(...reviewFeatures(job.folder, mapping));
  const written = await cluster.writeRows(kept, added, settings, agreement, Object.keys(added), tallied);
  if (written !== record.counts.total) throw inputChanged();

  const history = holdOutHistory(
    surveys.flatMap(({ eligible }) => eligible),
    record.heldOutUsers,
    options.extend,
  );
  const result = {
    formatVersion: FORMAT_VERSION,
    kind: 'spark',
    ...record,
    features: mapping.features,
    ...settings,
    history,
  };
  const reported = buildManifest(record, { ...settings, ...NO_FILES });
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
    throw unsupported("extend with a folder, in place of an earlier split's history,");
  const options = parseTemporalOptions(tableOptions, { ...given, blocks: blockNames });
  if (options.imbalance === 'balanced-sampling') throw unsupported('balanced-sampling');
  const policy = requireVersion(resolvePolicy(options));
  checkSplitSettings(policy, true);
  const mapping = mapColumns(names, options, { labelsFromBlocks: Boolean(blockNames) });
  const blockMapping = blockNames ? mapBlockColumns(blockNames, options, mapping) : null;
  if (blockMapping?.user === null) throw unsupported('a table of blocks with no user column');
  return { options, mapping, blockMapping, policy };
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

/** Spark parts users by their bytes, while we take `7`, `7.0` as a float and `7 ` for one user. */
function refusePartedUsers(shards: readonly Set<string>[]): void {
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

/** The first rows stand in for the sample. Without a label column, only the features' names are looked at. */
function reviewFeatures(folder: string, { features, label, labelFrom }: Mapping): Warning[] {
  const table = new MemoryTable(tableFromIPC(readFileSync(join(folder, 'sample'))));
  const rows = sampleRows(table.rowCount);
  const truth =
    labelFrom === 'column' && label !== null
      ? table.read({ label: { as: 'text', column: label } }).label
      : { codes: new Int32Array(table.rowCount).fill(MISSING) };
  return findLeakingFeatures({ features, rows, cells: table.readRows(features, rows) }, truth, label);
}
