// Recovers a split's cuts from its assigned rows, since those are all that a stored snapshot has.
import {
  compareCodePoints,
  EXCLUDED,
  endsOf,
  formatTime,
  inBlocks,
  parseDuration,
  type Spans,
  TEST,
  TRAIN,
  VALIDATION,
  type Windows,
} from '@chronosplit/core/internal';
import { type EarlierCut, earlierTimes, givenCuts, laterGlobalCuts } from './earlier-cuts';
import type { GlobalCuts } from './global-cuts';
import type { SplitSettings } from './settings';

const NEVER = Number.POSITIVE_INFINITY;

/** Where some users' partitions begin and end. The arrays are indexed by three times the user, plus the split code. */
export interface PartitionEdges {
  users: readonly string[];
  firstStart: Float64Array;
  /** With the gap. */
  lastEnd: Float64Array;
}

export function emptyEdges(users: readonly string[]): PartitionEdges {
  const cells = (value: number) => new Float64Array(3 * users.length).fill(value);
  return { users, firstStart: cells(NEVER), lastEnd: cells(-NEVER) };
}

/** Adds rows to `edges`, which must have the same users, so that a long table can be read in parts. */
export function measureEdges(
  windows: Spans & Pick<Windows, 'user'>,
  split: Uint8Array,
  settings: Pick<SplitSettings, 'gap'>,
  edges = emptyEdges(windows.user.values),
): PartitionEdges {
  const gap = parseDuration(settings.gap);
  const { firstStart, lastEnd } = edges;
  const [users, starts] = [windows.user.codes, windows.start];
  const { ends, length } = endsOf(windows);
  inBlocks(split.length, (from, to) => {
    for (let row = from; row < to; row++) {
      if (split[row] === EXCLUDED) continue;
      const at = 3 * users[row] + split[row];
      // An instant needs a cut that is later than itself.
      const end = Math.max(ends[row] + length + gap, starts[row] + 1);
      if (starts[row] < firstStart[at]) firstStart[at] = starts[row];
      if (end > lastEnd[at]) lastEnd[at] = end;
    }
  });
  return edges;
}

/**
 * The cuts after a split, in order of user. Users who did not train in it keep their earlier cuts: they may train
 * again.
 */
export function cutHistory(
  shards: readonly PartitionEdges[],
  settings: SplitSettings,
  earlier: readonly EarlierCut[] = [],
): EarlierCut[] {
  const shared = sharedCuts(shards, settings, earlier);
  const before = earlierTimes(earlier);
  const indexOf = new Map(earlier.map(({ user }, index) => [user, index]));
  const history = [...earlier];
  for (const { users, firstStart, lastEnd } of shards) {
    users.forEach((user, code) => {
      const at = 3 * code;
      if (firstStart[at + TRAIN] === NEVER) return;
      const index = indexOf.get(user) ?? history.length;
      const noEarlier = (name: keyof typeof before, time: number) =>
        Math.max(time, before[name][index] ?? time);
      const trainEnd = noEarlier('trainEnd', lastEnd[at + TRAIN]);
      const validationEnd = noEarlier('validationEnd', Math.max(lastEnd[at + VALIDATION], trainEnd));
      const [firstValidation, firstTest] = shared ?? [firstStart[at + VALIDATION], firstStart[at + TEST]];
      const test = noEarlier('test', firstTest === NEVER ? validationEnd : firstTest);
      history[index] = {
        user,
        validation: formatTime(noEarlier('validation', Math.min(firstValidation, test))),
        test: formatTime(test),
        ...(settings.boundary === 'session' && {
          trainEnd: formatTime(trainEnd),
          validationEnd: formatTime(validationEnd),
        }),
      };
    });
  }
  return history.sort((a, b) => compareCodePoints(a.user, b.user));
}

function sharedCuts(
  shards: readonly PartitionEdges[],
  { strategy, cuts }: SplitSettings,
  earlier: readonly EarlierCut[],
): GlobalCuts | undefined {
  if (cuts) return laterGlobalCuts(givenCuts(cuts), earlier);
  if (strategy !== 'global-time') return undefined;
  const first = (place: number) => {
    let time = NEVER;
    for (const { firstStart } of shards)
      for (let at = place; at < firstStart.length; at += 3) time = Math.min(time, firstStart[at]);
    return time;
  };
  return [first(VALIDATION), first(TEST)];
}
