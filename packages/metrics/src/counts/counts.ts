import { checkClassCount, InputError, MISSING } from '@chronosplit/core';
import { CURVE_SIZE, RECORD_SIZE, STEPS } from './sums';
import { addCount, addTally, createTally, type Tally, tallyEntries } from './tally';

export const DEFAULT_REJECT_THRESHOLD = 0.55;

/** Seen is cohort 0 and unseen cohort 1. */
export const COHORTS = 2;

/** What is known before the first row. */
export interface Layout {
  classes: readonly string[];
  /** Intervals draw users by position, so keep them in one order, as core's text columns do. */
  users?: readonly string[];
  rejectThreshold?: number;
  /** False saves keeping each user's calibration, when only the slices will be summarized. */
  perUser?: boolean;
}

/** Everything the metrics need, as plain data that can be cloned to another thread. */
export interface Counts {
  classes: readonly string[];
  users: readonly string[] | null;
  rejectThreshold: number;
  perUser: boolean;
  /** Which inputs the batches had; null before the first row. */
  given: Given | null;
  /** Confusion cells by user, by UTC day, and by the outcome of a second model. */
  byUser: Tally;
  byDay: Tally;
  byOther: Tally;
  /** A calibration record for each cohort, then each user. */
  records: Float64Array;
  /** A curve for each cohort and class. */
  classCurves: Float64Array;
  /** Rows and correct rows for each cohort and step of confidence. */
  steps: Float64Array;
}

export type Given = Record<'unseen' | 'start' | 'confidence' | 'probabilities' | 'against', boolean>;

export function createCounts({
  classes,
  users,
  rejectThreshold = DEFAULT_REJECT_THRESHOLD,
  perUser = true,
}: Layout): Counts {
  checkClassCount(classes);
  return {
    classes,
    users: users ?? null,
    rejectThreshold,
    perUser,
    given: null,
    byUser: createTally((users?.length ?? 1) * cellCount(classes.length)),
    byDay: createTally(Number.POSITIVE_INFINITY),
    byOther: createTally(Number.POSITIVE_INFINITY),
    records: new Float64Array(0),
    classCurves: new Float64Array(0),
    steps: new Float64Array(COHORTS * STEPS * 2),
  };
}

/** An outcome is twice the predicted class, plus 1 if rejected. Abstaining predicts one past the last class. */
export const outcomeCount = (classCount: number) => 2 * (classCount + 1);

/** A cell is a cohort, a truth and an outcome. */
export const cellCount = (classCount: number) => COHORTS * classCount * outcomeCount(classCount);

/** The first rows settle which inputs there are; only those get storage. */
export function settleGiven(counts: Counts, given: Given): void {
  if (counts.given) {
    const differing = (Object.keys(given) as (keyof Given)[]).find(
      (key) => given[key] !== counts.given?.[key],
    );
    if (differing) throw incompatible(`Some rows have ${differing} and others do not.`);
    return;
  }
  counts.given = given;
  const records = COHORTS + (counts.perUser ? (counts.users?.length ?? 0) : 0);
  if (given.confidence) counts.records = new Float64Array(records * RECORD_SIZE).fill(0);
  if (given.probabilities)
    counts.classCurves = new Float64Array(COHORTS * counts.classes.length * CURVE_SIZE);
}

/** Adds the rows of `shard` to `into`, and returns `into`. */
export function mergeCounts(into: Counts, shard: Counts): Counts {
  checkSameLayout(into, shard);
  addShard(into, shard);
  return into;
}

/** Like `mergeCounts`, for shards that each list only their own users. `into` lists them all. */
export function mergeShards(into: Counts, shards: readonly Counts[]): Counts {
  const codes = new Map(into.users?.map((user, code) => [user, code]));
  for (const shard of shards) {
    checkSameLayout(into, { ...shard, users: shard.users && into.users });
    const codeOf = shard.users?.map((user) => codes.get(user) ?? MISSING);
    if (codeOf?.includes(MISSING)) throw incompatible('A shard has a user whom the layout lacks.');
    addShard(into, shard, codeOf);
  }
  return into;
}

/** `codeOf` says where each of the shard's users is among those of `into`, unless they are the same. */
function addShard(into: Counts, shard: Counts, codeOf?: readonly number[]): void {
  if (!shard.given) return;
  settleGiven(into, shard.given);
  for (const key of ['byDay', 'byOther'] as const) addTally(into[key], shard[key]);
  for (const key of ['classCurves', 'steps'] as const) addSums(into[key], 0, shard[key]);
  for (let record = 0; record * RECORD_SIZE < shard.records.length; record++) {
    const target = codeOf && record >= COHORTS ? COHORTS + codeOf[record - COHORTS] : record;
    addSums(
      into.records,
      target * RECORD_SIZE,
      shard.records.subarray(record * RECORD_SIZE, (record + 1) * RECORD_SIZE),
    );
  }
  if (codeOf) addUsersCells(into, shard, codeOf);
  else addTally(into.byUser, shard.byUser);
}

function addUsersCells(into: Counts, shard: Counts, codeOf: readonly number[]): void {
  const cells = cellCount(into.classes.length);
  const { keys, counts } = tallyEntries(shard.byUser);
  for (let i = 0; i < keys.length; i++) {
    addCount(into.byUser, codeOf[Math.floor(keys[i] / cells)] * cells + (keys[i] % cells), counts[i]);
  }
}

function addSums(sums: Float64Array, at: number, more: Float64Array): void {
  for (let i = 0; i < more.length; i++) sums[at + i] += more[i];
}

export function checkSameLayout(a: Counts, b: Counts): void {
  for (const key of ['classes', 'users'] as const) {
    if (a[key]?.length !== b[key]?.length || a[key]?.some((text, i) => text !== b[key]?.[i])) {
      throw incompatible(`These counts have different ${key}.`);
    }
  }
  if (a.perUser !== b.perUser) throw incompatible("Only one of these counts keeps each user's calibration.");
  if (a.rejectThreshold !== b.rejectThreshold) throw incompatible('These counts have different thresholds.');
}

function incompatible(problem: string): InputError {
  return new InputError('incompatible_counts', problem, 'Use one layout and the same columns for all rows.');
}
