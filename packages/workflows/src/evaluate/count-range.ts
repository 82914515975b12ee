import { gather } from '@chronosplit/core';
import { type BatchPlan, type Engine, type RowRange, scanBatches } from '@chronosplit/io';
import {
  addBatch,
  type ClassPlan,
  type Counts,
  checkTruths,
  createCounts,
  modelOutput,
  type TruthColumns,
} from '@chronosplit/metrics';
import type { modelRequests, truthRequests } from './read-predictions';

/** All that counting a file's rows needs, as plain data for any thread. */
export interface CountJob {
  plan: BatchPlan<ReturnType<typeof truthRequests> & ReturnType<typeof modelRequests>>;
  classPlan: ClassPlan;
  columns: TruthColumns;
  rejectThreshold: number;
  /** For every row of the file. */
  start?: Float64Array;
}

export interface RangeCounts {
  counts: Counts;
  withoutTruth: number;
}

export async function countRange(
  engine: Engine,
  { plan, classPlan, columns, rejectThreshold, start }: CountJob,
  range: RowRange,
  onProgress?: (fraction: number) => void,
): Promise<RangeCounts> {
  const { classes, truthCodes, models } = classPlan;
  const counts = createCounts({ classes, users: plan.values.user, rejectThreshold });
  const areLabelsClasses = truthCodes.every((code, label) => code === label);
  let withoutTruth = 0;
  await scanBatches(
    engine,
    plan,
    range,
    (read, firstRow) => {
      const end = firstRow + read.label.length;
      const { prediction, confidence, probabilities, names } = modelOutput(models[0], read);
      const truth = areLabelsClasses ? read.label : gather(truthCodes, read.label);
      const { user, unseen } = read;
      const batch = {
        truth,
        user,
        unseen,
        start: start?.subarray(firstRow, end),
        prediction,
        confidence,
        probabilities,
        names,
        firstRow,
      };
      withoutTruth += checkTruths(batch, columns, firstRow);
      addBatch(counts, batch);
    },
    onProgress,
  );
  return { counts, withoutTruth };
}
