import { formatTime, gather, InputError, plural, type Warning } from '@chronosplit/core';
import { type Counts, countRows, type ModelValues } from '@chronosplit/metrics';
import { FEWEST_WINDOWS } from './alerts';
import type { Outcomes } from './compare';
import { comparablePositions, countClasses, type Fold, type FoldPlan } from './folds';
import { type FeatureDrift, PSI_MARK, psi } from './psi';
import { References } from './references';
import { type DriftMode, type DriftResult, type FoldResult, reviewFolds, type UserMix } from './result';
import { type Comparison, type FoldScore, scoreCounts } from './score-counts';
import { countFlags, renumberUsers, userMixes } from './users';

export interface MonitorOptions {
  mode: DriftMode;
  rejectThreshold?: number;
  rejectLabel?: string;
  /** Adds each user's metrics to each fold. */
  perUser?: boolean;
  /** Does `scoreCounts` elsewhere, such as on another thread. Await `summaries()` before `finish`. */
  scoreAside?(counts: Counts, comparisons: Comparison[]): Promise<FoldScore>;
}

/** These keep the result small enough to be one JSON document. */
const MOST_CELLS = 4_000_000;
const MOST_USER_SLICES = 50_000;

/** Takes a model's output one fold at a time, in order, and keeps only the metrics and the reference. */
export class DriftMonitor {
  /** The folds that need a model's output. */
  readonly scored: Fold[];
  /** The index of the first full fold with enough windows. */
  readonly reference: number | null;
  /** For each fold, the rows that alerts and PSI rest on. */
  readonly comparableRows: Int32Array[];
  private readonly comparable: (Int32Array | undefined)[];
  private classCounts?: Record<'all' | 'comparable', number[][]>;
  private readonly mixes: UserMix[];
  private readonly scores = new Map<Fold, FoldScore | undefined>();
  /** The true classes, then any others that the model has predicted. */
  private classes: string[];
  private readonly warnings = new Map<string, Warning>();
  private readonly pending: unknown[] = [];
  private readonly references: References;

  constructor(
    readonly plan: FoldPlan,
    private readonly options: MonitorOptions,
  ) {
    const { timeline, folds } = plan;
    const usable = folds.filter(
      (fold) => fold.rows.length && (options.mode !== 'retrain' || fold.trainCount),
    );
    this.scored = options.mode === 'folds-only' ? [] : usable;
    this.comparable = folds.map((fold) => comparablePositions(timeline, fold));
    this.comparableRows = folds.map(({ rows }, index) =>
      this.comparable[index] ? gather(rows, this.comparable[index]) : rows,
    );
    const isReference = (fold: Fold) =>
      !fold.partial && this.comparableRows[fold.index].length >= FEWEST_WINDOWS;
    this.reference = usable.find(isReference)?.index ?? null;
    this.classes = timeline.truth.values;
    this.references = new References(timeline, this.reference);
    this.mixes = userMixes(plan, this.reference);
    this.checkSize();
  }

