import { rm } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import {
  EXCLUDED,
  formatTime,
  InputError,
  msg,
  option,
  plural,
  rowsWhere,
  TRAIN,
} from '@chronosplit/core/internal';
import {
  type DriftMonitor,
  type Fold,
  type FoldPlan,
  foldWeights,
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
import { partForThread } from '../thread/buffers';
import { ROWS_PER_THREAD, Worker } from '../thread/worker';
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
      await scoreInPlace(monitor, fold, predictions);
      if (earlier) continue;
      await kept.keep(fold.index, table.files[0].realPath);
      await rm(table.files[0].realPath);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const resumes = earlier
        ? msg`Give ${option('restart', true)} to discard the folds kept in ${kept.folder}.`
        : `Running the same command again resumes here, with ${plural(done, 'fold')} kept.`;
      const fix = done || earlier ? msg`${error.data.fix}\n${resumes}` : error.data.fix;
      throw InputError.from({ ...error.data, fix }).at({ file: `fold ${name}` });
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
  await scoreInOrder(run, all);
}

/** How many folds another thread may be ahead of the checks. */
const FOLDS_AHEAD = 4;

/** `all` has a value for each row of the plan's `order`. */
export async function scoreInOrder(
  { monitor, context }: Pick<DriftRun, 'monitor' | 'context'>,
  all: Predictions,
): Promise<void> {
  const { scored, plan } = monitor;
  const onProgress = beginStage(context, 'Scoring');
  await Worker.use(plan.order.length >= ROWS_PER_THREAD, async (worker) => {
    const begin = (fold: Fold) => {
      const part = <Column extends Int32Array | Floats>(column: Column) =>
        partForThread(column, fold.offset, fold.offset + fold.rows.length);
      const { table, sourceRows, ignored, ...model } = all;
      const { job, complete } = monitor.begin(fold, mapModel(model, part));
      const score = job && worker.run('scoreFold', job);
      return async () =>
        complete(
          await score?.catch((error) =>
            throwLocated(error, { table, sourceRows: sourceRows.subarray(fold.offset) }),
          ),
        );
    };
    const pending = scored.slice(0, FOLDS_AHEAD).map(begin);
    for (let done = 0; done < scored.length; done++) {
      await pending.shift()?.();
      if (done + FOLDS_AHEAD < scored.length) pending.push(begin(scored[done + FOLDS_AHEAD]));
      onProgress?.((done + 1) / scored.length);
      // Yields to the event loop, so that signals are handled.
      await setImmediate();
    }
  });
}

function sayWhichRows({ data: { code, problem, place } }: InputError, { schedule }: FoldPlan): InputError {
  const fix = msg`Predict once each labelled window from ${formatTime(schedule.starts[0])} on in the snapshot's validation and test files. Of its excluded file, predict all or none of the labelled windows, and of the others; other rows are ignored. Or give ${option('model', 'COMMAND')} with ${option('frozen', true)}, which fits once on the training set and scores just those.`;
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

async function scoreInPlace(monitor: DriftMonitor, fold: Fold, predictions: Predictions): Promise<void> {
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
