import { join } from 'node:path';
import { mapColumns, WORTH_A_THREAD_ROWS } from '@chronosplit/core';
import {
  allFinished,
  checkCopy,
  checkUnchanged,
  Engine,
  FileTable,
  FileWorker,
  findInputFiles,
  type InputFile,
  isWorthAThread,
  textDecoder,
} from '@chronosplit/io';
import {
  buildManifest,
  type Manifest,
  type ManifestParts,
  requireVersion,
  resolvePolicy,
} from '@chronosplit/snapshot';
import { checkSplitSettings } from '@chronosplit/split';
import { decideSplit, recordSplit } from '@chronosplit/temporal';
import { writeJson } from '../json-file';
import { writeOutput } from '../output';
import { beginStage, type RunContext } from '../progress';
import { MANIFEST_FILE } from '../snapshot-folder';
import { type CheckedSplitOptions, checkSplitOptions, type SplitFilesOptions } from './options';
import {
  checkWindows,
  describeInputs,
  readBlocks,
  readFeatureSample,
  readWindowColumns,
} from './read-inputs';
import { writeReport } from './write-report';
import { planCopy, writeResults, writeRows } from './write-snapshot';

/** Splits files under the temporal policy and writes a snapshot folder, whole or not at all. */
export async function splitFiles(given: SplitFilesOptions, context: RunContext = {}): Promise<Manifest> {
  const options = checkSplitOptions(given);
  const resolved = resolvePolicy(options);
  checkSplitSettings(resolved, true);
  const policy = requireVersion(resolved);
  const files = await findInputFiles(options.inputs);
  const blockFiles = await findInputFiles(options.blocks ? [options.blocks] : []);
  const inputs = [...files, ...blockFiles].map(({ realPath }) => realPath);
  const bytes = files.reduce((total, file) => total + file.bytes, 0);
  return writeOutput(options, inputs, (folder) =>
    Engine.use(async (engine) => {
      const table = await FileTable.open(engine, files, options, beginStage(context, 'Opening'));
      return FileWorker.use(table.rowCount >= WORTH_A_THREAD_ROWS || isWorthAThread(bytes), (worker) =>
        writeSnapshot(folder, table, worker, { options, policy, blockFiles }, context),
      );
    }),
  );
}

interface SplitJob {
  options: CheckedSplitOptions;
  policy: ManifestParts['policy'];
  blockFiles: InputFile[];
}

async function writeSnapshot(
  folder: string,
  table: FileTable,
  worker: FileWorker,
  job: SplitJob,
  context: RunContext,
): Promise<Manifest> {
  const { options, policy, blockFiles } = job;
  const { userFromFilename } = options;
  const { files } = table;
  const mapping = await table.locating(() =>
    mapColumns(table.columnNames, options, { userFromFilename, labelsFromBlocks: blockFiles.length > 0 }),
  );
  const plan = planCopy(table, mapping, options);
  if (plan) await checkCopy(table, plan);

  const [columns, blockInput, sample] = await allFinished([
    readWindowColumns(table, mapping, beginStage(context, 'Reading')),
    blockFiles.length ? readBlocks(table, blockFiles, options, mapping) : undefined,
    readFeatureSample(table, mapping.features),
  ]);
  // Reading kept every core busy. From here on this thread decides while the worker hashes and writes.
  const hashing = worker.run(
    'hashFiles',
    [...files, ...blockFiles].map(({ realPath }) => realPath),
  );
  beginStage(context, 'Splitting');
  const windows = await checkWindows(table, columns, mapping);
  const decision = decideSplit(windows, blockInput?.blocks, { mapping, policy, options }, (known) =>
    worker.run('prepareResult', known),
  );
  const onProgress = beginStage(context, 'Writing');
  if (!plan) worker.onProgress = onProgress;
  const results = allFinished(writeResults(folder, worker, decision));
  results.catch(() => {});
  const record = recordSplit(decision, sample, { mapping, policy, options });
  const outputs = [
    ...(plan ? await writeRows(folder, table, plan, decision, onProgress) : []),
    ...(await results),
  ];
  const hashes = await hashing;
  checkUnchanged([...files, ...blockFiles]);

  const manifest = buildManifest(record, {
    policy,
    mapping,
    blockMapping: blockInput?.mapping ?? null,
    reading: {
      encoding: textDecoder(options.encoding).encoding,
      header: options.header ?? true,
      inputFormat: options.inputFormat ?? null,
      separator: options.separator ?? null,
    },
    output: { format: plan?.format ?? null, rowIdColumn: plan?.rowIdColumn ?? 'row_id' },
    featureSchema: options.featureSchema,
    labelSchema: options.labelSchema,
    inputs: [
      ...describeInputs('windows', table, hashes, userFromFilename),
      ...(blockInput ? describeInputs('blocks', blockInput.table, hashes.slice(files.length)) : []),
    ],
    outputs,
  });
  const complete = await writeReport(folder, manifest, decision);
  await writeJson(join(folder, MANIFEST_FILE), complete);
  return complete;
}
