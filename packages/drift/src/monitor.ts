import {
  formatTime,
  gather,
  InputError,
  type Message,
  msg,
  option,
  parseTime,
  plural,
  rowsMarked,
  type Warning,
} from '@chronosplit/core/internal';
import {
  type AnyEvaluation,
  decideRows,
  type Evaluation,
  type ModelValues,
  takeModel,
} from '@chronosplit/metrics/internal';
import { MIN_WINDOWS } from './alerts/run-check';
import type { FeatureDrift } from './features/feature-monitor';
import { describeFolds } from './fold-results';
import type { Fold, FoldPlan } from './folds';
import { type FoldOutput, ModelChecks, type ModelFindings } from './model-checks';
import { OutputChecks, outputValues } from './output-checks';
import { groupByUnit, groupWindows, makePanel, markComparable, type Panel } from './panel';
import { positionsWhere } from './positions';
import type { DriftMode, DriftResult, FoldResult, UserMix } from './result';
import { latestFold, reviewFolds, verdictOf } from './review';
import { type FoldJob, type FoldScore, scoreFold } from './score-fold';
import { userMixes } from './users';

export interface MonitorOptions {
  mode: DriftMode;
  rejectThreshold?: number;
  rejectLabel?: string;
  positive?: string;
  /** Adds each user's metrics to each fold. */
  perUser?: boolean;
  /** Folds that end by this time raise no alert. */
  alertsFrom?: string | Date;
  /** Of an `alertsFrom` that has none. */
  timezone?: string;
}

export interface ScoredFold extends ModelFindings, Pick<FoldResult<AnyEvaluation>, 'metrics'> {
  /** The fold, without the rows for which the model gave nothing. */
  predicted: Fold;
}

/** A fold that waits for `scoreFold`. It has no job if the model gave nothing for any of its rows. */
export interface PendingFold {
  job?: FoldJob;
  /** Takes the folds in order. */
  complete(score: FoldScore | undefined): void;
}

type ComparableRows = Pick<FoldOutput, 'grouped' | 'positions'>;

const NOTHING_FOUND = { estimated: null, rejectRate: null, metrics: null, change: null };

/** These keep the result small enough to be one JSON document. */
const MAX_CELLS = 4_000_000;
const MAX_USER_SLICES = 50_000;

/** Takes a model's output one fold at a time, in order, and keeps only the metrics and each user's sums. */
export class DriftMonitor {
  /** The folds that need a model's output. */
  readonly scored: Fold[];
  /** The windows that checks and PSI rest on. */
  readonly panel: Panel;
  private readonly comparable?: Uint8Array;
  private readonly mixes: UserMix[];
  private readonly alertsFrom?: number;
  private readonly checks: ModelChecks;
  private readonly outputChecks: OutputChecks;
  private readonly results = new Map<number, ScoredFold>();
  private readonly warnings = new Map<string, Warning>();
  private begun = 0;

  constructor(
    readonly plan: FoldPlan,
    private readonly options: MonitorOptions,
  ) {
    const { timeline, folds } = plan;
    const { mode, alertsFrom, timezone } = options;
    const usable = folds.filter((fold) => mode !== 'retrain' || fold.trainCount);
    this.scored = mode === 'folds-only' ? [] : usable.filter((fold) => fold.rows.length);
    this.alertsFrom = alertsFrom === undefined ? undefined : parseTime(alertsFrom, 'alertsFrom', timezone);
    this.comparable = markComparable(timeline);
    const panel = makePanel(plan, this.comparable);
    const isReference = ({ partial, index }: Fold) =>
      !partial && panel.folds[index].rows.length >= MIN_WINDOWS;
    this.panel = { ...panel, reference: usable.find(isReference)?.index ?? null };
    this.checks = new ModelChecks(timeline, this.panel);
    this.outputChecks = new OutputChecks(panel);
    this.mixes = userMixes(plan, this.panel);
    this.checkSize();
  }

  /** `model` has a value for each of `fold.rows`. An error's `rowId` is a position among them. */
  score(fold: Fold, model: ModelValues): void {
    const { job, complete } = this.begin(fold, model);
    complete(job && scoreFold(job));
  }

  /** The first half of `score`, for a caller that has another thread score the next folds meanwhile. */
  begin(fold: Fold, model: ModelValues): PendingFold {
    if (fold !== this.scored[this.begun++]) throw new Error('Folds must be scored once each, in order.');
    const values = outputValues(model);
    const all = this.comparableRows(fold);
    const { grouped, positions } = all;
    const checks = this.outputChecks.add(fold, grouped, positions ? gather(values, positions) : values);
    // A deployed model fails on some rows. In a snapshot's predictions that is an error.
    const kept =
      this.plan.timeline.log && values.includes(Number.NaN)
        ? positionsWhere(values, (value) => !Number.isNaN(value))
        : undefined;
    const predicted = kept
      ? { ...fold, rows: gather(fold.rows, kept), unseen: fold.unseen && gather(fold.unseen, kept) }
      : fold;
    const job =
      kept?.length === 0
        ? undefined
        : { ...this.rowsToScore(predicted), model: kept ? takeModel(model, kept) : model, positions: kept };
    const complete = (score: FoldScore | undefined) => {
      const found =
        job && score && this.check(predicted, kept ? this.comparableRows(predicted) : all, job, score);
      this.results.set(fold.index, {
        ...(found ?? NOTHING_FOUND),
        predicted,
        checks: [...(found?.checks ?? []), ...checks],
      });
    };
    return { job, complete };
  }

