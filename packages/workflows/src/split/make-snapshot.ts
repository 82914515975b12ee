import { mapColumns } from '@chronosplit/core';
import {
  allFinished,
  checkCopy,
  checkUnchanged,
  type Engine,
  FileTable,
  FileWorker,
  type InputFile,
  isWorthAThread,
  textDecoder,
} from '@chronosplit/io';
import { splitReport } from '@chronosplit/report';
import {
  assignmentDigest,
  buildManifest,
  checkExtension,
  type Manifest,
  type ManifestParts,
} from '@chronosplit/snapshot';
import { summarizeTimelines } from '@chronosplit/split';
import { decideSplit, digestColumns, recordSplit } from '@chronosplit/temporal';
import { beginStage, type RunContext } from '../progress';
import { finishSnapshot } from '../snapshot-folder';
import { SideThread } from '../thread/side-thread';
import type { CheckedSplitOptions } from './options';
import {
  checkWindows,
  describeInputs,
  readBlocks,
  readFeatureSample,
  readWindowColumns,
} from './read-inputs';
import { planCopy, writeResults, writeRows } from './write-snapshot';

export interface SplitJob extends Pick<ManifestParts, 'policy' | 'lockedSettings' | 'extends'> {
  options: Omit<CheckedSplitOptions, 'inputs' | 'out'>;
  files: InputFile[];
  blockFiles: InputFile[];
  /** The snapshot that is extended, whose settings this one is checked against. */
  earlier?: Manifest;
  /** The snapshot that is made again. Its settings are used as they are, whatever today's defaults. */
  recorded?: Manifest;
}

/** The digest hashes each user's name. With fewer users, it takes less time than a thread does to start. */
const USERS_WORTH_A_THREAD = 100_000;

/** Fills `folder` with a snapshot. `split` and `verify` both come through here. */
export async function makeSnapshot(
  engine: Engine,
  folder: string,
  job: SplitJob,
  context: RunContext,
): Promise<Manifest> {
  const bytes = job.files.reduce((total, file) => total + file.bytes, 0);
  return FileWorker.use(isWorthAThread(bytes), async (worker) => {
    const table = await FileTable.open(engine, job.files, job.options, beginStage(context, 'Opening'));
    return writeSnapshot(folder, table, worker, job, context);
  });
}

async function writeSnapshot(
  folder: string,
  table: FileTable,
  worker: FileWorker,
  job: SplitJob,
  context: RunContext,
): Promise<Manifest> {
  const { options, policy, blockFiles, earlier, recorded } = job;
  const { userFromFilename } = options;
  const { files } = table;
  const mapping =
    recorded?.mapping ??
    (await table.locating(() =>
      mapColumns(table.columnNames, options, { userFromFilename, labelsFromBlocks: blockFiles.length > 0 }),
    ));
  const plan = planCopy(table, mapping, options);
  if (plan) await checkCopy(table, plan);

  const [columns, blockInput, sample] = await allFinished([
    readWindowColumns(table, mapping, beginStage(context, 'Reading')),
    blockFiles.length ? readBlocks(table, blockFiles, options, mapping, recorded?.blockMapping) : undefined,
    readFeatureSample(table, mapping.features),
  ]);
  const settings = { policy, mapping, blockMapping: blockInput?.mapping ?? null };
  const policyWarnings = earlier
    ? checkExtension(earlier, settings)
    : (recorded?.warnings.filter(({ code }) => code === 'policy_changed') ?? []);
  // Reading kept every core busy, so hashing waited until now.
  const hashing = worker.run(
    'hashFiles',
    [...files, ...blockFiles].map(({ realPath }) => realPath),
  );
  const splitPlan = { mapping, policy, options, history: job.extends ?? undefined };
  const threadCount = (columns.user?.values.length ?? 0) >= USERS_WORTH_A_THREAD ? 1 : 0;
  const { record, timelines, outputs } = await SideThread.use(threadCount, async ([thread]) => {
    // This thread decides and counts, while the worker hashes, packs and writes.
    beginStage(context, 'Splitting');
    const windows = await checkWindows(table, columns, mapping);
    const decision = decideSplit(windows, blockInput?.blocks, splitPlan, (known) =>
      worker.run('prepareResult', known),
    );
    const onProgress = beginStage(context, 'Writing');
    if (!plan) worker.onProgress = onProgress;
    const writing = writeResults(folder, worker, decision);
    const digested = digestColumns(decision);
    const aside = allFinished([
      thread?.run('assignmentDigest', digested) ?? assignmentDigest(digested),
      ...writing,
    ]);
    aside.catch(() => {});
    const counted = recordSplit(decision, sample, splitPlan);
    const timelines = summarizeTimelines(windows, decision.assignment);
    const partitions = plan ? await writeRows(folder, table, plan, decision, onProgress) : [];
    const [digest, ...results] = await aside;
    return {
      record: { assignmentDigest: digest, ...counted },
      timelines,
      outputs: [...partitions, ...results],
    };
  });
  record.warnings.push(...policyWarnings);
  const hashes = await hashing;
  checkUnchanged([...files, ...blockFiles]);

  const manifest = buildManifest(record, {
    ...settings,
    lockedSettings: job.lockedSettings,
    reading: recorded?.reading ?? {
      encoding: textDecoder(options.encoding).encoding,
      header: options.header ?? true,
      inputFormat: options.inputFormat ?? null,
      separator: options.separator ?? null,
      sheet: options.sheet ?? null,
    },
    output: { format: plan?.format ?? null, rowIdColumn: plan?.rowIdColumn ?? 'row_id' },
    extends: job.extends,
    featureSchema: options.featureSchema,
    labelSchema: options.labelSchema,
    inputs: [
      ...describeInputs('windows', table, hashes, userFromFilename),
      ...(blockInput ? describeInputs('blocks', blockInput.table, hashes.slice(files.length)) : []),
    ],
    outputs,
  });
  return finishSnapshot(folder, manifest, splitReport(manifest, timelines));
}
