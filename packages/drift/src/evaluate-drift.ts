import {
  conflictingOptions,
  formatTime,
  InputError,
  MemoryTable,
  optionalColumn,
  parseOptions,
  plural,
  type ResultColumn,
  type ResultTable,
  sampleRows,
  type TableInput,
  type Warning,
} from '@chronosplit/core';
import { evaluateOptions, mapModelColumns, modelOutput, planClasses } from '@chronosplit/metrics';
import * as z from 'zod';
import { type Fold, foldWeights, planFolds, trainingRows } from './folds';
import { DriftMonitor } from './monitor';
import { type FoldOptions, foldOptions, foldSettings } from './options';
import { featureDrift, featureRequest } from './psi';
import type { DriftResult } from './result';
import { eligibleRows, type Timeline } from './timeline';

/** What `temporalSplit` of `@chronosplit/temporal` returns, as far as folds need it. */
export interface SplitResult {
  assignments: ResultTable;
  heldOutUsers: readonly string[];
  features: readonly string[];
  policy: { gap: string; rejectLabel: string };
}

/** `rows` are indices into the data. */
export interface DriftModel<Fitted> {
  /** Leave it out for a frozen model that was fitted on the split's training set. */
  fit?(
    rows: Int32Array,
    fold: { start: string; classWeights: Record<string, number> },
  ): Fitted | Promise<Fitted>;
  /** Gives a row for each of `rows`, in order, with `prediction` and `confidence` or `p_<class>` columns. */
  predict(rows: Int32Array, fitted: Fitted): TableInput | Promise<TableInput>;
}

export interface DriftOptions<Fitted> extends FoldOptions {
  /** Without one, only the folds and PSI are given. */
  model?: DriftModel<Fitted>;
  rejectThreshold?: number;
  perUser?: boolean;
}

const driftOptions = foldOptions.extend({
  model: z.unknown().optional(),
  rejectThreshold: evaluateOptions.shape.rejectThreshold,
  perUser: z.boolean().optional(),
});

/** Evaluates a model on rolling folds of `data`, an Arrow table or plain rows, and says where it degrades. */
export async function evaluateDrift<Fitted = undefined>(
  data: TableInput,
  split: SplitResult,
  options: DriftOptions<Fitted> = {},
): Promise<DriftResult> {
  const checked = parseOptions(driftOptions, options);
  const { model } = options;
  const table = new MemoryTable(data);
  if (table.rowCount !== split.assignments.rowCount) {
    throw conflictingOptions('The data and the split differ in length.', 'Pass the table that was split.');
  }
  const mode = model ? (model.fit ? 'retrain' : 'frozen') : 'folds-only';
  const timeline = timelineOf(split, mode === 'frozen');
  const plan = planFolds(timeline, foldSettings(checked, split.policy.gap));
  const monitor = new DriftMonitor(plan, { ...checked, mode });
  const warnings: Warning[] = [];
  for (const fold of monitor.scored) {
    // The model gets copies, since one that shuffles its rows in place would spoil later folds.
    const rows = model?.fit && trainingRows(plan, fold).slice();
    const start = formatTime(fold.start);
    const fitted = rows && (await model.fit?.(rows, { start, classWeights: foldWeights(timeline, rows) }));
    const predictions = new MemoryTable(
      (await model?.predict(fold.rows.slice(), fitted as Fitted)) as TableInput,
    );
    try {
      warnings.push(...predictions.locating(() => scoreTable(monitor, fold, predictions, split)));
    } catch (error) {
      throw error instanceof InputError ? error.at({ file: `predictions for the fold of ${start}` }) : error;
    }
  }
  const { reference, comparableRows } = monitor;
  if (reference === null) return monitor.finish([], warnings);
  const features = split.features.map((column) => {
    const [sample] = table.readRows([column], sampleRows(table.rowCount));
    const { values } = table.read({ values: featureRequest(column, sample) });
    return featureDrift(column, values, comparableRows, reference);
  });
  return monitor.finish(features, warnings);
}

function scoreTable(monitor: DriftMonitor, fold: Fold, table: MemoryTable, split: SplitResult): Warning[] {
  if (table.rowCount !== fold.rows.length) {
    const problem = `The model gave ${plural(table.rowCount, 'row')} for ${plural(fold.rows.length, 'window')}.`;
    throw new InputError('row_mismatch', problem, 'Return one prediction for each row, in order.');
  }
  const columns = mapModelColumns(table.columnNames, {});
  const { prediction, confidence } = table.read({
    prediction: optionalColumn('text', columns.prediction),
    confidence: optionalColumn('number', columns.confidence),
  });
  const probabilities = columns.probabilities.map((column) => table.read({ p: { as: 'number', column } }).p);
  const header = { columns, predictions: prediction?.values };
  const plan = planClasses(monitor.plan.timeline.truth, [header], split.policy.rejectLabel);
  const output = modelOutput(plan.models[0], { prediction: prediction?.codes, confidence, probabilities });
  monitor.score(fold, output, plan.classes);
  return plan.warnings;
}

/** The windows of a split made in memory, for `planFolds`. */
export function timelineOf({ assignments, heldOutUsers }: SplitResult, isFrozen = false): Timeline {
  type Of<Kind> = Extract<ResultColumn, { kind: Kind }>;
  const { user, label, reason, split, start, end, unseen } = assignments.columns as Record<
    'user' | 'label' | 'reason' | 'split',
    Of<'text'>
  > & { start: Of<'time'>; end: Of<'time'>; unseen: Of<'boolean'> };
  return {
    user: user as unknown as Timeline['user'],
    truth: label as unknown as Timeline['truth'],
    start: start.micros,
    end: end.shift === undefined ? end.micros : undefined,
    duration: end.shift ?? 0,
    eligible: eligibleRows(reason.codes, reason.values),
    heldOutUsers,
    frozen: isFrozen ? { split: split.codes as Uint8Array, unseen: unseen.values } : undefined,
  };
}
