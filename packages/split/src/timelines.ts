import {
  compareCodePoints,
  endsOf,
  inBlocks,
  MISSING,
  reasonCode,
  SPLITS,
  type Windows,
} from '@chronosplit/core/internal';
import type { PlacedUsers } from './split-windows';

export interface Timeline {
  user: string;
  seen: boolean;
  heldOut: boolean;
  /** Valid windows in range. */
  count: number;
  /** From the user's first start to their last end, in microseconds since 1970 UTC. */
  start: number;
  end: number;
  /** That span in equal steps. Bit `1 << code` is set where a window of that code in `SPLITS` lies. */
  steps: number[];
}

const MAX_USERS = 40;
const MAX_CANDIDATES = 2 * MAX_USERS;
const MIN_OF_A_COHORT = 8;
const STEPS = 400;
const PLACES = SPLITS.length;
const DROPPED = [reasonCode('out_of_range'), reasonCode('invalid')];

/** The timelines of those in a set of users who could be chosen, and the size of each cohort: unseen, then seen. */
export interface TimelineCandidates {
  timelines: Timeline[];
  cohortSizes: number[];
}

/** Where the windows of up to 40 users lie in time: seen, held out, then the rest, each by first start. */
export function summarizeTimelines(windows: Windows, placed: PlacedUsers): Timeline[] {
  return chooseTimelines([timelineCandidates(windows, placed)]);
}

export function timelineCandidates(windows: Windows, placed: PlacedUsers): TimelineCandidates {
  const { seenUser } = placed;
  const names = windows.user.values;
  const isPresent = presentUsers(windows, seenUser);
  const cohorts: number[][] = [[], []];
  for (let user = 0; user < names.length; user++) if (isPresent[user]) cohorts[seenUser[user]].push(user);
  const chosen = cohorts.flatMap((users) => lowestHashes(users, (user) => names[user], MAX_USERS));
  const slotOf = new Int8Array(names.length).fill(MISSING);
  for (const [slot, user] of chosen.entries()) slotOf[user] = slot;
  const spans = findRows(windows, slotOf);
  const reach = markReach(windows, placed.split, slotOf, spans);
  const timelines = chosen.map((user, slot) => ({
    user: names[user],
    seen: seenUser[user] === 1,
    heldOut: placed.isHeldOut[user] === 1,
    count: spans.count[slot],
    start: spans.start[slot],
    end: spans.end[slot],
    steps: toSteps(reach, slot),
  }));
  return { timelines, cohortSizes: cohorts.map((users) => users.length) };
}

/** Each cohort in proportion, by a hash of the name, so that neither row order nor naming biases the choice. */
export function chooseTimelines(shards: readonly TimelineCandidates[]): Timeline[] {
  const [unseen, seen] = [0, 1].map((cohort) =>
    shards.reduce((sum, shard) => sum + shard.cohortSizes[cohort], 0),
  );
  const fair = Math.round((MAX_USERS * unseen) / (unseen + seen || 1));
  const wanted = Math.min(Math.max(fair, MIN_OF_A_COHORT), MAX_USERS - MIN_OF_A_COHORT);
  const unseenCount = Math.min(unseen, Math.max(wanted, MAX_USERS - seen));
  const all = shards.flatMap(({ timelines }) => timelines);
  const choose = (isSeen: boolean, count: number) =>
    lowestHashes(
      all.filter((timeline) => timeline.seen === isSeen),
      ({ user }) => user,
      count,
    );
  return [...choose(true, MAX_USERS - unseenCount), ...choose(false, unseenCount)].sort(
    (a, b) =>
      +b.seen - +a.seen || +b.heldOut - +a.heldOut || a.start - b.start || compareCodePoints(a.user, b.user),
  );
}

