import { InputError } from '@chronosplit/core/internal';
import type { Counts, GroupCounts, Tallies } from './counts';
import { type Interval, jackknife, subtractDeviations, toInterval, type Uncertainty } from './intervals';
import { type Metric, metricsOf, type Totals } from './registry';
import { effectiveDegreesOfFreedom, skewedInterval } from './skewed-intervals';
import {
  NO_CALIBRATION,
  type RejectPoint,
  type SliceCalibration,
  sliceCalibration,
} from './statistics/calibration';
import { type Cells, cellsOfGroups, readCells, readConfusion, runsOfUnits } from './statistics/confusion';
import { readLosses } from './statistics/losses';
import { readRanks } from './statistics/ranks';
import type { Deviations, HeldRows, SliceStatistic } from './statistics/statistic';

/** A slice is some consecutive groups of one grouping. The first grouping is by cohort. */
export interface SliceKey {
  grouping: number;
  groups: readonly number[];
}

export const OVERALL: SliceKey = { grouping: 0, groups: [0, 1] };

type SliceStatistics = { [Name in 'confusion' | 'ranks' | 'losses']?: SliceStatistic<Totals[Name]> };

/** One model's estimates in one slice, and their uncertainty. */
export class SliceScores {
  readonly count: number;
  /** For a classifier, its confusion cells by pool. */
  readonly cells?: Cells;
  readonly calibration: SliceCalibration = { ...NO_CALIBRATION, perClass: null };
  readonly rejectCurve: RejectPoint[] | null = null;
  readonly statistics: SliceStatistics = {};
  private heldRows?: HeldRows;
  private readonly byPool = new Map<Metric, Deviations>();

  /** `cells` are those of the whole grouping. */
  constructor(
    readonly counts: Counts,
    readonly tallies: Tallies,
    private readonly key: SliceKey,
    cells: Cells | undefined,
  ) {
    const { shape, states } = tallies.grouped[key.grouping];
    const { statistics } = this;
    if (states.losses) statistics.losses = readLosses(states.losses, shape, key.groups);
    if (cells) {
      this.cells = cellsOfGroups(cells, shape, key.groups);
      statistics.confusion = readConfusion(this.cells, shape.classCount, metricsOf('confusion'));
    }
    this.count = (statistics.confusion ?? statistics.losses)?.total.count ?? 0;
    if (this.count === 0) return;
    if (states.ranks) statistics.ranks = readRanks(states.ranks, shape, key.groups);
    if (states.calibration) {
      const read = sliceCalibration(states.calibration, shape, key.groups, this.count, counts.classes);
      this.calibration = read.calibration;
      this.rejectCurve = read.rejectCurve;
    }
  }

  /** How many users, days, pools of them or rows there are to leave out. */
  get units(): number {
    if (this.tallies.unit === 'row') return this.count;
    if (this.cells) return [...runsOfUnits(this.cells)].length;
    return this.deviations(metricsOf('losses')[0])[0].values.length;
  }

  value(metric: Metric): number | null {
    const total =
      metric.statistic === 'calibration' ? this.calibration : this.statistics[metric.statistic]?.total;
    return total ? metric.value(total as never) : null;
  }

  uncertainty(metric: Metric): Uncertainty | null {
    return meanUncertainty(this.jackknifed(metric));
  }

  interval(metric: Metric): Interval | null {
    const parts = this.jackknifed(metric);
    const [estimate, uncertainty] = [this.value(metric), meanUncertainty(parts)];
    if (estimate === null || !uncertainty || !metric.isSkewed)
      return toInterval(estimate, uncertainty, metric.range);
    const freedom = Math.min(...parts.map((part) => effectiveDegreesOfFreedom(part.deviations, part)));
    return skewedInterval(estimate, uncertainty.standardError, freedom, metric.range);
  }

  /** Of this model's value less that of another on the same rows. */
  uncertaintyAgainst(other: SliceScores, metric: Metric): Uncertainty | null {
    if (this.count !== other.count || (this.tallies.unit === 'row' && !this.tallies.held)) throw unpaired();
    const [[ours], [theirs]] = [this.deviations(metric), other.deviations(metric)];
    if (!ours || !theirs) return null;
    if (ours.values.length !== theirs.values.length) throw unpaired();
    return jackknife(subtractDeviations(ours, theirs));
  }

  private jackknifed(metric: Metric) {
    return this.deviations(metric).flatMap((deviations) => {
      const uncertainty = jackknife(deviations);
      return uncertainty ? { ...uncertainty, deviations } : [];
    });
  }

  private deviations(metric: Metric): Deviations[] {
    const statistic = (metric.statistic === 'calibration' ? undefined : this.statistics[metric.statistic]) as
      | SliceStatistic<never>
      | undefined;
    if (!statistic || this.value(metric) === null) return [];
    const { unit, held } = this.tallies;
    if (unit !== 'row') {
      const deviations = this.byPool.get(metric) ?? statistic.withoutEachPool(metric);
      this.byPool.set(metric, deviations);
      return [deviations];
    }
    if (!held) return statistic.withoutAnyRow(metric);
    const { grouping, groups } = this.key;
    if (!this.heldRows) {
      const blocks = held.map((block) => ({
        rows: block.rows,
        positions: positionsIn(block.groups[grouping], groups),
      }));
      this.heldRows = { count: this.count, blocks };
    }
    return [statistic.withoutEachRow(metric, this.heldRows)];
  }
}

function meanUncertainty(parts: readonly Uncertainty[]): Uncertainty | null {
  if (parts.length === 0) return null;
  const standardError = parts.reduce((sum, part) => sum + part.standardError, 0) / parts.length;
  return { standardError, units: parts[0].units };
}

function positionsIn(codes: Int32Array, groups: readonly number[]): Int32Array {
  const positions = new Int32Array(codes.length);
  const [first, last] = [groups[0], groups[groups.length - 1]];
  let count = 0;
  for (let row = 0; row < codes.length; row++)
    if (codes[row] >= first && codes[row] <= last) positions[count++] = row;
  return positions.slice(0, count);
}

/** Gives the scores of any slice of the counts, or null for one that has no rows. */
export function sliceReader(counts: Counts): (key: SliceKey) => SliceScores | null {
  const { tallies } = counts;
  const cellsOf = new Map<GroupCounts, Cells>();
  return (key) => {
    if (!tallies) return null;
    const grouped = tallies.grouped[key.grouping];
    const tally = grouped.states.confusion;
    if (tally && !cellsOf.has(grouped)) cellsOf.set(grouped, readCells(tally, counts.classes.length));
    const scores = new SliceScores(counts, tallies, key, cellsOf.get(grouped));
    return scores.count ? scores : null;
  };
}

export function unpaired(): InputError {
  return new InputError(
    'unpaired_counts',
    'The two models were not counted together on the same rows.',
    'Add the same batches in the same order to both, and set `isPaired` in a layout that has a `rowCount`.',
  );
}
