import { plural } from '@chronosplit/core/internal';
import { type Example, exampleAt, type Finding, MAX_EXAMPLES, type PlacedWindows } from './finding';
import type { Timeline } from './timelines';

/**
 * Counts the fewest windows whose removal would put every user's partitions in order. Counting each
 * window that is in a conflict would blame thousands of sound windows for one stray neighbour.
 */
export function checkOrder(windows: PlacedWindows, timelines: readonly Timeline[]): Finding[] {
  let [count, pairs, users] = [0, 0, 0];
  const examples: Example[] = [];
  for (const timeline of timelines) {
    const fit = bestCuts(timeline, windows.start);
    if (fit.misplaced === 0) continue;
    count += fit.misplaced;
    pairs += fit.pairs;
    users++;
    if (examples.length < MAX_EXAMPLES) addExamples(examples, windows, timeline, fit.cuts);
  }
  if (count === 0) return [];
  const message = `${plural(count, 'window')} of ${plural(users, 'user')} ${count === 1 ? 'is' : 'are'} out of order: a user's training windows must all start before their validation windows, and both before their test windows.`;
  return [
    {
      code: 'out_of_order',
      severity: 'error',
      count,
      unit: 'window',
      message,
      details: { users, pairs },
      examples,
    },
  ];
}

/** The two times that leave the most windows in their own period; of equally good ones, the earliest. */
function bestCuts([train, validation, test]: Timeline, start: Float64Array) {
  const never = Number.POSITIVE_INFINITY;
  // How many windows of each partition start before `time`.
  let [trained, validated, tested] = [0, 0, 0];
  let [firstGain, firstCut] = [-1, never];
  let [kept, validationFrom, testFrom, pairs] = [-1, never, never, 0];
  for (;;) {
    const time = Math.min(
      trained < train.length ? start[train[trained]] : never,
      validated < validation.length ? start[validation[validated]] : never,
      tested < test.length ? start[test[tested]] : never,
    );
    if (trained - validated > firstGain) {
      firstGain = trained - validated;
      firstCut = time;
    }
    if (firstGain + validated + test.length - tested > kept) {
      kept = firstGain + validated + test.length - tested;
      validationFrom = firstCut;
      testFrom = time;
    }
    if (time === never) break;
    for (; tested < test.length && start[test[tested]] === time;) tested++;
    for (; validated < validation.length && start[validation[validated]] === time; validated++)
      pairs += tested;
    for (; trained < train.length && start[train[trained]] === time; trained++) pairs += validated + tested;
  }
  return { misplaced: trained + validated + tested - kept, pairs, cuts: [validationFrom, testFrom] };
}

/** Each misplaced window, beside a well-placed one that it conflicts with. */
function addExamples(examples: Example[], windows: PlacedWindows, timeline: Timeline, cuts: number[]): void {
  const { start, split } = windows;
  const isPlaced = (row: number) => +(start[row] >= cuts[0]) + +(start[row] >= cuts[1]) === split[row];
  const conflict = (a: number, b: number) => split[a] < split[b] && start[a] >= start[b];
  const rows = timeline.flatMap((lane) => Array.from(lane));
  for (const row of rows) {
    if (examples.length === MAX_EXAMPLES) return;
    if (isPlaced(row)) continue;
    const other = rows.find((other) => isPlaced(other) && (conflict(row, other) || conflict(other, row)));
    examples.push(exampleAt(windows, row, other));
  }
}
