import { MISSING } from '@chronosplit/core/internal';
import { type BatchPlan, type Engine, type RowRange, scanBatches } from '@chronosplit/io/internal';
import {
  type Counted,
  countBatch,
  flushCounted,
  type ModelBatch,
  mapModel,
  type modelRequests,
  type Plan,
  startCounting,
  type truthRequests,
} from '@chronosplit/metrics/internal';

/** All that counting a file's rows needs, as plain data for any thread. */
export interface CountJob {
  readPlan: BatchPlan<ReturnType<typeof truthRequests> & ReturnType<typeof modelRequests>>;
  plan: Plan;
  /** These have a value for every row of the file. */
  start?: Float64Array;
  groups: Int32Array[];
  against?: ModelBatch;
  isDropped?: Uint8Array;
}

export async function countRange(
  engine: Engine,
  { readPlan, plan, start, groups, against, isDropped }: CountJob,
  range: RowRange,
  onProgress?: (fraction: number) => void,
): Promise<Counted> {
  const counted = startCounting(plan);
  await scanBatches(
    engine,
    readPlan,
    range,
    ({ label, user, unseen, ...model }, firstRow) => {
      const part = <Column extends Int32Array | Float32Array | Float64Array>(column: Column) =>
        column.subarray(firstRow, firstRow + label.length) as Column;
      const models = against ? [model, mapModel(against, part)] : [model];
      const noTruth = label instanceof Int32Array ? MISSING : Number.NaN;
      countBatch(plan, counted, {
        label: isDropped ? label.map((truth, row) => (isDropped[firstRow + row] ? noTruth : truth)) : label,
        user,
        unseen,
        start: start && part(start),
        groups: groups.map(part),
        models,
        firstRow,
      });
    },
    onProgress,
  );
  return flushCounted(counted);
}
