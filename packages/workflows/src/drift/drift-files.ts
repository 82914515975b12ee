import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import {
  command,
  InputError,
  messageFields,
  msg,
  option,
  plural,
  SPLITS,
  taskOf,
  type Warning,
} from '@chronosplit/core/internal';
import {
  DriftMonitor,
  type DriftResult,
  foldSettings,
  foldTable,
  planFolds,
} from '@chronosplit/drift/internal';
import { allFinished, Engine, FileTable, findInputFiles, ResultWriter } from '@chronosplit/io/internal';
import type { AnyEvaluation, Evaluation } from '@chronosplit/metrics/internal';
import type { FileRecord } from '@chronosplit/snapshot/internal';
import { recordFiles } from '../evaluate/provenance';
import { withFileLocation } from '../evaluate/read-predictions';
import { writeOutput } from '../output';
import { BASELINE } from '../predict/baseline-model';
import { chooseModel } from '../predict/model';
import { openFeatures } from '../predict/model-data';
import { beginStage, type RunContext } from '../progress';
import { readRecords } from '../record/lineage';
import { readTemporalManifest } from '../snapshot-folder';
import { hasRows, inputPaths, type Snapshot, withInputs } from '../snapshot-rows';
import { ROWS_PER_THREAD, Worker } from '../thread/worker';
import { checkDriftLineage } from './check-lineage';
import { findCoverage, skippedWarnings } from './excluded-rows';
import { KeptFolds } from './kept-folds';
import { type CheckedDriftOptions, checkDriftOptions, type DriftFilesOptions } from './options';
import { prepareFeatures } from './read-features';
import { readTimeline } from './read-timeline';
import { type DriftRun, predictOnce, scoreFrozen, scoreRetrained } from './score-folds';
import { type DriftFile, writeDrift } from './write-drift';

const FOLDS_FILE = 'folds.parquet';

/** Evaluates a snapshot on rolling folds, and writes `drift.json` and `report.html`, whole or not at all. */
export async function driftFiles<Scores extends AnyEvaluation = Evaluation>(
  given: DriftFilesOptions,
  context: RunContext = {},
): Promise<DriftFile<Scores>> {
  const options = checkDriftOptions(given);
  const { snapshot, model, modelTimeout, predictions } = options;
  const attach = model === undefined ? undefined : chooseModel({ model, modelTimeout });
  const mode = options.foldsOnly ? 'folds-only' : predictions || options.frozen ? 'frozen' : 'retrain';
  const manifest = await readTemporalManifest(snapshot);
  if (taskOf(manifest) === 'none') throw noLabels(snapshot);
  const settings = foldSettings(options, manifest.policy.gap);
  const files = await findInputFiles(predictions ? [predictions] : []);
  const { records, inputs: recordPaths } = await readRecords(options.record);
  const source = await withInputs(snapshot, manifest, options.inputs);
  const inputs = [
    await realpath(snapshot),
    ...inputPaths(source),
    ...recordPaths,
    ...files.map(({ realPath }) => realPath),
  ];
  const kept =
    model && mode === 'retrain' ? await KeptFolds.open(options.out, model, manifest, settings) : null;

  const threadCount = mode === 'frozen' && manifest.counts.total >= ROWS_PER_THREAD ? 1 : 0;
  const written = await writeOutput(options, inputs, (folder) =>
    Engine.use((engine) =>
      Worker.useThreads(threadCount, async ([thread]: (Worker | undefined)[]) => {
        beginStage(context, 'Reading');
        const [{ timeline, assignments }, table, features, hashes] = await allFinished([
          readTimeline(engine, snapshot, manifest, mode === 'frozen'),
          predictions ? FileTable.open(engine, files, options) : undefined,
          attach || hasRows(source) ? watchFeatures(engine, source, options, thread) : undefined,
          predictions ? recordFiles(files) : undefined,
        ]);
        const data = features && { ...features.data, truth: timeline.target ?? timeline.truth };
        const covers =
          table && (await withFileLocation(table, () => findCoverage(table, timeline, options.rowIdColumn)));
        if (covers && timeline.frozen) timeline.frozen.skipsExcluded = !covers.labelled;
        timeline.scoresUnlabelled = covers?.unlabelled ?? mode !== 'folds-only';
        const job = { assignments, manifest, models: [{ table, record: records[0] }], options };
        const { plan, ...checked } = await checkDriftLineage(planFolds(timeline, settings), job, model);
        const monitor = new DriftMonitor(plan, {
          ...manifest.policy,
          ...options,
          mode,
          timezone: manifest.mapping.timezone,
        });
        if (mode !== 'folds-only' && monitor.scored.length === 0) throw nothingToScore(mode);
        const run: DriftRun = { engine, manifest, monitor, options, context };
        const fit = attach && data && (await attach(data));
        const warnings = [...checked.warnings, ...(data ? [] : [NO_FEATURES]), ...skippedWarnings(plan)];
        if (fit && kept) {
          if (options.restart) await kept.discard();
          const count = await kept.count();
          if (count) warnings.push(resumed(count));
          await scoreRetrained(run, fit, kept);
        }
        const frozen = fit && !kept ? await predictOnce(run, fit) : table;
        if (!frozen) beginStage(context, 'Features');
        const [measured] = await allFinished([
          features?.measure(monitor.panel),
          frozen && scoreFrozen(run, frozen),
        ]);
        const name = frozen && (await isFromBaseline(frozen)) ? BASELINE : (model ?? null);

        const { formatVersion, ...found } = monitor.finish<Scores>(measured);
        return writeDrift(folder, {
          formatVersion,
          snapshot: { id: manifest.id, policyVersion: manifest.policy.version },
          model: name,
          predictions: hashes,
          ...(mode !== 'folds-only' && checked.result),
          ...found,
          warnings: [...warnings, ...found.warnings],
          outputs: mode === 'folds-only' ? [await writeFolds(folder, monitor)] : [],
        });
      }),
    ),
  );
  await kept?.discard();
  return written;
}

