// Beyond a million rows scores are counted in bins. That is close enough unless many distinct scores crowd into one
// bin, which only the counts can tell. A source then reads its rows a second time, and every score is kept.
import { binsPerCurve, type Counts, canKeepScores, createCounts } from './counts';
import type { Counted, Plan } from './pipeline';
import { isBinned } from './statistics/class-scores';
import { readRanks } from './statistics/ranks';

/** How far approximate values of ROC AUC and average precision may be from the exact ones. */
export const MAX_RANK_ERROR = 1e-5;

export function needsExactRanks({ counts, against }: Counted): boolean {
  return canKeepScores(counts) && [counts, against].some((model) => model && isTooRounded(model));
}

function isTooRounded({ tallies }: Counts): boolean {
  return (tallies?.grouped ?? []).some(({ shape, states: { ranks } }, grouping) => {
    if (!ranks || !isBinned(ranks)) return false;
    const groups = [...Array(shape.groupCount).keys()];
    // The two cohorts together are the overall slice.
    const slices = [...(grouping === 0 ? [groups] : []), ...groups.map((group) => [group])];
    return slices.some((slice) => (readRanks(ranks, shape, slice).total.roundingError ?? 0) > MAX_RANK_ERROR);
  });
}

export const withExactRanks = (plan: Plan): Plan => ({
  ...plan,
  layout: { ...plan.layout, exactRanks: true },
});

/** With fewer bins than this, even scores that are spread out exceed `MAX_RANK_ERROR`. */
const MIN_USEFUL_BINS = 2 ** 17;

/** Keeps every score from the start if slices or classes are so many that counting in bins would be wasted. */
export function firstPlan(plan: Plan): Plan {
  const counts = createCounts(plan.layout);
  const groupCount = Math.max(2, ...counts.groupings.map(({ groups }) => groups.length));
  const hasFewBins = binsPerCurve(groupCount * counts.classes.length) < MIN_USEFUL_BINS;
  return hasFewBins && canKeepScores(counts) ? withExactRanks(plan) : plan;
}

/** Runs `count`, and again with every score kept if binning made the ranks too inexact. */
export async function countWithAccurateRanks(
  plan: Plan,
  count: (plan: Plan) => Promise<Counted>,
): Promise<Counted> {
  const counted = await count(firstPlan(plan));
  return needsExactRanks(counted) ? count(withExactRanks(plan)) : counted;
}
