import { checkClassCount, InputError, indexAll, MISSING } from '@chronosplit/core/internal';
import { MAX_POOLS, poolsOfUsers, type Unit } from './intervals';
import type { ScoredTask } from './registry';
import { type CalibrationState, calibration } from './statistics/calibration';
import { MAX_RANK_POOLS, type RankState, ranks } from './statistics/class-scores';
import { confusion } from './statistics/confusion';
import { losses } from './statistics/losses';
import { createSample, mergeSamples, type RowSample } from './statistics/sample';
import type { Rows, Shape, Statistic } from './statistics/statistic';
import type { Tally } from './statistics/tally';

export const DEFAULT_REJECT_THRESHOLD = 0.55;

/** A way to slice the rows besides seen and unseen. A batch gives each row's position in `groups`. */
export interface Grouping {
  /** The column, or null for the one slice `afterTraining`. */
  column: string | null;
  /** Null is the value of rows that have none. */
  groups: { value: string | null; low?: number; high?: number }[];
}

/** What is known before the first row. */
export interface Layout {
  /** Default: classification. */
  task?: ScoredTask;
  classes?: readonly string[];
  /** Of two classes, the one whose ROC AUC and average precision are the slice's. Default: the last. */
  positive?: string;
  users?: readonly string[];
  /** For a shard that lists only its own users; see `poolsOfUsers`. */
  allUsers?: readonly string[];
  rejectThreshold?: number;
  groupings?: readonly Grouping[];
  /** False saves counting for each user, when only the slices will be summarized. */
  perUser?: boolean;
  /** False saves ranking the probabilities. */
  ranks?: boolean;
  /** The jackknife's unit. Default: users if there are several, else days if rows have a start, else rows. */
  unit?: Unit;
  /** Of all shards. With it, memory stops growing beyond a million rows, and ranks become approximate. */
  rowCount?: number;
  /** True keeps every score however many rows there are; see `needsExactRanks`. */
  exactRanks?: boolean;
  /** Whether a second model will be compared with this one. */
  isPaired?: boolean;
  /** For regression, any true value, the same in all shards. Subtracting it before summing avoids cancellation. */
  centre?: number;
}

/** Which inputs the batches have. */
export type Given = Record<'unseen' | 'start' | 'confidence' | 'probabilities', boolean>;

interface States {
  confusion: Tally;
  calibration: CalibrationState;
  ranks: RankState;
  losses: Float64Array;
}
const STATISTICS: { [Name in keyof States]: Statistic<States[Name]> } = {
  confusion,
  calibration,
  ranks,
  losses,
};

/** The statistics of one grouping. */
export interface GroupCounts {
  shape: Shape;
  states: Partial<States>;
}

/** A block of rows that is kept, with its group in each of the tallies' `grouped`. */
export interface HeldBlock {
  rows: Rows;
  groups: Int32Array[];
}

export interface Tallies {
  given: Given;
  unit: Unit;
  poolOfUser: Int32Array;
  /** By cohort, where seen is 0 and unseen 1, and then by each of the layout's groupings. */
  grouped: GroupCounts[];
  /** By user, and for each the bit of every cohort that they have rows in. */
  byUser: (GroupCounts & { cohorts: Uint8Array }) | null;
  /** The rows themselves, kept when the jackknife leaves out single rows. */
  held: HeldBlock[] | null;
  /** Of two classes, the lowest and highest confidence that was given with each as the prediction. */
  confidenceRanges: Float64Array;
  sample: RowSample;
}

/** Everything the metrics need, as plain data that can be cloned to another thread. */
export interface Counts extends Layout {
  task: ScoredTask;
  classes: readonly string[];
  rejectThreshold: number;
  perUser: boolean;
  groupings: readonly Grouping[];
  /** Null before the first row, which settles what there is to count. */
  tallies: Tallies | null;
}

export function createCounts(layout: Layout): Counts {
  const {
    task = 'classification',
    classes = [],
    rejectThreshold = DEFAULT_REJECT_THRESHOLD,
    perUser = true,
    groupings = [],
  } = layout;
  checkClassCount(classes);
  const positive = classes.length === 2 ? (layout.positive ?? classes[1]) : undefined;
  return { ...layout, task, classes, positive, rejectThreshold, perUser, groupings, tallies: null };
}

/** Up to here every score is kept, so that ranks are exact. The second is 512 MB of them. */
const [MAX_EXACT_ROWS, MAX_EXACT_SCORES] = [1_000_000, 2 ** 26];

/** Whether it would be affordable to keep every score. */
export const canKeepScores = ({ rowCount = 0, classes, groupings }: Counts) =>
  rowCount * classes.length * (1 + groupings.length) <= MAX_EXACT_SCORES;

const powerOfTwoWithin = (value: number, lowest: number, highest: number) =>
  2 ** Math.floor(Math.log2(Math.max(lowest, Math.min(highest, value))));

/** A grouping's narrow bins take about 64 MB, unless it has very many curves: one for each group and class. */
export const binsPerCurve = (curves: number) => powerOfTwoWithin(2 ** 23 / curves, 2 ** 10, 2 ** 21);

/** The tallies, for rows that have these inputs. */
export function talliesFor(counts: Counts, given: Given): Tallies {
  counts.tallies ??= createTallies(counts, given);
  const settled = counts.tallies.given;
  const differing = (Object.keys(given) as (keyof Given)[]).find((key) => given[key] !== settled[key]);
  if (differing) throw incompatible(`Some rows have ${differing} and others do not.`);
  return counts.tallies;
}

