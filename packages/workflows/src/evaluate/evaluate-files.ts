import { realpathSync } from 'node:fs';
import { findColumn, InputError } from '@chronosplit/core';
import { allFinished, Engine, FileTable, findInputFiles, shareMemory } from '@chronosplit/io';
import type { Counted } from '@chronosplit/metrics';
import type { Manifest } from '@chronosplit/snapshot';
import { writeOutput } from '../output';
import { beginStage, type RunContext } from '../progress';
import {
  ASSIGNMENTS_FILE,
  openSnapshotTable,
  readAssignments,
  readTemporalManifest,
} from '../snapshot-folder';
import { countFile, countFilePair } from './count-file';
import { countInParts } from './count-in-parts';
import { withCounters } from './counters';
import {
  type CheckedEvaluateOptions,
  checkAgainstPolicy,
  checkEvaluateOptions,
  type EvaluateFilesOptions,
  withDefaults,
} from './options';
import { inFile, planPredictions, readPredictions } from './read-predictions';
import { aboutSnapshot, countModels, labelledRows, rowsOfSplit } from './score';
import {
  type About,
  type EvaluationOptions,
  type EvaluationSummary,
  writeEvaluation,
} from './write-evaluation';

/** Scores predictions, against a snapshot or their own labels, and writes an evaluation folder. */
export async function evaluateFiles(
  given: EvaluateFilesOptions,
  context: RunContext = {},
): Promise<EvaluationSummary> {
  const options = checkEvaluateOptions(given);
  const snapshot =
    options.snapshot === undefined
      ? undefined
      : { folder: options.snapshot, manifest: await readTemporalManifest(options.snapshot) };
  if (snapshot) checkAgainstPolicy(options, snapshot.manifest);
  const files = await findInputFiles([options.predictions]);
  const otherFiles = await findInputFiles(options.against ? [options.against] : []);
  const inputs = [...files, ...otherFiles].map(({ realPath }) => realPath);
  if (snapshot) inputs.push(realpathSync(snapshot.folder));
  return writeOutput(options, inputs, (folder) =>
    Engine.use(async (engine) => {
      const freeBytes = shareMemory(engine, options.memory);
      const table = await FileTable.open(engine, files, options, beginStage(context, 'Opening'));
      const other = otherFiles.length ? await FileTable.open(engine, otherFiles, options) : undefined;
      const about = { model: await modelName(table), againstModel: other && (await modelName(other)) };
      const job = { folder, table, other, about, options, context, freeBytes: freeBytes() };
      return snapshot ? withSnapshot(job, snapshot) : withOwnLabels(job);
    }),
  );
}

interface Job {
  folder: string;
  table: FileTable;
  other?: FileTable;
  about: About;
  options: CheckedEvaluateOptions;
  context: RunContext;
  /** For columns held in memory. */
  freeBytes: number;
}

/** Predictions name their model with a column `model` that has one value, as the baseline's do. */
export async function modelName(table: FileTable): Promise<string | undefined> {
  if (!table.columnNames.includes('model')) return undefined;
  const { values } = await table.plan({ model: { as: 'text', column: 'model' } });
  return values.model.length === 1 ? values.model[0] : undefined;
}

const readingWarnings = ({ table, other }: Job) => [...table.warnings, ...(other?.warnings ?? [])];

async function withOwnLabels(job: Job): Promise<EvaluationSummary> {
  const { folder, table, other, context } = job;
  const options = withDefaults(job.options);
  const names = table.columnNames;
  if (
    !options.label &&
    (await table.locating(() => !findColumn(names, 'label') && findColumn(names, 'row_id')))
  ) {
    throw new InputError(
      'missing_column',
      'These predictions have a row_id but no column "label".',
      'Give the snapshot that they were made for with --snapshot, or name their true labels with --label.',
      { file: table.name },
    );
  }
  const onProgress = beginStage(context, 'Scoring');
  const write = (counted: Counted, summarizeAside?: EvaluationOptions['summarizeAside']) => {
    beginStage(context, 'Writing');
    const warnings = readingWarnings(job);
    return writeEvaluation(folder, counted, {
      gates: options.gates,
      warnings,
      about: job.about,
      summarizeAside,
    });
  };
  if (other) return write(await countFilePair(table, other, options, onProgress));
  return withCounters(table, async (countAll, summarizeAside) =>
    write(await countFile(table, options, countAll, onProgress), summarizeAside),
  );
}

/** The most that a row of the snapshot takes in memory, and that each number predicted for it does. */
const [ROW_BYTES, VALUE_BYTES] = [40, 8];
/** Longer slices are no quicker to work through. */
const MOST_SLICE_ROWS = 8_000_000;

async function withSnapshot(
  job: Job,
  snapshot: { folder: string; manifest: Manifest },
): Promise<EvaluationSummary> {
  const { folder, table, other, options, context, freeBytes } = job;
  const { manifest } = snapshot;
  const { split = 'test', gates } = options;
  const tables = other ? [table, other] : [table];
  const columnsOf = (from: FileTable) => {
    // `predict` writes row_id and label; a copy of a partition has the snapshot's own names for them.
    const present = (name: string | null) => from.columnNames.find((column) => column === name);
    const rowIdColumn = options.rowIdColumn ?? present(manifest.output.rowIdColumn);
    const label = options.label ?? (manifest.blockMapping ? undefined : present(manifest.mapping.label));
    return { ...options, rowIdColumn, label, classes: manifest.classes };
  };
  const write = ({ ignored, ...counted }: Counted & { ignored: number }) => {
    const about = { ...aboutSnapshot(manifest, split), ...job.about, ignoredRows: ignored };
    return writeEvaluation(folder, counted, { gates, warnings: readingWarnings(job), about });
  };

  beginStage(context, 'Reading the snapshot');
  const scoredBytes = ROW_BYTES + VALUE_BYTES * tables.flatMap(({ columnNames }) => columnNames).length;
  if (manifest.counts.total * ROW_BYTES + manifest.counts[split] * scoredBytes > freeBytes) {
    // Every row of a slice may be scored, and the slice before it is freed only some time after its last use.
    const sliceRows = Math.min(MOST_SLICE_ROWS, Math.ceil(freeBytes / 3 / (ROW_BYTES + scoredBytes)));
    const assignments = await openSnapshotTable(table.engine, snapshot.folder, manifest, [ASSIGNMENTS_FILE]);
    const files = await allFinished(
      tables.map((from) =>
        inFile(from, () => planPredictions(from, columnsOf(from), { byId: true, withLabels: true })),
      ),
    );
    const onProgress = beginStage(context, 'Scoring');
    return write(await countInParts({ table: assignments, manifest, split, files, sliceRows, onProgress }));
  }
  const assignments = await readAssignments(table.engine, snapshot.folder, manifest);
  const rows = rowsOfSplit(assignments, split);
  const wanted = { rows, rowCount: assignments.split.length, truth: assignments.truth };
  const read = (from: FileTable) =>
    readPredictions(from, wanted, columnsOf(from), beginStage(context, 'Reading predictions'));
  const model = await read(table);
  const against = other && (await read(other));
  beginStage(context, 'Scoring');
  const counted = await countModels(labelledRows(assignments, rows), model, { ...manifest.policy, against });
  return write({ ...counted, ignored: model.ignored });
}
