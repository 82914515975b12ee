import { endOf, plural, type Spans, TEST, TRAIN, VALIDATION } from '@chronosplit/core/internal';
import { type Example, exampleAt, type Finding, MAX_EXAMPLES, type PlacedWindows } from './finding';
import type { Timeline } from './timelines';

const NONE = -1;

/** Counts the validation and test windows that share time with a window of their user in an earlier partition. */
export function checkOverlap(windows: PlacedWindows, timelines: readonly Timeline[]): Finding[] {
  let [count, users] = [0, 0];
  const examples: Example[] = [];
  for (const timeline of timelines) {
    const before = count;
    for (const later of [VALIDATION, TEST]) {
      const rows = timeline[later];
      const others = new Int32Array(rows.length).fill(NONE);
      for (let earlier = later - 1; earlier >= TRAIN; earlier--) {
        findOverlaps(windows, rows, timeline[earlier], others);
      }
      for (let i = 0; i < rows.length; i++) {
        if (others[i] !== NONE && count++ < MAX_EXAMPLES)
          examples.push(exampleAt(windows, rows[i], others[i]));
      }
    }
    if (count > before) users++;
  }
  if (count === 0) return [];
  const message = `${plural(count, 'validation or test window')} of ${plural(users, 'user')} ${count === 1 ? 'shares' : 'share'} time with a window of the same user in an earlier partition.`;
  return [
    {
      code: 'overlapping_windows',
      severity: 'error',
      count,
      unit: 'window',
      message,
      details: { users },
      examples,
    },
  ];
}

/** Sets `found[i]` to one of `candidates` that overlaps `rows[i]`, if any does. Both are in order of start. */
function findOverlaps(spans: Spans, rows: Int32Array, candidates: Int32Array, found: Int32Array): void {
  const { start } = spans;
  let next = 0;
  let furthest = NONE;
  let furthestEnd = Number.NEGATIVE_INFINITY;
  for (let i = 0; i < rows.length; i++) {
    const from = start[rows[i]];
    for (; next < candidates.length && start[candidates[next]] < from; next++) {
      if (endOf(spans, candidates[next]) <= furthestEnd) continue;
      furthest = candidates[next];
      furthestEnd = endOf(spans, furthest);
    }
    if (furthestEnd > from) found[i] = furthest;
    else if (next < candidates.length) {
      const nextStart = start[candidates[next]];
      // Equal starts overlap even when the windows are instants.
      if (nextStart === from || nextStart < endOf(spans, rows[i])) found[i] = candidates[next];
    }
  }
}