function createTallies(counts: Counts, given: Given): Tallies {
  const { task, classes, users = [], allUsers = users, groupings, rowCount = 0 } = counts;
  const unit = counts.unit ?? (allUsers.length > 1 ? 'user' : given.start ? 'day' : 'row');
  const poolCount = { user: Math.min(allUsers.length, MAX_POOLS), day: MAX_POOLS, row: 1 }[unit];
  const isRanked = given.probabilities && counts.ranks !== false;
  const isLarge = rowCount > MAX_EXACT_ROWS || (isRanked && !canKeepScores(counts));
  const isRounded = isLarge && !counts.exactRanks;
  const holdsRows = unit === 'row' && (!isLarge || counts.isPaired || task === 'regression');

  const names: (keyof States)[] = task === 'regression' ? ['losses'] : ['confusion'];
  if (given.confidence) names.push('calibration');
  const countBy = (groupCount: number, isDetailed: boolean): GroupCounts => {
    const curves = groupCount * classes.length;
    const shape: Shape = {
      groupCount,
      poolCount: isDetailed ? poolCount : 1,
      classCount: classes.length,
      hasProbabilities: given.probabilities,
      isDetailed,
      scoreBins: isRounded && !holdsRows ? binsPerCurve(curves) : null,
      // A grouping's wide bins take about 4 MB, unless it has very many curves.
      poolBins: powerOfTwoWithin(
        2 ** 19 / curves / Math.min(poolCount, MAX_RANK_POOLS),
        2 ** 7,
        isRounded ? 2 ** 9 : 2 ** 15,
      ),
      positive: counts.positive === undefined ? null : classes.indexOf(counts.positive),
    };
    const kept = isDetailed && isRanked ? [...names, 'ranks' as const] : names;
    return { shape, states: Object.fromEntries(kept.map((name) => [name, STATISTICS[name].create(shape)])) };
  };
  return {
    given,
    unit,
    poolOfUser: poolsOfUsers(users, allUsers),
    grouped: [2, ...groupings.map(({ groups }) => groups.length)].map((groupCount) =>
      countBy(groupCount, true),
    ),
    byUser:
      counts.users && counts.perUser
        ? { ...countBy(users.length, false), cohorts: new Uint8Array(users.length) }
        : null,
    held: holdsRows ? [] : null,
    confidenceRanges: Float64Array.of(1, 0, 1, 0),
    sample: createSample(),
  };
}

const namesIn = ({ states }: GroupCounts) => Object.keys(states) as (keyof States)[];
const statisticNamed = (name: keyof States) => STATISTICS[name] as Statistic<unknown>;

export function addToGroups(counts: GroupCounts, rows: Rows, group: Int32Array): void {
  for (const name of namesIn(counts))
    statisticNamed(name).add(counts.states[name], counts.shape, rows, group);
}

function mergeGroups(into: GroupCounts, from: GroupCounts, groupOf?: Int32Array): void {
  for (const name of namesIn(into))
    statisticNamed(name).merge(into.states[name], from.states[name], into.shape, groupOf);
}

/** Adds the rows of `shard` to `into`, and returns `into`. A shard may list only its own users, with `allUsers`. */
export function mergeCounts(into: Counts, shard: Counts): Counts {
  checkSameLayout(into, shard.allUsers ? { ...shard, users: into.users } : shard);
  if (into.perUser !== shard.perUser) throw incompatible('Only one of these counts is kept by user.');
  if (!shard.tallies) return into;
  const [ours, theirs] = [talliesFor(into, shard.tallies.given), shard.tallies];
  for (const [index, grouped] of ours.grouped.entries()) mergeGroups(grouped, theirs.grouped[index]);
  if (ours.byUser && theirs.byUser) {
    const codeOf = shard.allUsers && indexAll(shard.users ?? [], into.users ?? []);
    if (codeOf?.includes(MISSING)) throw incompatible('A shard has a user whom the layout lacks.');
    mergeGroups(ours.byUser, theirs.byUser, codeOf);
    for (const [user, cohorts] of theirs.byUser.cohorts.entries())
      ours.byUser.cohorts[codeOf?.[user] ?? user] |= cohorts;
  }
  mergeSamples(ours.sample, theirs.sample);
  for (const block of theirs.held ?? []) ours.held?.push(block);
  ours.confidenceRanges = ours.confidenceRanges.map((bound, at) =>
    (at % 2 ? Math.max : Math.min)(bound, theirs.confidenceRanges[at]),
  );
  return into;
}

export function checkSameLayout(a: Counts, b: Counts): void {
  for (const key of ['classes', 'users'] as const) {
    if (a[key]?.length !== b[key]?.length || a[key]?.some((text, i) => text !== b[key]?.[i])) {
      throw incompatible(`These counts have different ${key}.`);
    }
  }
  const settings = [
    'task',
    'positive',
    'rejectThreshold',
    'groupings',
    'ranks',
    'rowCount',
    'exactRanks',
    'centre',
  ] as const;
  const differing = settings.find((key) => JSON.stringify(a[key]) !== JSON.stringify(b[key]));
  if (differing) throw incompatible(`These counts differ in their ${differing}.`);
}

function incompatible(problem: string): InputError {
  return new InputError('incompatible_counts', problem, 'Use one layout and the same columns for all rows.');
}
