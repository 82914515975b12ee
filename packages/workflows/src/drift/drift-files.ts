import { realpath, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, plural, SPLITS, type Warning } from '@chronosplit/core';
import { DriftMonitor, type DriftResult, foldSettings, foldTable, planFolds } from '@chronosplit/drift';
import { allFinished, Engine, FileTable, findInputFiles, ResultWriter } from '@chronosplit/io';
import { driftReport } from '@chronosplit/report';
import type { FileRecord, Manifest } from '@chronosplit/snapshot';
import { inFile } from '../evaluate/read-predictions';
import { writeJson } from '../json-file';
import { writeOutput } from '../output';
import { BASELINE } from '../predict/baseline-model';
import { chooseModel } from '../predict/model';
import { describeFeatures, openPartitions } from '../predict/model-data';
import { beginStage, type RunContext } from '../progress';
import { withOutputs } from '../report-file';
import { REPORT_FILE, readClassificationManifest } from '../snapshot-folder';
import { ROWS_PER_THREAD, Worker } from '../thread/worker';
import { coversExcluded, skippedWarnings } from './excluded-rows';
import { prepareFeatures } from './feature-psi';
import { KeptFolds } from './kept-folds';
import { type CheckedDriftOptions, checkDriftOptions, type DriftFilesOptions } from './options';
import { readTimeline } from './read-timeline';
import { type DriftRun, predictOnce, scoreFrozen, scoreRetrained } from './score-folds';

const FOLDS_FILE = 'folds.parquet';

/** The content of `drift.json`. */
export interface DriftFile extends DriftResult {
  snapshot: { id: string; policyVersion: string };
  /** `baseline` or the command; null for a file of some other model's predictions, and for folds only. */
  model: string | null;
  outputs: FileRecord[];
}

/** Evaluates a snapshot on rolling folds, and writes `drift.json` and `report.html`, whole or not at all. */
export async function driftFiles(given: DriftFilesOptions, context: RunContext = {}): Promise<DriftFile> {
  const options = checkDriftOptions(given);
  const { snapshot, model, modelTimeout, predictions, perUser } = options;
  const attach = model === undefined ? undefined : chooseModel({ model, modelTimeout });
  const mode = options.foldsOnly ? 'folds-only' : predictions || options.frozen ? 'frozen' : 'retrain';
  const manifest = await readClassificationManifest(snapshot, 'drift');
  const settings = foldSettings(options, manifest.policy.gap);
  const files = await findInputFiles(predictions ? [predictions] : []);
  const inputs = [await realpath(snapshot), ...files.map(({ realPath }) => realPath)];
  const kept =
    model && mode === 'retrain' ? await KeptFolds.open(options.out, model, manifest, settings) : null;

  const threadCount = mode === 'frozen' && manifest.counts.total >= ROWS_PER_THREAD ? 1 : 0;
  const written = await writeOutput(options, inputs, (folder) =>
    Engine.use((engine) =>
      Worker.useThreads(threadCount, async ([thread]: (Worker | undefined)[]) => {
        beginStage(context, 'Reading');
        const [timeline, table, features] = await allFinished([
          readTimeline(engine, snapshot, manifest, mode === 'frozen'),
          predictions ? FileTable.open(engine, files, options) : undefined,
          attach || manifest.output.format ? openFeatures(engine, manifest, options, thread) : undefined,
        ]);
        const data = features && { ...features.data, truth: timeline.truth };
        if (table && timeline.frozen) {
          timeline.frozen.skipsExcluded = !(await inFile(table, () =>
            coversExcluded(table, timeline, options.rowIdColumn),
          ));
        }
        const plan = planFolds(timeline, settings);
        const monitor = new DriftMonitor(plan, {
          ...manifest.policy,
          mode,
          perUser,
          scoreAside: thread && ((...counts) => thread.handOver('scoreCounts', ...counts)),
        });
        if (mode !== 'folds-only' && monitor.scored.length === 0) throw nothingToScore(mode);
        const run: DriftRun = { engine, manifest, monitor, options, context };
        const fit = attach && data && (await attach(data));
        const warnings = [...(data ? [] : [NO_FEATURES]), ...skippedWarnings(plan)];
        if (fit && kept) {
          if (options.restart) await kept.discard();
          const count = await kept.count();
          if (count) warnings.push(resumed(count));
          await scoreRetrained(run, fit, kept);
        }
        const frozen = fit && !kept ? await predictOnce(run, fit) : table;
        if (!frozen) beginStage(context, 'Features');
        const [psi] = await allFinished([features?.measure(monitor), frozen && scoreFrozen(run, frozen)]);
        await monitor.summaries();
        const name = frozen && (await isFromBaseline(frozen)) ? BASELINE : (model ?? null);

        const { formatVersion, ...found } = monitor.finish(psi);
        const result: DriftFile = {
          formatVersion,
          snapshot: { id: manifest.id, policyVersion: manifest.policy.version },
          model: name,
          ...found,
          warnings: [...warnings, ...found.warnings],
          outputs: mode === 'folds-only' ? [await writeFolds(folder, monitor)] : [],
        };
        await writeJson(join(folder, 'drift.json'), result);
        await writeFile(join(folder, REPORT_FILE), withOutputs(driftReport(result), result.outputs));
        return result;
      }),
    ),
  );
  await kept?.discard();
  return written;
}

async function openFeatures(
  engine: Engine,
  manifest: Manifest,
  options: CheckedDriftOptions,
  thread?: Worker,
) {
  // No fold of a frozen model's predictions holds a training row.
  const partitions = SPLITS.filter((name) => name !== 'train' || !options.predictions);
  const table = await openPartitions(engine, options.snapshot, manifest, partitions);
  const data = await describeFeatures(table, manifest);
  return { data, measure: await prepareFeatures(data, manifest.counts.total, thread) };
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
  message: 'This snapshot was written with --assignments-only, so PSI is given for the class mix alone.',
};

const resumed = (count: number): Warning => ({
  code: 'folds_resumed',
  message: `Reused ${plural(count, 'fold')} from an unfinished run. If the model has changed in a way that its command and script do not show, run again with --restart to refit them all.`,
});

function nothingToScore(mode: DriftResult['mode']): InputError {
  const lacks =
    mode === 'frozen' ? 'windows outside the training set' : 'windows both to train on and to evaluate';
  return new InputError(
    'nothing_to_score',
    `No fold has ${lacks}.`,
    'See the folds with --folds-only, and change --history, --horizon, --lookback or --gap.',
  );
}
