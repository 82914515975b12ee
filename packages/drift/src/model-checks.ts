// Turns what a model said in each fold into cells, and runs the checks of its scores on them.
import { gather, indexAll, MISSING } from '@chronosplit/core/internal';
import type { Decisions, Floats } from '@chronosplit/metrics/internal';
import { cellMeans } from './alerts/cell-means';
import { CHECKS, type CheckCode } from './alerts/checks';
import type { Cells } from './alerts/fit';
import { type ClassCells, countClassCells, macroF1Series, NO_CLASS_CELLS } from './alerts/macro-f1';
import { aucContributions } from './alerts/roc-auc';
import { type CheckResult, historyOf, meanOver, NO_CELLS, runCheck, type Series } from './alerts/run-check';
import { type Estimate, Estimator } from './estimate';
import type { Fold } from './folds';
import type { Grouped, Panel } from './panel';
import type { Timeline } from './timeline';

/** One fold's model output, and which of its rows take part in checks. */
export interface FoldOutput extends Decisions {
  fold: Fold;
  grouped: Grouped;
  /** The positions of `grouped.rows` in `fold.rows`, unless they are the same. */
  positions?: Int32Array;
}

export interface ModelFindings {
  checks: CheckResult[];
  estimated: Estimate | null;
  rejectRate: number | null;
}

/** Takes the folds in order. */
export class ModelChecks {
  /** The true classes, then any others that the model has predicted. */
  classes: string[];
  private readonly means = new Map<CheckCode, Cells[]>();
  private readonly classCells: ClassCells[] = [];
  private readonly estimator = new Estimator();

  constructor(
    private readonly timeline: Timeline,
    private readonly panel: Pick<Panel, 'stride' | 'unitCount'>,
  ) {
    this.classes = timeline.truth.values;
  }

  add(output: FoldOutput): ModelFindings {
    const { fold, grouped, positions, classes, outcomes, probabilities, quantity } = output;
    const { target, truth } = this.timeline;
    const take = <Column extends Int32Array | Floats>(column: Column) =>
      positions ? gather(column, positions) : column;
    const history = historyOf(fold.index, this.panel.stride);
    /** Keeps this fold's values, and gives the cells of its history. */
    const keep = (code: CheckCode, values: Float64Array) => {
      const all = this.means.get(code) ?? [];
      all[fold.index] = cellMeans(grouped, values);
      this.means.set(code, all);
      return { cells: history.map((index) => all[index] ?? NO_CELLS) };
    };
    const checks: CheckResult[] = [];
    const check = (code: CheckCode, series: Series) =>
      checks.push(runCheck(code, series, this.panel.unitCount));

    if (target && quantity) {
      const [errors, predicted] = [gather(target, grouped.rows), take(quantity)];
      for (let i = 0; i < errors.length; i++) errors[i] = Math.abs(errors[i] - predicted[i]);
      check('mae_rise', keep('mae_rise', errors));
      return { checks, estimated: null, rejectRate: null };
    }

    const [truths, said] = [gather(truth.codes, grouped.rows), take(outcomes)];
    const labelled = this.countClasses(output, truths, said);
    if (labelled > 0) {
      const cells = history.map((index) => this.classCells[index] ?? NO_CLASS_CELLS);
      check('macro_f1_drop', macroF1Series(cells, this.classes.length));
    }
    const scores = truth.values.length === 2 && probabilities?.[classes.indexOf(truth.values[1])];
    if (scores) check('roc_auc_drop', keep('roc_auc_drop', aucContributions(truths, take(scores))));

    const estimated = probabilities && this.estimate({ ...output, probabilities });
    const estimates = estimated && keep('estimated_macro_f1_drop', take(estimated.values));

    const rejected = new Float64Array(outcomes.length);
    let rejectCount = 0;
    for (let i = 0; i < outcomes.length; i++) {
      rejected[i] = outcomes[i] & 1;
      rejectCount += outcomes[i] & 1;
    }
    const rejects = keep('reject_rate_rise', take(rejected));
    // A model that has no confidences and never abstains could not fail this check.
    const canReject = output.hasConfidence || meanOver(rejects.cells) > 0;
    if (canReject) check('reject_rate_rise', rejects);
    // Nor could the estimate of one that rejects nearly everything.
    const isUnsure = CHECKS.reject_rate_rise.isAtLimit(rejectCount / outcomes.length);
    if (estimates && !isUnsure && 2 * labelled < truths.length) check('estimated_macro_f1_drop', estimates);
    return {
      checks,
      estimated: estimated?.shown ?? null,
      rejectRate: canReject ? rejectCount / outcomes.length : null,
    };
  }

  /** Gives the number of labelled windows. */
  private countClasses({ fold, grouped, classes }: FoldOutput, truths: Int32Array, said: Int32Array): number {
    this.classes = [...new Set([...this.classes, ...classes])];
    const classOfOutcome = Int32Array.from(
      [...indexAll(classes, this.classes), MISSING].flatMap((code) => [code, code]),
    );
    const cells = countClassCells(grouped, truths, gather(classOfOutcome, said), this.classes.length);
    this.classCells[fold.index] = cells;
    return cells.sums.count;
  }

  private estimate(output: FoldOutput & Required<Pick<Decisions, 'probabilities'>>) {
    const { fold, classes } = output;
    const { truth } = this.timeline;
    const { values, shift, ...shown } = this.estimator.estimate(output, fold.start);
    this.estimator.learn(
      output,
      gather(indexAll(truth.values, classes), gather(truth.codes, fold.rows)),
      fold.end,
    );
    // Refitting the calibrator is not drift, so earlier estimates are shifted by the same amount.
    if (shift !== 0) {
      this.means.get('estimated_macro_f1_drop')?.forEach(({ means }) => {
        for (let cell = 0; cell < means.length; cell++) means[cell] += shift;
      });
    }
    return { shown, values };
  }
}
