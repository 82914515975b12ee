import { columnParts, type Mapping, mapColumns, READING_VERSION, taskOf } from '@chronosplit/core/internal';
import {
  checkCopy,
  type Engine,
  FileTable,
  type InputFile,
  type ReadOptions,
  shareMemory,
  textDecoder,
} from '@chronosplit/io/internal';
import { splitReport } from '@chronosplit/report/internal';
import {
  buildManifest,
  checkExtension,
  type Manifest,
  type ManifestParts,
} from '@chronosplit/snapshot/internal';
import { beginStage, type RunContext } from '../progress';
import { finishSnapshot } from '../snapshot-folder';
import { BYTES_WORTH_A_THREAD, Worker } from '../thread/worker';
import { unknownCutWarnings } from './earlier-snapshot';
import type { CheckedSplitOptions } from './options';
import { openBlocks } from './read-blocks';
import { describeInputs } from './read-inputs';
import { mapWithTask } from './read-task';
import { splitInMemory } from './split-in-memory';
import { splitOnDisk } from './split-on-disk';
import { planCopy, type SplitRun } from './write-snapshot';

export interface SplitJob extends Pick<ManifestParts, 'policy' | 'lockedSettings' | 'extends'> {
  options: Omit<CheckedSplitOptions, 'inputs' | 'out'> & ReadOptions;
  files: InputFile[];
  blockFiles: InputFile[];
  /** The snapshot that is extended, whose settings this one is checked against. */
  earlier?: Manifest;
  /** The snapshot that is made again. Its settings are used as they are, whatever today's defaults. */
  recorded?: Manifest;
}

/** The most that a row takes while it is split in memory: its key columns, and all that is derived from them. */
const ROW_BYTES = 64;

/** Fills `folder` with a snapshot. `split` and `verify` both come through here. */
export async function makeSnapshot(
  engine: Engine,
  folder: string,
  job: SplitJob,
  context: RunContext,
): Promise<Manifest> {
  const bytes = job.files.reduce((total, file) => total + file.bytes, 0);
  return Worker.use(bytes >= BYTES_WORTH_A_THREAD, async (worker) => {
    const freeBytes = shareMemory(engine, job.options.memory);
    const table = await FileTable.open(
      engine,
      job.files,
      { dropInvalid: false, ...job.options, keyColumns: (names) => keyColumns(names, job) },
      beginStage(context, 'Opening'),
    );
    return writeSnapshot(folder, table, worker, { ...job, rowsThatFit: freeBytes() / ROW_BYTES }, context);
  });
}

/** The columns that decide the split, unless the partitions need the cells of all. */
function keyColumns(
  names: string[],
  { options, blockFiles, recorded, earlier }: SplitJob,
): string[] | undefined {
  const { assignmentsOnly, format = 'csv', userFromFilename } = options;
  const task = options.task ?? (earlier && taskOf(earlier));
  const labelsFromBlocks = blockFiles.length > 0;
  let mapping: Mapping;
  try {
    mapping = recorded?.mapping ?? mapColumns(names, options, { userFromFilename, labelsFromBlocks, task });
  } catch {
    // It fails again once the table is open, and can then say where.
    return [];
  }
  const replacesLabel = labelsFromBlocks && mapping.label !== null;
  if (!assignmentsOnly && (format !== 'csv' || replacesLabel)) return undefined;
  const { user, time, end, label, session, rejected, critical } = mapping;
  const roles = [user, time, end, label, session, rejected].filter((name) => name !== null);
  return [...roles.flatMap((name) => columnParts(names, name)), ...critical];
}

async function writeSnapshot(
  folder: string,
  table: FileTable,
  worker: Worker,
  job: SplitJob & { rowsThatFit: number },
  context: RunContext,
): Promise<Manifest> {
  const { policy, blockFiles, earlier, recorded, rowsThatFit } = job;
  const settled = recorded ?? earlier;
  const options = { ...job.options, task: job.options.task ?? (settled && taskOf(settled)) };
  const { userFromFilename } = options;
  const { files } = table;
  const mapping = recorded
    ? recordedMapping(recorded, table)
    : await mapWithTask(table, options, blockFiles.length > 0);
  const copy = planCopy(table, mapping, options);
  if (copy) await checkCopy(table, copy);
  const blockInput = blockFiles.length
    ? await openBlocks(table.engine, blockFiles, options, mapping, recorded?.blockMapping)
    : undefined;
  const settings = { policy, mapping, blockMapping: blockInput?.mapping ?? null };
  // A rerun lacks the earlier snapshot, so it copies the recorded warnings about it.
  const extensionWarnings = earlier
    ? [...checkExtension(earlier, settings), ...unknownCutWarnings(earlier)]
    : (recorded?.warnings.filter(({ code }) => ['policy_changed', 'history_without_cuts'].includes(code)) ??
      []);

  const hashing = worker.run(
    'hashFiles',
    [...files, ...blockFiles].map(({ realPath }) => realPath),
  );
  const run: SplitRun = {
    folder,
    table,
    copy,
    context,
    plan: { mapping, policy, options, history: job.extends ?? undefined, earlierFeatures: settled },
    readBlocks: blockInput?.read,
  };
  const { record, chosen, timelines, outputs } = await (table.rowCount > rowsThatFit
    ? splitOnDisk(run, rowsThatFit)
    : splitInMemory(run, worker));
  record.warnings.push(...chosen.warnings, ...extensionWarnings);
  const hashes = await hashing;

  const manifest = buildManifest(record, {
    ...settings,
    mapping: { ...mapping, features: chosen.features },
    leftOutFeatures: chosen.leftOutFeatures,
    lockedSettings: job.lockedSettings,
    reading: recorded?.reading ?? {
      version: READING_VERSION,
      encoding: textDecoder(options.encoding).encoding,
      header: options.header ?? true,
      inputFormat: options.inputFormat ?? null,
      separator: options.separator ?? null,
      sheet: options.sheet ?? null,
      escape: options.escape,
      naValues: options.naValues,
    },
    output: { format: copy?.format ?? null, rowIdColumn: copy?.rowIdColumn ?? 'row_id' },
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

/** With the features as they were before any was left out, so that the same warnings are given. */
function recordedMapping({ mapping, leftOutFeatures = [] }: Manifest, { columnNames }: FileTable): Mapping {
  if (leftOutFeatures.length === 0) return mapping;
  const candidates = new Set([...mapping.features, ...leftOutFeatures]);
  return { ...mapping, features: columnNames.filter((name) => candidates.has(name)) };
}
