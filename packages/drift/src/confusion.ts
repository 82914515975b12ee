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
  // A pair is a truth and an outcome as one number. Those of rows that have no truth come first.
  const tally = new Int32Array((classCount + 1) * outcomeCount);
  const pairs = new Int32Array(tally.length + 1);
  const [unit, truth, outcome, count] = [0, 1, 2, 3].map(() => new Int32Array(truths.length));
  let size = 0;
  for (let cell = 0; cell + 1 < offsets.length; cell++) {
    let pairCount = 0;
    for (let i = offsets[cell], end = offsets[cell + 1]; i < end; i++) {
      const pair = (truths[byCell[i]] + 1) * outcomeCount + outcomes[byCell[i]];
      pairs[pairCount] = pair;
      pairCount += +(tally[pair]++ === 0);
    }
    for (let i = 0; i < pairCount; i++) {
      const pair = pairs[i];
      const code = (pair / outcomeCount) | 0;
      unit[size] = cell;
      truth[size] = code - 1;
      outcome[size] = pair - code * outcomeCount;
      count[size] = tally[pair];
      tally[pair] = 0;
      size += +(code > 0);
    }
  }
  return firstCells({ unit, truth, outcome, count }, size);
}

function firstCells({ unit, truth, outcome, count }: ConfusionCells, size: number): ConfusionCells {
  const first = (column: Int32Array) => column.subarray(0, size);
  return { unit: first(unit), truth: first(truth), outcome: first(outcome), count: first(count) };
}
