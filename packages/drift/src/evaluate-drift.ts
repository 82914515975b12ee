import {
  choicesFromText,
  conflictingOptions,
  formatTime,
  InputError,
  MemoryTable,
  MISSING,
  parseOptions,
  plural,
  type ResultColumn,
  type ResultTable,
  type TableInput,
} from '@chronosplit/core/internal';
import {
  type AnyEvaluation,
  type Evaluation,
  type ModelValues,
  readModel,
} from '@chronosplit/metrics/internal';
import * as z from 'zod';
import { describeFeatures } from './features/kinds';
import { type Fold, planFolds } from './folds';
import { measureTable } from './in-memory';
import { DriftMonitor } from './monitor';
import { type FoldOptions, foldOptions, foldSettings, resultOptions } from './options';
import type { DriftResult } from './result';
import { isEligible, isValid, type Timeline } from './timeline';
import { foldWeights, trainingRows } from './training';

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
  /** Gives a row for each of `rows`, labelled or not, in order, with `prediction` and `confidence` or `p_<class>` columns. */
  predict(rows: Int32Array, fitted: Fitted): TableInput | Promise<TableInput>;
}

export interface DriftOptions<Fitted> extends FoldOptions, z.input<typeof resultOptions> {
  /** Without one, only the folds and PSI are given. */
  model?: DriftModel<Fitted>;
}

const driftOptions = foldOptions.extend({
  model: z.unknown().optional(),
  ...resultOptions.shape,
});

/** Evaluates a model on rolling folds of `data`, an Arrow table or plain rows, and says where it degrades. */
export async function evaluateDrift<Fitted = undefined, Scores extends AnyEvaluation = Evaluation>(
  data: TableInput,
  split: SplitResult,
  options: DriftOptions<Fitted> = {},
): Promise<DriftResult<Scores>> {
  const checked = parseOptions(driftOptions, options);
  const { model } = options;
  const table = new MemoryTable(data);
  if (table.rowCount !== split.assignments.rowCount) {
    throw conflictingOptions('The data and the split differ in length.', 'Pass the table that was split.');
  }
  const mode = model ? (model.fit ? 'retrain' : 'frozen') : 'folds-only';
  const timeline = { ...timelineOf(split, mode === 'frozen'), scoresUnlabelled: !!model };
  const plan = planFolds(timeline, foldSettings(checked, split.policy.gap));
  const monitor = new DriftMonitor(plan, { ...split.policy, ...checked, mode });
  for (const fold of monitor.scored) {
    // The model gets copies, since one that shuffles its rows in place would spoil later folds.
    const rows = model?.fit && trainingRows(plan, fold).slice();
    const start = formatTime(fold.start);
    const fitted = rows && (await model.fit?.(rows, { start, classWeights: foldWeights(timeline, rows) }));
    const predictions = new MemoryTable(
      (await model?.predict(fold.rows.slice(), fitted as Fitted)) as TableInput,
    );
    try {
      predictions.withErrorLocation(() => monitor.score(fold, readFold(predictions, fold, timeline)));
    } catch (error) {
      throw error instanceof InputError ? error.at({ file: `predictions for the fold of ${start}` }) : error;
    }
  }
  return monitor.finish(measureTable(table, await describeFeatures(table, split.features), monitor.panel));
}

function readFold(table: MemoryTable, fold: Fold, { target }: Timeline): ModelValues {
  if (table.rowCount !== fold.rows.length) {
    const problem = `The model gave ${plural(table.rowCount, 'row')} for ${plural(fold.rows.length, 'window')}.`;
    throw new InputError('row_mismatch', problem, 'Return one prediction for each row, in order.');
  }
  return readModel(table, target ? { task: 'regression' } : {});
}

/** The windows of a split made in memory, for `planFolds`. */
export function timelineOf({ assignments, heldOutUsers }: SplitResult, isFrozen = false): Timeline {
  type Of<Kind> = Extract<ResultColumn, { kind: Kind }>;
  const { user, label, reason, split, start, end, unseen } = assignments.columns as Record<
    'user' | 'reason' | 'split',
    Of<'text'>
  > & { label?: ResultColumn; start: Of<'time'>; end: Of<'time'>; unseen: Of<'boolean'> };
  return {
    user: user as unknown as Timeline['user'],
    ...truthsOf(label),
    start: start.micros,
    end: end.shift === undefined ? end.micros : undefined,
    duration: end.shift ?? 0,
    eligible: choicesFromText(reason, (text) => +isEligible(text)),
    valid: choicesFromText(reason, (text) => +isValid(text)),
    heldOutUsers,
    frozen: isFrozen ? { split: split.codes as Uint8Array, unseen: unseen.values } : undefined,
  };
}

function truthsOf(label: ResultColumn | undefined): Pick<Timeline, 'truth' | 'target'> {
  if (label?.kind === 'text' && label.values.length > 0)
    return { truth: label as unknown as Timeline['truth'] };
  if (label?.kind !== 'number') {
    const fix = 'Give monitorLog a table with the times and the predictions.';
    throw new InputError('wrong_task', 'This split has no labels.', fix);
  }
  const target = label.values as Float64Array;
  return {
    target,
    truth: { codes: Int32Array.from(target, (value) => (Number.isNaN(value) ? MISSING : 0)), values: [] },
  };
}