  /** `model` has a value for each of `fold.rows`. An error's `rowId` is a position among them. */
  score(fold: Fold, model: ModelValues): void {
    if (fold !== this.scored[this.scores.size]) throw new Error('Folds must be scored once each, in order.');
    const { timeline } = this.plan;
    const { rejectThreshold, rejectLabel, perUser = false } = this.options;
    const truth = gather(timeline.truth.codes, fold.rows);
    const user = gather(timeline.user.codes, fold.rows);
    const active = renumberUsers(user, timeline.user.values);
    const rows = {
      label: { values: timeline.truth.values, codes: truth },
      user: active,
      unseen: fold.unseen,
      start: timeline.user.values.length === 1 ? gather(timeline.start, fold.rows) : undefined,
    };
    const settings = {
      rejectThreshold,
      rejectLabel,
      perUser,
      ranks: timeline.truth.values.length === 2,
      unit: timeline.user.values.length > 1 ? ('user' as const) : undefined,
    };
    const { counts, outcomes: outcome, warnings } = countRows(rows, model, settings);
    const { classes } = counts;
    for (const warning of warnings) this.warnings.set(warning.message, warning);
    this.classes = [...new Set([...this.classes, ...classes])];
    const positions = this.comparable[fold.index];
    const take = (column: Int32Array) => (positions ? gather(column, positions) : column);
    const outcomes: Outcomes = {
      user: take(user),
      truth: take(truth),
      outcome: take(outcome),
      classes,
      start: () => gather(timeline.start, this.comparableRows[fold.index]),
    };
    const comparisons = this.references.count(fold, outcomes, this.classes);
    const { scoreAside } = this.options;
    this.scores.set(fold, scoreAside ? undefined : scoreCounts(counts, comparisons));
    const aside = scoreAside?.(counts, comparisons).then((score) => this.scores.set(fold, score));
    // A failure is raised by `summaries`.
    aside?.catch(() => {});
    this.pending.push(aside);
  }

  async summaries(): Promise<void> {
    // This has to be done anyway, and the other thread is still busy.
    this.countClasses();
    await Promise.all(this.pending);
  }

  finish(features: readonly FeatureDrift[] = []): DriftResult {
    if (this.scores.size < this.scored.length) throw new Error('Some folds have not been scored.');
    const { plan, reference } = this;
    const { timeline, schedule, settings } = plan;
    const { all: classCounts, comparable: classMixes } = this.countClasses();
    const folds = plan.folds.map((fold, index): FoldResult => {
      const classMix = reference === null ? null : psi(classMixes[reference], classMixes[index]);
      const values = features.map((feature) => feature.psi[index] as number);
      const marked = features.filter((_, i) => values[i] > PSI_MARK).map(({ name }) => name);
      return {
        start: formatTime(fold.start),
        end: formatTime(fold.end),
        trainStart: settings.lookback ? formatTime(fold.start - schedule.lookback) : null,
        trainCount: fold.trainCount,
        evaluationCount: fold.rows.length,
        unseenCount: countFlags(fold.unseen),
        partial: fold.partial,
        users: this.mixes[index],
        classCounts: classCounts[index],
        ...(this.scores.get(fold) ?? { metrics: null, change: null, alerts: [] }),
        psi:
          classMix === null
            ? null
            : { classMix, classMixMarked: classMix > PSI_MARK, features: values, marked },
      };
    });
    const { mode } = this.options;
    return {
      formatVersion: 1,
      mode,
      settings,
      classes: timeline.truth.values,
      features: features.map(({ name, kind }) => ({ name, kind })),
      reference,
      alertCount: folds.reduce((sum, fold) => sum + fold.alerts.length, 0),
      folds,
      warnings: [...this.warnings.values(), ...reviewFolds(plan, { mode, folds, reference })],
    };
  }

  private countClasses() {
    const { timeline, folds } = this.plan;
    this.classCounts ??= {
      all: folds.map(({ rows }) => countClasses(timeline, rows)),
      comparable: this.comparableRows.map((rows) => countClasses(timeline, rows)),
    };
    return this.classCounts;
  }

  private checkSize(): void {
    const { scored, classes, mixes } = this;
    const refuse = (what: string, fix: string) =>
      new InputError(
        'result_too_large',
        `${plural(scored.length, 'fold')} with ${what} are too many to write.`,
        fix,
      );
    if (scored.length * classes.length * (classes.length + 50) > MOST_CELLS) {
      throw refuse(`${plural(classes.length, 'class', 'classes')}`, 'Give a longer --step.');
    }
    const slices = scored.reduce((sum, fold) => sum + mixes[fold.index].total, 0);
    if (this.options.perUser && slices > MOST_USER_SLICES) {
      throw refuse(`${plural(slices, 'user slice')} in all`, 'Leave out --per-user.');
    }
  }
}
