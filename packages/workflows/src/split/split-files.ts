import { join } from 'node:path';
import { mapColumns } from '@chronosplit/core';
import {
  allFinished,
  checkCopy,
  checkUnchanged,
  Engine,
  FileTable,
  findInputFiles,
  hashFiles,
  type InputFile,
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
import { decideSplit } from '@chronosplit/temporal';
import { writeJson } from '../json-file';
import { MANIFEST_FILE, writeOutput } from '../output';
import { beginStage, type RunContext } from '../progress';
import { type CheckedSplitOptions, checkSplitOptions, type SplitFilesOptions } from './options';
import { describeInputs, readBlocks, readFeatureSample, readWindows } from './read-inputs';
import { planCopy, writeTables } from './write-snapshot';

/** Splits files under the temporal policy and writes a snapshot folder, whole or not at all. */
export async function splitFiles(given: SplitFilesOptions, context: RunContext = {}): Promise<Manifest> {
  const options = checkSplitOptions(given);
  const resolved = resolvePolicy(options);
  checkSplitSettings(resolved, true);
  const policy = requireVersion(resolved);
  const files = await findInputFiles(options.inputs);
  const blockFiles = await findInputFiles(options.blocks ? [options.blocks] : []);
  const inputs = [...files, ...blockFiles].map(({ realPath }) => realPath);
  return writeOutput(options, inputs, (folder) =>
    Engine.use((engine) => writeSnapshot(folder, engine, { options, policy, files, blockFiles }, context)),
  );
}

interface SplitJob {
  options: CheckedSplitOptions;
  policy: ManifestParts['policy'];
  files: InputFile[];
  blockFiles: InputFile[];
}

async function writeSnapshot(
  folder: string,
  engine: Engine,
  job: SplitJob,
  context: RunContext,
): Promise<Manifest> {
  const { options, policy, files, blockFiles } = job;
  const { userFromFilename } = options;
  const table = await FileTable.open(engine, files, options, beginStage(context, 'Opening'));
  const mapping = await table.locating(() =>
    mapColumns(table.columnNames, options, { userFromFilename, labelsFromBlocks: blockFiles.length > 0 }),
  );
  const plan = planCopy(table, mapping, options);
  if (plan) await checkCopy(table, plan);

  const [windows, blockInput, sample, hashes] = await allFinished([
    readWindows(table, mapping, beginStage(context, 'Reading')),
    blockFiles.length ? readBlocks(table, blockFiles, options, mapping) : undefined,
    readFeatureSample(table, mapping.features),
    hashFiles([...files, ...blockFiles].map(({ realPath }) => realPath)),
  ]);
  beginStage(context, 'Splitting');
  const decision = decideSplit({ windows, blocks: blockInput?.blocks, sample, mapping, policy, options });
  const outputs = await writeTables(folder, table, plan, decision, beginStage(context, 'Writing'));
  checkUnchanged([...files, ...blockFiles]);

  const manifest = buildManifest(decision.record, {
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
  await writeJson(join(folder, MANIFEST_FILE), manifest);
  return manifest;
}
