// Turns what a model said in each fold into cells, and runs the checks of its scores on them.
import { gather, recode, type TextColumn } from '@chronosplit/core/internal';
import type { Change, Decisions, Floats, LabelledRows } from '@chronosplit/metrics/internal';
import { cellMeans, rejectShares } from './alerts/cell-means';
import { CHECKS, type CheckCode } from './alerts/checks';
import type { Cells } from './alerts/fit';
import { type ClassCells, countClassCells, macroF1Series, NO_CLASS_CELLS } from './alerts/macro-f1';
import { aucContributions } from './alerts/roc-auc';
import { type CheckResult, historyOf, meanOver, NO_CELLS, runCheck, type Series } from './alerts/run-check';
import { compareFolds, type Outcomes, outcomesAmong } from './compare';
import { countConfusion } from './confusion';
import { type Estimate, Estimator } from './estimate';
import type { Fold } from './folds';
import type { Grouped, Panel } from './panel';
import type { Timeline } from './timeline';

/** One fold's model output, and which of its rows take part in checks. */
export interface FoldOutput extends Decisions {
  fold: Fold;
  /** For each of `fold.rows`. */
  label: LabelledRows['label'];
  grouped: Grouped;
  /** The positions of `grouped.rows` in `fold.rows`, unless they are the same. */
  positions?: Int32Array;
}

export interface ModelFindings {
  checks: CheckResult[];
  estimated: Estimate | null;
  rejectRate: number | null;
  change: Change | null;
}

/** Takes the folds in order. */
export class ModelChecks {
  /** The true classes, then any others that the model has predicted. */
  private classes: string[];
  private readonly means = new Map<CheckCode, Cells[]>();
  private readonly classCells: ClassCells[] = [];
  private readonly estimator = new Estimator();
  private reference?: Outcomes;

  constructor(
    private readonly timeline: Timeline,
    private readonly panel: Pick<Panel, 'stride' | 'unitCount' | 'reference'>,
  ) {
    this.classes = timeline.truth.values;
  }

  add(output: FoldOutput): ModelFindings {
    const { fold, label, grouped, positions, classes, outcomes, probabilities, quantity } = output;
    const take = <Column extends Int32Array | Floats>(column: Column) =>
      positions ? gather(column, positions) : column;
    const history = historyOf(fold.index, this.panel.stride);
    /** Keeps this fold's cells, and gives those of its history. */
    const keep = (code: CheckCode, cells: Cells) => {
      const all = this.means.get(code) ?? [];
      all[fold.index] = cells;
      this.means.set(code, all);
      return { cells: history.map((index) => all[index] ?? NO_CELLS) };
    };
    const checks: CheckResult[] = [];
    const check = (code: CheckCode, series: Series) =>
      checks.push(runCheck(code, series, this.panel.unitCount));

    if (label instanceof Float64Array) {
      const errors = absoluteErrors(take(label), take(quantity as Floats));
      check('mae_rise', keep('mae_rise', cellMeans(grouped, errors)));
      return { checks, estimated: null, rejectRate: null, change: null };
    }

    const truths = take(label.codes);
    const counted = this.count(output, truths, take(outcomes));
    const labelled = this.classCells[fold.index].sums.count;
    if (labelled > 0) {
      const cells = history.map((index) => this.classCells[index] ?? NO_CLASS_CELLS);
      check('macro_f1_drop', macroF1Series(cells, this.classes.length));
    }
    const scores = label.values.length === 2 && probabilities?.[classes.indexOf(label.values[1])];
    if (scores) {
      const cells = cellMeans(grouped, aucContributions(truths, take(scores)));
      check('roc_auc_drop', keep('roc_auc_drop', cells));
    }

    const estimated = probabilities && this.estimate({ ...output, probabilities }, label);
    const estimates =
      estimated && keep('estimated_macro_f1_drop', cellMeans(grouped, take(estimated.values)));

    const rejectCount = countRejected(outcomes);
    const rejects = keep('reject_rate_rise', rejectShares(grouped, counted.outcomes));
    // A model that has no confidences and never abstains could not fail this check.
    const canReject = output.hasConfidence || meanOver(rejects.cells) > 0;
    if (canReject) check('reject_rate_rise', rejects);
    // Nor could the estimate of one that rejects nearly everything.
    const isUnsure = CHECKS.reject_rate_rise.isAtLimit(rejectCount / outcomes.length);
    if (estimates && !isUnsure && 2 * labelled < truths.length) check('estimated_macro_f1_drop', estimates);
    const change =
      this.reference && labelled > 0 ? compareFolds(this.timeline, counted, this.reference) : null;
    if (fold.index === this.panel.reference) this.reference = counted;
    return {
      checks,
      estimated: estimated?.shown ?? null,
      rejectRate: canReject ? rejectCount / outcomes.length : null,
      change,
    };
  }

  /** `truths` and `own` outcomes follow the grouped rows. */
  private count({ fold, grouped, classes }: FoldOutput, truths: Int32Array, own: Int32Array): Outcomes {
    const known = [...new Set([...this.classes, ...classes])];
    if (known.length > this.classes.length) this.classes = known;
    const outcomes = recode(own.slice(), outcomesAmong(classes, known));
    const confusion = countConfusion(grouped, truths, outcomes, known.length);
    this.classCells[fold.index] = countClassCells(grouped.units, confusion, known.length);
    return { grouped, outcomes, confusion, classes: this.classes };
  }

  private estimate(output: FoldOutput & Required<Pick<Decisions, 'probabilities'>>, truth: TextColumn) {
    const { values, shift, ...shown } = this.estimator.add(output, truth, output.fold);
    // Refitting the calibrator is not drift, so earlier estimates are shifted by the same amount.
    for (const cells of this.means.get('estimated_macro_f1_drop') ?? [])
      if (cells) addToAll(cells.means, shift);
    return { shown, values };
  }
}

function addToAll(values: Float64Array, shift: number): void {
  for (let i = 0; i < values.length; i++) values[i] += shift;
}

function absoluteErrors(targets: Float64Array, predicted: Floats): Float64Array {
  const errors = new Float64Array(targets.length);
  for (let i = 0; i < errors.length; i++) errors[i] = Math.abs(targets[i] - predicted[i]);
  return errors;
}

function countRejected(outcomes: Int32Array): number {
  let count = 0;
  for (let i = 0; i < outcomes.length; i++) count += outcomes[i] & 1;
  return count;
}
