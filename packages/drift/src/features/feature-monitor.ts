import { CHECKS, LARGE_SHARE_RISE } from '../alerts/checks';
import type { Cells } from '../alerts/fit';
import { type Finding, historyOf, meanOver, runCheck } from '../alerts/run-check';
import type { Panel } from '../panel';
import { categoryBins, type FeatureColumn, histogram, numericBins, valueReader } from './bins';
import { PSI_MARK, psi } from './psi';
import { FEATURE_CHECKS, type FeatureCheck, featureShares } from './shares';
import { beatsShuffles, planShuffles, type Shuffles } from './shuffles';

export interface Stability {
  psi: number;
  isMarked: boolean;
}

export interface FeatureDrift {
  name: string;
  kind: 'numeric' | 'categorical';
  folds: {
    /** Null without windows to compare. */
    stability: Stability | null;
    finding?: Finding;
    /** The checks that could have failed: they apply to this feature, and it was not already near its worst value. */
    checks: FeatureCheck[];
  }[];
}

/** A feature that often has one value is often constant for a user by chance. */
const MAX_MODE_SHARE_IF_STUCK = 0.2;

/** Measures features one at a time, so that a wide table need not be in memory. */
export class FeatureMonitor {
  private readonly shuffles = new Map<number, Shuffles>();
  private readonly histories: number[][];
  private readonly buffer: Float64Array;

  /** `featureCount` counts all features, which share one false-alarm rate. */
  constructor(
    private readonly panel: Panel,
    private readonly featureCount: number,
  ) {
    this.histories = panel.folds.map((_, index) => historyOf(index, panel.stride));
    this.buffer = new Float64Array(Math.max(...panel.folds.map(({ rows }) => rows.length)));
  }

  /** `rowsOfFolds` says where each fold's rows are in the column, if it is not in order of `row_id`. */
  measure(
    name: string,
    column: FeatureColumn,
    rowsOfFolds = this.panel.folds.map(({ rows }) => rows),
  ): FeatureDrift {
    const { folds, reference, unitCount } = this.panel;
    const read = valueReader(column, this.buffer);
    const isNumeric = column instanceof Float64Array;
    const base = read(rowsOfFolds[reference ?? -1] ?? new Int32Array(0));
    const { binsOf, binCount } = isNumeric ? numericBins(base) : categoryBins(base, column.values.length);
    const baseBins = binsOf(base);
    const baseCounts = histogram(baseBins, binCount);
    const shares: Record<FeatureCheck, Cells>[] = [];
    const means = { feature_missing: [], feature_constant: [], feature_stuck: [] } as Record<
      FeatureCheck,
      number[]
    >;

    const measured = folds.map((fold, index) => {
      const values = read(rowsOfFolds[index]);
      const bins = binsOf(values);
      shares[index] = featureShares(fold, values);
      for (const code of FEATURE_CHECKS) means[code][index] = meanOver([shares[index][code]]);
      const history = this.histories[index];
      const lowest = (code: FeatureCheck) => lowestBefore(means[code], history);
      const canStick = isNumeric && lowest('feature_constant') < MAX_MODE_SHARE_IF_STUCK;
      // In part of a fold, a feature such as the day of the week rightly has few values.
      const suited = FEATURE_CHECKS.filter(
        (code) => code === 'feature_missing' || (!fold.partial && (code !== 'feature_stuck' || canStick)),
      );
      const findings = suited
        // Nearly every feature is passed here, which saves its fits.
        .filter((code) => means[code][index] - lowest(code) >= LARGE_SHARE_RISE / 3)
        .flatMap((code) => {
          const cells = history.map((earlier) => shares[earlier][code]);
          const finding = runCheck(code, { cells }, unitCount, this.featureCount).finding;
          return finding ? { ...finding, feature: name } : [];
        });
      return {
        stability: this.stability(
          index,
          psi(baseCounts, histogram(bins, binCount)),
          () => [baseBins, bins],
          binCount,
        ),
        finding: findings.find(({ isConfirmed }) => isConfirmed) ?? findings[0],
        checks: suited.filter((code) =>
          ['feature_missing' as const, code].every((each) => !CHECKS[each].isAtLimit(lowest(each))),
        ),
      };
    });
    return { name, kind: isNumeric ? 'numeric' : 'categorical', folds: measured };
  }

  /** Decides whether a fold's PSI is marked. `bins` gives those of the reference's rows and of the fold's. */
  stability(
    fold: number,
    value: number | null,
    bins: () => (Uint8Array | Int32Array)[],
    binCount: number,
  ): Stability | null {
    const { reference } = this.panel;
    if (value === null || reference === null) return null;
    if (value <= PSI_MARK) return { psi: value, isMarked: false };
    const shuffles = this.shuffles.get(fold) ?? planShuffles(this.panel, reference, fold);
    this.shuffles.set(fold, shuffles);
    return { psi: value, isMarked: beatsShuffles(shuffles, bins(), binCount) };
  }
}

/** Of the folds before the last of a history. An empty fold has NaN, which is never lower. */
function lowestBefore(means: readonly number[], history: readonly number[]): number {
  let lowest = Number.POSITIVE_INFINITY;
  for (let at = 0; at < history.length - 1; at++)
    if (means[history[at]] < lowest) lowest = means[history[at]];
  return lowest;
}
