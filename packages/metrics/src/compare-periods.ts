import { gather, rowsMarked } from '@chronosplit/core/internal';
import { type Counts, checkSameLayout } from './counts';
import {
  type Interval,
  jackknife,
  rangeOfDifference,
  subtractDeviations,
  toInterval,
  type Uncertainty,
  type Unit,
} from './intervals';
import { type Metric, type MetricName, metricsOf } from './registry';
import { OVERALL, type SliceScores, sliceReader } from './slice-scores';
import { byMetric, type Scores } from './slices';
import { type Cells, type ConfusionTotal, readCells, readConfusion } from './statistics/confusion';

/** With fewer users than this in both periods, a paired comparison is unreliable. */
export const MIN_PAIRED_USERS = 5;

/** How scores moved between two periods, over the users present in both. */
export interface Change {
  /** 1 when there are no users. */
  sharedUsers: number;
  current: Scores & { count: number };
  reference: Scores & { count: number };
  /** Current less reference. */
  difference: Scores;
  intervals: { unit: Unit; units: number } & Record<MetricName<'confusion'>, Interval>;
}

/**
 * Null when no user is in both periods. With five shared users or more, the jackknife is paired by user. With fewer,
 * the periods count as independent: each is resampled by day, if that is its layout's `unit` and it has only shared
 * users, else by row.
 */
export function comparePeriods(current: Counts, reference: Counts): Change | null {
  checkSameLayout(current, reference);
  const [now, before] = [current, reference].map(cellsByUser);
  if (!now || !before) return null;
  return compareCells([now, before], current.classes.length, current.users?.length ?? 1, (side) => {
    const counts = [current, reference][side];
    return counts.tallies?.unit === 'day' ? sliceReader(counts)(OVERALL) : null;
  });
}

/** The same from the confusion cells of the current period and of the reference. Their units are users, in order. */
export function compareCells(
  all: readonly Cells[],
  classCount: number,
  userCount: number,
  scoresByDay?: (side: number) => SliceScores | null,
): Change | null {
  const [inCurrent, inReference] = all.map(({ unit }) => markCodes(unit, userCount));
  const isShared = new Uint8Array(userCount);
  let sharedUsers = 0;
  for (let user = 0; user < userCount; user++) {
    isShared[user] = inCurrent[user] & inReference[user];
    sharedUsers += isShared[user];
  }
  if (sharedUsers === 0) return null;

  const shared = all.map((cells) => keepUnits(cells, isShared));
  const metrics = metricsOf('confusion');
  const [now, before] = shared.map((cells) => readConfusion(cells, classCount, metrics));
  const byDay = shared.map((cells, side) => {
    const scores = cells === all[side] ? scoresByDay?.(side) : null;
    return scores && scores.units > 1 ? scores : null;
  });
  const uncertaintyOf = (metric: Metric<ConfusionTotal>): Uncertainty | null => {
    if (sharedUsers >= MIN_PAIRED_USERS)
      return jackknife(subtractDeviations(now.withoutEachPool(metric), before.withoutEachPool(metric)));
    const [first, second] = [now, before].map(
      (statistic, side) => byDay[side]?.uncertainty(metric) ?? jackknife(statistic.withoutAnyRow(metric)[0]),
    );
    return (
      first &&
      second && {
        standardError: Math.hypot(first.standardError, second.standardError),
        units: Math.min(first.units, second.units),
      }
    );
  };
  const [ours, theirs] = [now, before].map(({ total }) => ({
    count: total.count,
    ...byMetric(metrics, (metric) => metric.value(total) as number),
  }));
  const difference = byMetric(metrics, ({ name }) => ours[name] - theirs[name]);
  const uncertainties = byMetric(metrics, uncertaintyOf);
  const intervals = byMetric(metrics, ({ name, range }) => {
    const [low, high] = rangeOfDifference(range);
    return toInterval(difference[name], uncertainties[name], [low, high]) ?? { low, high };
  });
  const unit = sharedUsers >= MIN_PAIRED_USERS ? 'user' : byDay.some(Boolean) ? 'day' : 'row';
  return {
    sharedUsers,
    current: ours,
    reference: theirs,
    difference,
    intervals: { unit, units: uncertainties.accuracy?.units ?? 1, ...intervals },
  };
}

/** Without users, all rows are those of one. */
function cellsByUser(counts: Counts): Cells | undefined {
  const tally = counts.tallies?.byUser?.states.confusion;
  if (tally) return readCells(tally, counts.classes.length);
  const cells = sliceReader(counts)(OVERALL)?.cells;
  return cells && { ...cells, unit: new Int32Array(cells.unit.length) };
}

/** For each of so many codes, 1 if it occurs. */
export function markCodes(codes: Int32Array, codeCount: number): Uint8Array {
  const occurs = new Uint8Array(codeCount);
  for (let i = 0; i < codes.length; i++) occurs[codes[i]] = 1;
  return occurs;
}

function keepUnits(cells: Cells, isKept: Uint8Array): Cells {
  const kept = rowsMarked(cells.unit, isKept);
  if (kept.length === cells.unit.length) return cells;
  const { unit, truth, outcome, count } = cells;
  return {
    unit: gather(unit, kept),
    truth: gather(truth, kept),
    outcome: gather(outcome, kept),
    count: gather(count, kept),
  };
}
