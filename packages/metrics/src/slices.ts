import { type Intervals, sliceIntervals } from './bootstrap/intervals';
import {
  type Calibration,
  type RejectPoint,
  readCalibration,
  rejectCurve,
  type SliceCalibration,
  sliceCalibration,
} from './calibration';
import { type BySlice, type Cells, collapseCells, mapSlices, type SliceCells } from './counts/cells';
import { COHORTS, type Counts } from './counts/counts';
import { RECORD_SIZE } from './counts/sums';
import {
  addToTotals,
  allCodes,
  type ClassScores,
  PER_CLASS,
  type Scores,
  scoreClass,
  scoreTotals,
  totalsSize,
} from './scores';

interface Headline extends Scores {
  count: number;
  perClass: ClassScores[];
  accepted: { count: number; accuracy: number | null; macroF1: number | null; weightedF1: number | null };
}

export interface Slice extends Headline {
  /** Rows are truths and columns predictions, both in the order of `classes`. */
  confusion: number[][];
  /** For each true class. */
  abstentions: number[];
  calibration: SliceCalibration;
  rejectCurve: RejectPoint[] | null;
  intervals: Intervals | null;
}

/** Lists only the classes and cells that occur. Numbers for classes are positions in `classes`. */
export interface UserSlice extends Headline {
  user: string;
  /** Null when cohorts are unknown, or the user has rows in both. */
  unseen: boolean | null;
  confusion: [truth: number, predicted: number, count: number][];
  abstentions: [truth: number, count: number][];
  calibration: Calibration;
}

/** Scores runs of cells, at a cost that depends only on the classes in each run. */
function headlineScorer({ truth, outcome, count }: Cells, classes: readonly string[]) {
  const all = new Float64Array(totalsSize(classes.length));
  const unrejected = new Float64Array(all.length);
  // The loops stand alone: V8 compiles a long one in mid-run, and would then bail out of what follows it for every user.
  const add = (from: number, to: number) => {
    for (let i = from; i < to; i++) {
      addToTotals(all, truth[i], outcome[i], count[i]);
      addToTotals(unrejected, truth[i], outcome[i], count[i] * (~outcome[i] & 1));
    }
  };
  const clear = (codes: readonly number[]) => {
    all[all.length - 1] = 0;
    for (const code of codes) {
      for (let at = PER_CLASS * code; at < PER_CLASS * (code + 1); at++) all[at] = unrejected[at] = 0;
    }
  };
  return (from: number, to: number, codes: readonly number[]): Headline => {
    add(from, to);
    const scores = scoreTotals(all, codes);
    const kept = scoreTotals(unrejected, codes);
    const perClass = codes.map((code) => scoreClass(all, code, classes[code]));
    clear(codes);
    const accepted = kept.count
      ? { count: kept.count, accuracy: kept.accuracy, macroF1: kept.macroF1, weightedF1: kept.weightedF1 }
      : { count: 0, accuracy: null, macroF1: null, weightedF1: null };
    const { accuracy, macroF1, weightedF1, rejectRate } = scores;
    return { count: scores.count, accuracy, macroF1, weightedF1, rejectRate, perClass, accepted };
  };
}

export function describeSlices(slices: BySlice<SliceCells>, withIntervals: boolean): BySlice<Slice> {
  const intervals = withIntervals ? sliceIntervals(slices) : undefined;
  return mapSlices(slices, (slice) => describeSlice(slice, intervals?.[slice.name] ?? null));
}

function describeSlice(slice: SliceCells, intervals: Intervals | null): Slice {
  const { name, counts, byUser } = slice;
  const { classes } = counts;
  const cells = collapseCells(byUser, classes.length);
  const { truth, outcome, count } = cells;
  const confusion = classes.map(() => classes.map(() => 0));
  const abstentions = classes.map(() => 0);
  count.forEach((rows, i) => {
    if (outcome[i] >> 1 === classes.length) abstentions[truth[i]] += rows;
    else confusion[truth[i]][outcome[i] >> 1] += rows;
  });
  const headline = headlineScorer(cells, classes)(0, count.length, allCodes(classes.length));
  return {
    ...headline,
    confusion,
    abstentions,
    calibration: sliceCalibration(counts, name, headline.count),
    rejectCurve: rejectCurve(counts, name, headline.count),
    intervals,
  };
}

/** The slice of each user who has rows. */
export function* describeUsers(counts: Counts, cells: Cells): Generator<UserSlice> {
  const { users, classes } = counts;
  if (!users || !counts.perUser) return;
  const { unit, cohort, truth, outcome } = cells;
  const score = headlineScorer(cells, classes);
  const lastUserOf = new Int32Array(classes.length).fill(-1);
  for (let from = 0, to = 0; from < unit.length; from = to) {
    const user = unit[from];
    const codes: number[] = [];
    for (; to < unit.length && unit[to] === user; to++) {
      for (let side = 0; side < 2; side++) {
        const code = side ? outcome[to] >> 1 : truth[to];
        if (code === classes.length || lastUserOf[code] === user) continue;
        lastUserOf[code] = user;
        codes.push(code);
      }
    }
    codes.sort((a, b) => a - b);
    const { count, accuracy, macroF1, weightedF1, rejectRate, perClass, accepted } = score(from, to, codes);
    const { confusion, abstentions } = listCells(cells, from, to, classes.length);
    yield {
      user: users[user],
      unseen: counts.given?.unseen && cohort[from] === cohort[to - 1] ? cohort[from] === 1 : null,
      count,
      accuracy,
      macroF1,
      weightedF1,
      rejectRate,
      perClass,
      accepted,
      confusion,
      abstentions,
      calibration: readCalibration(counts, counts.records, (COHORTS + user) * RECORD_SIZE, count),
    };
  }
}

function listCells({ cohort, truth, outcome, count }: Cells, from: number, to: number, classCount: number) {
  const order: number[] = [];
  for (let i = from; i < to; i++) order.push(i);
  if (cohort[from] !== cohort[to - 1]) order.sort((a, b) => truth[a] - truth[b] || outcome[a] - outcome[b]);
  const confusion: UserSlice['confusion'] = [];
  const abstentions: UserSlice['abstentions'] = [];
  for (let next = 0; next < order.length; ) {
    const actual = truth[order[next]];
    const predicted = outcome[order[next]] >> 1;
    let rows = 0;
    while (next < order.length && truth[order[next]] === actual && outcome[order[next]] >> 1 === predicted) {
      rows += count[order[next++]];
    }
    if (predicted === classCount) abstentions.push([actual, rows]);
    else confusion.push([actual, predicted, rows]);
  }
  return { confusion, abstentions };
}