  private rowsToScore(fold: Fold): Pick<FoldJob, 'rows' | 'settings'> {
    const { user, truth, target, start } = this.plan.timeline;
    const { rejectThreshold, rejectLabel, positive, perUser = false } = this.options;
    const hasUsers = user.values.length > 1;
    const grouped = this.panel.folds[fold.index];
    const { cell, units } =
      hasUsers && grouped.rows === fold.rows
        ? grouped
        : groupByUnit(gather(user.codes, fold.rows), user.values.length);
    return {
      rows: {
        label: target
          ? gather(target, fold.rows)
          : { values: truth.values, codes: gather(truth.codes, fold.rows) },
        user: { codes: cell, values: Array.from(units, (code) => user.values[code]) },
        unseen: fold.unseen,
        start: hasUsers ? undefined : gather(start, fold.rows),
      },
      settings: {
        rejectThreshold,
        rejectLabel,
        positive,
        perUser,
        ranks: truth.values.length === 2,
        unit: hasUsers ? 'user' : undefined,
      },
    };
  }

  private check(
    fold: Fold,
    comparable: ComparableRows,
    { rows, model, settings }: FoldJob,
    { outcomes, metrics }: FoldScore,
  ): Omit<ScoredFold, 'predicted'> {
    const decisions = decideRows(rows.label, model, settings, outcomes);
    for (const warning of decisions.warnings) this.warnings.set(warning.message, warning);
    return { ...this.checks.add({ ...decisions, fold, label: rows.label, ...comparable }), metrics };
  }

  finish<Scores extends AnyEvaluation = Evaluation>(
    features: readonly FeatureDrift[] = [],
  ): DriftResult<Scores> {
    if (this.results.size < this.scored.length) throw new Error('Some folds have not been scored.');
    const { plan, panel, mixes, results, alertsFrom } = this;
    const { mode } = this.options;
    const from = mode === 'folds-only' ? Number.POSITIVE_INFINITY : (alertsFrom ?? Number.NEGATIVE_INFINITY);
    const folds = describeFolds({ plan, panel, mixes, results, features, alertsFrom: from });
    const latest = latestFold(plan, from);
    const result = {
      formatVersion: 1,
      mode,
      task: plan.timeline.target ? 'regression' : 'classification',
      verdict: mode === 'folds-only' ? null : verdictOf(folds, latest),
      latest,
      settings: { ...plan.settings, alertsFrom: alertsFrom === undefined ? null : formatTime(alertsFrom) },
      windows: { ...plan.counts, unscored: plan.counts.unscored + this.countFailures() },
      classes: plan.timeline.truth.values,
      features: features.map(({ name, kind }) => ({ name, kind })),
      reference: panel.reference,
      alertCount: folds.reduce((sum, fold) => sum + fold.alerts.length, 0),
      folds,
    } as const;
    const warnings = [...this.warnings.values(), ...reviewFolds(plan, result)];
    return { ...result, warnings } as DriftResult<Scores>;
  }

  /** The windows that the model gave nothing for, each once although folds may overlap. */
  private countFailures(): number {
    const failed = new Set<number>();
    for (const [index, { predicted }] of this.results) {
      const { rows } = this.plan.folds[index];
      if (rows === predicted.rows) continue;
      for (let i = 0, next = 0; i < rows.length; i++) {
        if (rows[i] === predicted.rows[next]) next++;
        else failed.add(rows[i]);
      }
    }
    return failed.size;
  }

  private comparableRows(fold: Fold): ComparableRows {
    const { comparable } = this;
    const { rows, windows, index } = fold;
    const positions = comparable && rowsMarked(rows, comparable);
    if (rows === windows) return { grouped: this.panel.folds[index], positions };
    return {
      grouped: groupWindows(this.plan.timeline, fold, positions ? gather(rows, positions) : rows),
      positions,
    };
  }

  private checkSize(): void {
    const { scored, mixes } = this;
    const classCount = this.plan.timeline.truth.values.length;
    const refuse = (what: string, fix: Message) =>
      new InputError(
        'result_too_large',
        `${plural(scored.length, 'fold')} with ${what} are too many to write.`,
        fix,
      );
    if (scored.length * classCount * (classCount + 50) > MAX_CELLS) {
      throw refuse(`${plural(classCount, 'class', 'classes')}`, msg`Give a longer ${option('step')}.`);
    }
    const slices = scored.reduce((sum, fold) => sum + mixes[fold.index].total, 0);
    if (this.options.perUser && slices > MAX_USER_SLICES) {
      throw refuse(`${plural(slices, 'user slice')} in all`, msg`Leave out ${option('perUser')}.`);
    }
  }
}
