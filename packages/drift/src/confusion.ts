import type { ConfusionCells } from '@chronosplit/metrics/internal';
import type { Grouped } from './panel';

/**
 * How often each unit has each truth with each outcome, over the labelled rows. Its `unit` is an index into the
 * grouped `units`. `classCount` is that of the outcomes, and at least that of the truths.
 */
export function countConfusion(
  { byCell, offsets }: Grouped,
  truths: Int32Array,
  outcomes: Int32Array,
  classCount: number,
): ConfusionCells {
  const outcomeCount = 2 * (classCount + 1);
  const [unit, truth, outcome, count] = [0, 1, 2, 3].map(() => new Int32Array(truths.length));
  // Where each pair of a truth and an outcome was last listed.
  const entryOf = new Int32Array(classCount * outcomeCount).fill(-1);
  let size = 0;
  const addCell = (cell: number, first: number) => {
    let next = first;
    for (let i = offsets[cell], end = offsets[cell + 1]; i < end; i++) {
      const row = byCell[i];
      if (truths[row] < 0) continue;
      const pair = truths[row] * outcomeCount + outcomes[row];
      if (entryOf[pair] < first) {
        unit[next] = cell;
        truth[next] = truths[row];
        outcome[next] = outcomes[row];
        entryOf[pair] = next++;
      }
      count[entryOf[pair]]++;
    }
    return next;
  };
  for (let cell = 0; cell + 1 < offsets.length; cell++) size = addCell(cell, size);
  const used = (column: Int32Array) => column.subarray(0, size);
  return { unit: used(unit), truth: used(truth), outcome: used(outcome), count: used(count) };
}