/** A user all of whose rows were dropped has nothing to draw. */
function presentUsers({ user, dropped }: Windows, seenUser: Uint8Array): Uint8Array {
  const isPresent = new Uint8Array(seenUser.length);
  // A native search rules out the usual case, nothing dropped, without a loop over the rows.
  if (!DROPPED.some((code) => dropped.includes(code))) return isPresent.fill(1);
  for (let row = 0; row < dropped.length; row++) if (dropped[row] === 0) isPresent[user.codes[row]] = 1;
  return isPresent;
}

function lowestHashes<User>(users: readonly User[], nameOf: (user: User) => string, count: number): User[] {
  const hashes = new Uint32Array(users.length).map((_, i) => hashName(nameOf(users[i])));
  const highest = hashes.slice().sort()[Math.min(count, users.length) - 1];
  const tied = users.filter((_, i) => hashes[i] === highest);
  tied.sort((a, b) => compareCodePoints(nameOf(a), nameOf(b)));
  return [...users.filter((_, i) => hashes[i] < highest), ...tied].slice(0, count);
}

/** SHA-256 of every name would cost more than the rest of the report. */
function hashName(name: string): number {
  let hash = 0;
  for (let i = 0; i < name.length; i++) {
    hash = Math.imul(hash ^ name.charCodeAt(i), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash >>> 0;
}

/** The one pass over all rows: those of the chosen users, and the span of each of them. */
function findRows(windows: Windows, slotOf: Int8Array) {
  const { dropped, start: starts } = windows;
  const { ends, length } = endsOf(windows);
  const users = windows.user.codes;
  // The OS allocates only the pages that are written.
  const rows = new Int32Array(users.length);
  const count = new Int32Array(MAX_CANDIDATES);
  const start = new Float64Array(MAX_CANDIDATES).fill(Number.POSITIVE_INFINITY);
  const end = new Float64Array(MAX_CANDIDATES).fill(Number.NEGATIVE_INFINITY);
  let found = 0;
  inBlocks(users.length, (from, to) => {
    for (let row = from; row < to; row++) {
      if (users[row] < 0) continue;
      const slot = slotOf[users[row]];
      if (slot < 0 || dropped[row] !== 0) continue;
      rows[found++] = row;
      count[slot]++;
      if (starts[row] < start[slot]) start[slot] = starts[row];
      if (ends[row] + length > end[slot]) end[slot] = ends[row] + length;
    }
  });
  return { rows: rows.subarray(0, found), count, start, end };
}

/**
 * By user, step and split, the last step reached by a window that starts there. The cost does not depend on window
 * length.
 */
function markReach(
  windows: Windows,
  split: Uint8Array,
  slotOf: Int8Array,
  { rows, start, end }: ReturnType<typeof findRows>,
): Int16Array {
  const users = windows.user.codes;
  const reach = new Int16Array(MAX_CANDIDATES * STEPS * PLACES).fill(-1);
  const scale = start.map((first, slot) => STEPS / (end[slot] - first || STEPS));
  const { ends, length } = endsOf(windows);
  const [starts, steps, places] = [windows.start, STEPS, PLACES];
  inBlocks(rows.length, (first, last) => {
    for (let i = first; i < last; i++) {
      const row = rows[i];
      const slot = slotOf[users[row]];
      // Half a microsecond keeps rounding from moving an edge into the neighbouring step.
      const from = Math.min(steps - 1, ((starts[row] - start[slot] + 0.5) * scale[slot]) | 0);
      const to = Math.max(from, ((ends[row] + length - start[slot] - 0.5) * scale[slot]) | 0);
      const at = (slot * steps + from) * places + split[row];
      if (to > reach[at]) reach[at] = to;
    }
  });
  return reach;
}

function toSteps(reach: Int16Array, slot: number): number[] {
  const steps = new Array<number>(STEPS).fill(0);
  for (let place = 0; place < PLACES; place++) {
    for (let step = 0, last = -1; step < STEPS; step++) {
      last = Math.max(last, reach[(slot * STEPS + step) * PLACES + place]);
      if (step <= last) steps[step] |= 1 << place;
    }
  }
  return steps;
}
