import { TRAIN } from '@chronosplit/core/internal';
import { type FoldPlan, planFolds } from '@chronosplit/drift/internal';
import type { CheckedLineage } from '@chronosplit/snapshot/internal';
import { labelsHandedTo } from '../predict/model';
import { checkSnapshotLineage, type SnapshotLineageJob } from '../record/lineage';

/** Checks the rows that the folds score against what the model trained on. Dropped rows count as its training rows. */
export async function checkDriftLineage(
  plan: FoldPlan,
  job: Omit<SnapshotLineageJob, 'isScored'>,
  model: string | undefined,
): Promise<Pick<CheckedLineage, 'result' | 'warnings'> & { plan: FoldPlan }> {
  const { timeline, order, settings } = plan;
  const isScored = new Uint8Array(timeline.start.length);
  for (let i = 0; i < order.length; i++) isScored[order[i]] = 1;
  const { result, warnings, isDropped } = await checkSnapshotLineage({ ...job, isScored });
  // A model that is fitted in this run is handed no row that it is scored on.
  if (model && labelsHandedTo(model).train && !result.lineageOf) result.lineage = 'checked';
  if (!isDropped || !timeline.frozen) return { result, warnings, plan };
  const split = timeline.frozen.split.map((place, row) => (isDropped[row] ? TRAIN : place));
  return {
    result,
    warnings,
    plan: planFolds({ ...timeline, frozen: { ...timeline.frozen, split } }, settings),
  };
}
