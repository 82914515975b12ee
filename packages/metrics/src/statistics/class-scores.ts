// The statistic behind ROC AUC and average precision: each class's scores, kept whole or counted in bins.
import { runsOfGroups } from './group-runs';
import { addKeys, createBins, mergeBins, type ScoreBins, toKeys } from './score-bins';
import { sortScores } from './sort-scores';
import { BLOCK_ROWS, type Rows, type Shape, type Statistic } from './statistic';

/** Counts by score and pool grow with both, so pools are merged down to this many. */
export const MAX_RANK_POOLS = 64;

export interface ScoreList {
  values: Float64Array;
  size: number;
  isSorted: boolean;
}

/** One class's scores in one group. Each pair has the negatives first. */
interface ClassScores {
  /** Every score, or else counts in narrow bins. */
  all: [ScoreList, ScoreList] | ScoreBins;
  /** A pair of counts for each pool, in wider bins. Of two classes, only the positive one has them. */
  byPool: ScoreBins | null;
  /** A buffer of scores not yet counted, and for each twice its pool, plus 1 if it is a positive. */
  waiting: { scores: Float64Array; columns: Uint8Array; size: number };
}

/** By group, then class. */
export type RankState = ClassScores[];

const rankPools = ({ poolCount }: Shape) => Math.min(poolCount, MAX_RANK_POOLS);
export const isCounted = ({ positive }: Shape, code: number) => positive === null || code === positive;
const createList = (): ScoreList => ({ values: new Float64Array(0), size: 0, isSorted: true });

/** A page may be almost empty, so a small table gets small pages: it keeps 1,024 of them or more. */
function createNarrowBins(binCount: number): ScoreBins {
  const pageBits = Math.min(6, Math.log2(binCount) - 10);
  return createBins({ width: 2, pageBits, maxPages: binCount >> pageBits });
}

/**
 * The bins of all classes far exceed the CPU cache. So a grouping buffers this many scores, and counts them class by
 * class.
 */
const MAX_WAITING = 2 ** 22;
const noneWaiting = () => ({ scores: new Float64Array(0), columns: new Uint8Array(0), size: 0 });

const runColumns = new Uint8Array(BLOCK_ROWS);

/** Adds some rows of one group to the scores of its classes. */
function addRun(classes: ClassScores[], rows: Rows, run: Int32Array, maxWaiting: number): void {
  const { truth, pool, probabilities, stride } = rows;
  const columns = runColumns.subarray(0, run.length);
  for (let i = 0; i < run.length; i++) columns[i] = 2 * (pool[run[i]] & (MAX_RANK_POOLS - 1));
  classes.forEach(({ waiting }, code) => {
    const { size } = waiting;
    if (size + run.length > waiting.scores.length) {
      const length = Math.max(size + run.length, Math.min(8 * size, maxWaiting + BLOCK_ROWS));
      waiting.scores = lengthen(waiting.scores, new Float64Array(length));
      waiting.columns = lengthen(waiting.columns, new Uint8Array(length));
    }
    copyScores(probabilities, code * stride, run, waiting.scores, size);
    waiting.columns.set(columns, size);
  });
  for (let i = 0; i < run.length; i++) {
    const { waiting } = classes[truth[run[i]]];
    waiting.columns[waiting.size + i] = columns[i] + 1;
  }
  for (const own of classes) {
    own.waiting.size += run.length;
    if (own.waiting.size >= maxWaiting) countWaiting(own);
  }
}

function copyScores(from: Float64Array, start: number, run: Int32Array, into: Float64Array, at: number) {
  for (let i = 0; i < run.length; i++) into[at + i] = from[start + run[i]];
}

function lengthen<Values extends Float64Array | Uint8Array>(values: Values, longer: Values): Values {
  longer.set(values);
  return longer;
}

function countWaiting({ all, byPool, waiting }: ClassScores): void {
  const { scores, columns, size } = waiting;
  if (Array.isArray(all)) for (let i = 0; i < size; i++) append(all[columns[i] & 1], scores[i]);
  waiting.size = 0;
  if (size === 0 || (Array.isArray(all) && !byPool)) return;
  const words = toKeys(scores.subarray(0, size));
  if (!Array.isArray(all)) addKeys(all, { words, columns, columnMask: 1 });
  if (byPool) addKeys(byPool, { words, columns, columnMask: -1 });
}

/** Counts the buffered scores. Call it before reading any result. */
export function flush(own: ClassScores): ClassScores {
  countWaiting(own);
  own.waiting = noneWaiting();
  return own;
}

const readings = new WeakMap<RankState, Map<string, unknown>>();

/** Remembers what was read of a slice until the state changes, since reading goes through all its bins. */
export function readOnce<Reading>(state: RankState, slice: string, read: () => Reading): Reading {
  const known = readings.get(state) ?? new Map();
  readings.set(state, known);
  if (!known.has(slice)) known.set(slice, read());
  return known.get(slice);
}

export const ranks: Statistic<RankState> = {
  create: (shape) =>
    Array.from({ length: shape.groupCount * shape.classCount }, (_, index) => ({
      all: shape.scoreBins === null ? [createList(), createList()] : createNarrowBins(shape.scoreBins),
      byPool:
        shape.poolCount > 1 && isCounted(shape, index % shape.classCount)
          ? createBins({ width: 2 * rankPools(shape), pageBits: 0, maxPages: shape.poolBins })
          : null,
      waiting: noneWaiting(),
    })),

  add(state, { classCount, groupCount }, rows, group) {
    readings.delete(state);
    const maxWaiting = Math.ceil(MAX_WAITING / state.length);
    for (const [index, run] of runsOfGroups(group, rows.size, groupCount))
      addRun(state.slice(index * classCount, (index + 1) * classCount), rows, run, maxWaiting);
  },

  merge(into, from) {
    readings.delete(into);
    into.forEach((scores, index) => {
      const { all, byPool } = flush(from[index]);
      if (Array.isArray(scores.all)) {
        for (const [side, list] of scores.all.entries())
          for (const score of valuesOf((all as ScoreList[])[side])) append(list, score);
      } else scores.all = mergeBins(scores.all, all as ScoreBins);
      if (scores.byPool && byPool) scores.byPool = mergeBins(scores.byPool, byPool);
    });
  },
};

/** Whether any scores had to be rounded. Few distinct ones are exact at any number of rows. */
export const isBinned = (state: RankState) =>
  state.map(flush).some(({ all }) => !Array.isArray(all) && all.level > 0);

const valuesOf = ({ values, size }: ScoreList) => values.subarray(0, size);

function append(list: ScoreList, score: number): void {
  if (list.size === list.values.length)
    list.values = lengthen(list.values, new Float64Array(Math.ceil(1.5 * list.size) + 16));
  list.values[list.size++] = score;
  list.isSorted = false;
}

/** The scores of some lists in ascending order. Each list is sorted once, for all the slices that it is in. */
export function sortedScores(lists: readonly ScoreList[]): Float64Array {
  const sorted = lists.map((list) => {
    if (!list.isSorted) sortScores(valuesOf(list));
    list.isSorted = true;
    return valuesOf(list);
  });
  return sorted.reduce((a, b) => {
    if (b.length === 0) return a;
    const both = new Float64Array(a.length + b.length);
    for (let i = 0, j = 0; i + j < both.length;)
      both[i + j] = j === b.length || (i < a.length && a[i] <= b[j]) ? a[i++] : b[j++];
    return both;
  });
}