async function watchFeatures(
  engine: Engine,
  snapshot: Snapshot,
  options: CheckedDriftOptions,
  thread?: Worker,
) {
  // No fold of a frozen model's predictions holds a training row.
  const partitions = SPLITS.filter((name) => name !== 'train' || !options.predictions);
  const data = await openFeatures(engine, snapshot, partitions);
  const column = data.idColumn;
  const ids = column === undefined ? undefined : { column, rowCount: snapshot.manifest.counts.total };
  return { data, measure: await prepareFeatures({ ...data, ids }, thread) };
}

async function isFromBaseline(table: FileTable): Promise<boolean> {
  return table.columnNames.includes('model') && (await table.readRows(['model'], [0]))[0][0] === BASELINE;
}

async function writeFolds(folder: string, { plan }: DriftMonitor): Promise<FileRecord> {
  const path = join(folder, FOLDS_FILE);
  const hash = await new ResultWriter().write(path, foldTable(plan));
  return { name: FOLDS_FILE, ...hash };
}

const NO_FEATURES: Warning = {
  code: 'no_feature_psi',
  ...messageFields(
    msg`This snapshot was written with ${option('assignmentsOnly')}, so no feature is checked, and PSI is given for the class mix alone. To check them, name the files that were split with ${option('inputs')}.`,
  ),
};

const resumed = (count: number): Warning => ({
  code: 'folds_resumed',
  ...messageFields(
    msg`Reused ${plural(count, 'fold')} from an unfinished run. If the model has changed in a way that its command and script do not show, run again with ${option('restart', true)} to refit them all.`,
  ),
});

function nothingToScore(mode: DriftResult['mode']): InputError {
  const lacks =
    mode === 'frozen' ? 'windows outside the training set' : 'windows both to train on and to evaluate';
  return new InputError(
    'nothing_to_score',
    `No fold has ${lacks}.`,
    msg`See the folds with ${option('foldsOnly')}, and change ${option('history')}, ${option('horizon')}, ${option('lookback')} or ${option('gap')}.`,
  );
}

function noLabels(file: string): InputError {
  const fix = msg`Give ${command('monitor')} a file with the times and the predictions.`;
  return new InputError('wrong_task', 'This snapshot has no labels.', fix, { file });
}
