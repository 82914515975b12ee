// Checks for a broken model, which often gives no output or the same one for every row. Neither check needs labels.
import type { ModelValues } from '@chronosplit/metrics/internal';
import type { Cells } from './alerts/fit';
import { type CheckResult, historyOf, meanOver, NO_CELLS, runCheck } from './alerts/run-check';
import { featureShares } from './features/shares';
import type { Fold } from './folds';
import type { Grouped, Panel } from './panel';

/** One number for each row, which is the same where the outputs are, and NaN where the model gave no number at all. */
export function outputValues({
  quantity,
  prediction = new Int32Array(0),
  probabilities,
}: ModelValues): Float64Array {
  if (probabilities.length === 0) return new Float64Array(quantity ?? prediction);
  const [values, last] = [new Float64Array(probabilities[0]), probabilities[probabilities.length - 1]];
  for (let row = 0; row < values.length; row++) {
    values[row] += 2 * last[row];
    // A row with only some of its probabilities is refused when it is scored.
    if (Number.isNaN(values[row]) && probabilities.some((column) => !Number.isNaN(column[row])))
      values[row] = 0;
  }
  return values;
}

/** Takes the folds in order. */
export class OutputChecks {
  private readonly missing: Cells[] = [];
  private readonly constant: Cells[] = [];

  constructor(private readonly panel: Pick<Panel, 'stride' | 'unitCount'>) {}

  /** `values` follow the grouped rows. */
  add({ index, partial }: Fold, grouped: Grouped, values: Float64Array): CheckResult[] {
    const { stride, unitCount } = this.panel;
    ({ feature_missing: this.missing[index], feature_constant: this.constant[index] } = featureShares(
      grouped,
      values,
    ));
    const history = (all: Cells[]) => ({ cells: historyOf(index, stride).map((at) => all[at] ?? NO_CELLS) });
    const checks: CheckResult[] = [];
    if (meanOver([this.missing[index]]) > 0) {
      // This check can raise an alert, but passing it does not count towards an all-clear.
      const result = runCheck('output_missing', history(this.missing), unitCount);
      checks.push({ ...result, isMade: !!result.finding?.isConfirmed });
    }
    // A weekend alone may rightly be mostly of one class.
    if (!partial) checks.push(runCheck('output_constant', history(this.constant), unitCount));
    return checks;
  }
}
