import { rm } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { EXCLUDED, formatTime, InputError, plural, rowsWhere, TRAIN } from '@chronosplit/core/internal';
import {
  type DriftMonitor,
  type Fold,
  type FoldPlan,
  foldWeights,
  type MonitorOptions,
  trainingRows,
} from '@chronosplit/drift/internal';
import { describeFile, type Engine, FileTable } from '@chronosplit/io/internal';
import { type Floats, mapModel } from '@chronosplit/metrics/internal';
import type { Manifest } from '@chronosplit/snapshot/internal';
import { balancedSample } from '@chronosplit/split/internal';
import { type Predictions, readPredictions, throwLocated } from '../evaluate/read-predictions';
import type { Model } from '../predict/model';
import type { ModelJob } from '../predict/scored';
import { beginStage, type RunContext } from '../progress';
import type { Worker } from '../thread/worker';
import type { KeptFolds } from './kept-folds';
import type { CheckedDriftOptions } from './options';

export interface DriftRun {
  engine: Engine;
  manifest: Manifest;
  monitor: DriftMonitor;
  options: CheckedDriftOptions;
  context: RunContext;
}

/** Fits the model afresh for each fold, unless an earlier run of the same work got that far. */
export async function scoreRetrained(run: DriftRun, model: Model, kept: KeptFolds): Promise<void> {
  const { engine, monitor, context } = run;
  const { plan, scored } = monitor;
  for (const [done, fold] of scored.entries()) {
    const name = `${fold.index + 1} of ${plan.folds.length}, ${formatTime(fold.start)}`;
    const earlier = kept.find(fold.index);
    context.onProgress?.({
      stage: `Fold ${name}${earlier ? ' (resumed)' : ''}`,
      fraction: done / scored.length,
    });
    try {
      const table = earlier
        ? await FileTable.open(engine, [describeFile(earlier)])
        : (await model(modelJob(run, trainingRows(plan, fold), fold.rows))).table;
      const predictions = await readRows(run, table, fold.rows);
      await scoreFold(monitor, fold, predictions);
      if (earlier) continue;
      await kept.keep(fold.index, table.files[0].realPath);
      await rm(table.files[0].realPath);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const resumes = earlier
        ? `Give --restart to discard the folds kept in ${kept.folder}.`
        : `Running the same command again resumes here, with ${plural(done, 'fold')} kept.`;
      const fix = done || earlier ? `${error.fix}\n${resumes}` : error.fix;
      throw new InputError(error.code, error.problem, fix, { ...error.place, file: `fold ${name}` });
    }
  }
}

/** Fits the model once, on the snapshot's training set, and has it score every fold. */
export async function predictOnce(run: DriftRun, model: Model): Promise<FileTable> {
  const { timeline, order } = run.monitor.plan;
  beginStage(run.context, 'Fitting');
  const train = Int32Array.from(rowsWhere(timeline.frozen?.split as Uint8Array, TRAIN));
  return (await model(modelJob(run, train, order))).table;
}

export async function scoreFrozen(run: DriftRun, table: FileTable): Promise<void> {
  const { monitor, context } = run;
  const all = await readRows(run, table, monitor.plan.order, beginStage(context, 'Predictions')).catch(
    (error) => {
      throw error instanceof InputError && error.code === 'row_mismatch'
        ? sayWhichRows(error, monitor.plan)
        : error;
    },
  );
  await scoreInOrder(monitor, all, context);
}

/** `all` has a value for each row of the plan's `order`. */
export async function scoreInOrder(
  monitor: DriftMonitor,
  all: Predictions,
  context: RunContext,
): Promise<void> {
  const onProgress = beginStage(context, 'Scoring');
  for (const [done, fold] of monitor.scored.entries()) {
    const part = <Column extends Int32Array | Floats>(column: Column) =>
      column.subarray(fold.offset, fold.offset + fold.rows.length) as Column;
    await scoreFold(monitor, fold, { ...mapModel(all, part), sourceRows: part(all.sourceRows) });
    onProgress?.((done + 1) / monitor.scored.length);
    // Lets the other thread's answers, and a signal, be heard.
    await setImmediate();
  }
}

export const scoreAside = (thread: Worker | undefined): MonitorOptions['scoreAside'] =>
  thread && ((...counts) => thread.run('scoreCounts', ...counts));

function sayWhichRows({ code, problem, place }: InputError, { schedule }: FoldPlan): InputError {
  const fix = `Predict once each labelled window from ${formatTime(schedule.starts[0])} on in the snapshot's validation and test files. Of its excluded file, predict all or none of the labelled windows, and of the others; other rows are ignored. Or give --model COMMAND --frozen, which fits once on the training set and scores just those.`;
  return new InputError(code, problem, fix, place);
}

function readRows(
  { monitor, options }: DriftRun,
  table: FileTable,
  rows: Int32Array,
  onProgress?: (fraction: number) => void,
): Promise<Predictions> {
  const { truth, target } = monitor.plan.timeline;
  const wanted = { rows, rowCount: truth.codes.length, truth: target ?? truth };
  return readPredictions(table, wanted, { ...options, task: target && 'regression' }, onProgress);
}

async function scoreFold(monitor: DriftMonitor, fold: Fold, predictions: Predictions): Promise<void> {
  try {
    monitor.score(fold, predictions);
  } catch (error) {
    await throwLocated(error, predictions);
  }
}

/** Classes are balanced by the snapshot's method, from these training rows alone. */
function modelJob({ monitor, manifest }: DriftRun, train: Int32Array, score: Int32Array): ModelJob {
  const { timeline } = monitor.plan;
  const { method } = manifest.imbalance;
  const job = { imbalance: method, score: Uint32Array.from(score).sort() };
  if (method !== 'balanced-sampling') {
    const weights = timeline.target ? null : foldWeights(timeline, train);
    return { ...job, train: Uint32Array.from(train).sort(), weights };
  }
  const split = new Uint8Array(timeline.start.length).fill(EXCLUDED);
  for (const row of train) split[row] = TRAIN;
  return { ...job, train: balancedSample(timeline.truth, split, manifest.seed), weights: null };
}
