import {
  choicesFromText,
  conflictingOptions,
  formatTime,
  InputError,
  isMissingValue,
  MemoryTable,
  parseDecimal,
  parseOptions,
  plural,
  type ResultColumn,
  type ResultTable,
  sampleRows,
  type TableInput,
} from '@chronosplit/core';
import { type ModelValues, readModel } from '@chronosplit/metrics';
import * as z from 'zod';
import { type Fold, foldWeights, planFolds, trainingRows } from './folds';
import { DriftMonitor } from './monitor';
import { type FoldOptions, foldOptions, foldSettings } from './options';
import { type FeatureColumn, featureDrift } from './psi';
import type { DriftResult } from './result';
import { isEligible, type Timeline } from './timeline';

/** What `temporalSplit` of `@chronosplit/temporal` returns, as far as folds need it. */
export interface SplitResult {
  assignments: ResultTable;
  heldOutUsers: readonly string[];
  features: readonly string[];
  policy: { gap: string; rejectLabel: string; rejectThreshold: number };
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
  perUser?: boolean;
}

const driftOptions = foldOptions.extend({
  model: z.unknown().optional(),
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
  const monitor = new DriftMonitor(plan, { ...split.policy, perUser: checked.perUser, mode });
  for (const fold of monitor.scored) {
    // The model gets copies, since one that shuffles its rows in place would spoil later folds.
    const rows = model?.fit && trainingRows(plan, fold).slice();
    const start = formatTime(fold.start);
    const fitted = rows && (await model.fit?.(rows, { start, classWeights: foldWeights(timeline, rows) }));
    const predictions = new MemoryTable(
      (await model?.predict(fold.rows.slice(), fitted as Fitted)) as TableInput,
    );
    try {
      predictions.locating(() => monitor.score(fold, readFold(predictions, fold)));
    } catch (error) {
      throw error instanceof InputError ? error.at({ file: `predictions for the fold of ${start}` }) : error;
    }
  }
  const { reference, comparableRows } = monitor;
  if (reference === null) return monitor.finish();
  return monitor.finish(
    split.features.map((name) => featureDrift(name, readFeature(table, name), comparableRows, reference)),
  );
}

/** A feature is numeric if a fixed sample of it holds nothing but numbers and gaps. */
function readFeature(table: MemoryTable, column: string): FeatureColumn {
  const [sample] = table.readRows([column], sampleRows(table.rowCount));
  const isNumeric = sample.every(
    (cell) => isMissingValue(cell) || !Number.isNaN(parseDecimal(cell as string)),
  );
  return table.read({ values: { as: isNumeric ? 'number' : 'text', column } }).values;
}

function readFold(table: MemoryTable, fold: Fold): ModelValues {
  if (table.rowCount !== fold.rows.length) {
    const problem = `The model gave ${plural(table.rowCount, 'row')} for ${plural(fold.rows.length, 'window')}.`;
    throw new InputError('row_mismatch', problem, 'Return one prediction for each row, in order.');
  }
  return readModel(table, {});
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
    eligible: choicesFromText(reason, (text) => +isEligible(text)),
    heldOutUsers,
    frozen: isFrozen ? { split: split.codes as Uint8Array, unseen: unseen.values } : undefined,
  };
}
