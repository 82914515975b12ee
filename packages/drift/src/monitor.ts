import {
  formatTime,
  gather,
  InputError,
  MISSING,
  parseTime,
  plural,
  type Warning,
} from '@chronosplit/core/internal';
import {
  type AnyEvaluation,
  type Counts,
  countRows,
  decideRows,
  type Evaluation,
  type ModelValues,
  takeModel,
} from '@chronosplit/metrics/internal';
import { MIN_WINDOWS } from './alerts/run-check';
import { countShared, type Outcomes } from './compare';
import type { FeatureDrift } from './features/feature-monitor';
import { describeFolds } from './fold-results';
import type { Fold, FoldPlan } from './folds';
import { type FoldOutput, ModelChecks, type ModelFindings } from './model-checks';
import { OutputChecks, outputValues } from './output-checks';
import { groupWindows, makePanel, markComparable, type Panel, renumber } from './panel';
import { positionsWhere } from './positions';
import type { DriftMode, DriftResult, UserMix } from './result';
import { latestFold, reviewFolds, verdictOf } from './review';
import { type FoldScore, type SharedCounts, scoreCounts } from './score-counts';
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
  /** Does `scoreCounts` elsewhere, such as on another thread. Await `summaries()` before `finish`. */
  scoreAside?(counts: Counts, shared: SharedCounts | null): Promise<FoldScore>;
}

export interface ScoredFold extends ModelFindings, Partial<FoldScore> {
  /** The fold, without the rows for which the model gave nothing. */
  predicted: Fold;
}

type ComparableRows = Pick<FoldOutput, 'grouped' | 'positions'>;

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
  private readonly pending: unknown[] = [];
  private referenceOutcomes?: Outcomes;

  constructor(
    readonly plan: FoldPlan,
    private readonly options: MonitorOptions,
  ) {
    const { timeline, folds } = plan;
    const { mode, alertsFrom, timezone } = options;
    const usable = folds.filter((fold) => mode !== 'retrain' || fold.trainCount);
    this.scored = mode === 'folds-only' ? [] : usable.filter((fold) => fold.rows.length);
    this.alertsFrom = alertsFrom === undefined ? undefined : parseTime(alertsFrom, '--alerts-from', timezone);
    this.comparable = markComparable(timeline);
    const panel = makePanel(plan, this.comparable);
    const isReference = ({ partial, index }: Fold) =>
      !partial && panel.folds[index].rows.length >= MIN_WINDOWS;
    this.panel = { ...panel, reference: usable.find(isReference)?.index ?? null };
    this.checks = new ModelChecks(timeline, panel);
    this.outputChecks = new OutputChecks(panel);
    this.mixes = userMixes(plan, this.panel.reference);
    this.checkSize();
  }

  /** `model` has a value for each of `fold.rows`. An error's `rowId` is a position among them. */
  score(fold: Fold, model: ModelValues): void {
    if (fold !== this.scored[this.results.size]) throw new Error('Folds must be scored once each, in order.');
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
    const result: ScoredFold = { predicted, checks, estimated: null, rejectRate: null };
    this.results.set(fold.index, result);
    try {
      if (!kept) this.scoreRows(all, model, result);
      else if (kept.length) this.scoreRows(this.comparableRows(predicted), takeModel(model, kept), result);
    } catch (error) {
      throw kept && error instanceof InputError ? error.at({ rowId: kept[error.place.rowId ?? -1] }) : error;
    }
  }

  private scoreRows(comparable: ComparableRows, model: ModelValues, result: ScoredFold): void {
    const fold = result.predicted;
    const { timeline } = this.plan;
    const { user, truth, target } = timeline;
    const { rejectThreshold, rejectLabel, positive, perUser = false, scoreAside } = this.options;
    const codes = gather(truth.codes, fold.rows);
    const label = target ? gather(target, fold.rows) : { values: truth.values, codes };
    const active = renumber(gather(user.codes, fold.rows), user.values.length);
    const rows = {
      label,
      user: { codes: active.codes, values: Array.from(active.used, (code) => user.values[code]) },
      unseen: fold.unseen,
      start: user.values.length === 1 ? gather(timeline.start, fold.rows) : undefined,
    };
    const settings = {
      rejectThreshold,
      rejectLabel,
      positive,
      perUser,
      ranks: truth.values.length === 2,
      unit: user.values.length > 1 ? ('user' as const) : undefined,
    };
    const counted = codes.some((code) => code !== MISSING) ? countRows(rows, model, settings) : undefined;
    const decisions = decideRows(
      label,
      model,
      settings,
      counted?.withoutTruth === 0 ? counted.outcomes : undefined,
    );
    for (const warning of decisions.warnings) this.warnings.set(warning.message, warning);

    const output = { ...decisions, fold, ...comparable };
    const found = this.checks.add(output);
    Object.assign(result, found, { checks: [...found.checks, ...result.checks] });
    if (!counted) return;
    const shared = target ? null : this.sharedWithReference(output);
    if (!scoreAside) {
      Object.assign(result, scoreCounts(counted.counts, shared));
      return;
    }
    const aside = scoreAside(counted.counts, shared).then((score) => Object.assign(result, score));
    // A failure is raised by `summaries`.
    aside.catch(() => {});
    this.pending.push(aside);
  }

  async summaries(): Promise<void> {
    await Promise.all(this.pending);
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
    const positions = comparable && positionsWhere(rows, (row) => comparable[row] === 1);
    if (rows === windows) return { grouped: this.panel.folds[index], positions };
    return {
      grouped: groupWindows(this.plan.timeline, fold, positions ? gather(rows, positions) : rows),
      positions,
    };
  }

  private sharedWithReference({
    fold,
    grouped,
    positions,
    outcomes,
    classes,
  }: FoldOutput): SharedCounts | null {
    const { user, truth, start } = this.plan.timeline;
    const own = {
      user: gather(user.codes, grouped.rows),
      truth: gather(truth.codes, grouped.rows),
      outcome: positions ? gather(outcomes, positions) : outcomes,
      classes,
      start: () => gather(start, grouped.rows),
    };
    const before = this.referenceOutcomes;
    if (fold.index === this.panel.reference) this.referenceOutcomes = own;
    return before ? countShared(own, before, this.checks.classes, user.values) : null;
  }

  private checkSize(): void {
    const { scored, mixes } = this;
    const classCount = this.plan.timeline.truth.values.length;
    const refuse = (what: string, fix: string) =>
      new InputError(
        'result_too_large',
        `${plural(scored.length, 'fold')} with ${what} are too many to write.`,
        fix,
      );
    if (scored.length * classCount * (classCount + 50) > MAX_CELLS) {
      throw refuse(`${plural(classCount, 'class', 'classes')}`, 'Give a longer --step.');
    }
    const slices = scored.reduce((sum, fold) => sum + mixes[fold.index].total, 0);
    if (this.options.perUser && slices > MAX_USER_SLICES) {
      throw refuse(`${plural(slices, 'user slice')} in all`, 'Leave out --per-user.');
    }
  }
}
