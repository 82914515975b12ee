import { gather, indexAll, MISSING, recode, rowsMarked } from '@chronosplit/core/internal';
import {
  addOutcomes,
  type Change,
  type ConfusionCells,
  compareCells,
  comparePeriods,
  createCounts,
  MIN_PAIRED_USERS,
  markCodes,
} from '@chronosplit/metrics/internal';
import type { Grouped } from './panel';
import { labelledPositions } from './positions';
import type { Timeline } from './timeline';

/** What a model did on the comparable windows of one fold. */
export interface Outcomes {
  grouped: Grouped;
  /** For each of the grouped rows, as `addBatch` gives them for `classes`. */
  outcomes: Int32Array;
  confusion: ConfusionCells;
  /** The true classes, then any others that the model had predicted by then. */
  classes: readonly string[];
}

/** How scores moved over the users in both folds; null if there are none. */
export function compareFolds(timeline: Timeline, current: Outcomes, reference: Outcomes): Change | null {
  const { classes } = current;
  const userCount = timeline.user.values.length;
  const folds = [current, reference];
  if (userCount >= MIN_PAIRED_USERS) {
    const cells = folds.map(({ grouped, confusion, classes: own }) => ({
      ...confusion,
      unit: gather(grouped.units, confusion.unit),
      outcome: own === classes ? confusion.outcome : gather(outcomesAmong(own, classes), confusion.outcome),
    }));
    const change = compareCells(cells, classes.length, userCount);
    if (!change || change.sharedUsers >= MIN_PAIRED_USERS) return change;
  }
  return compareByDay(
    timeline,
    folds.map((fold) => labelledRows(timeline, fold, classes)),
    classes,
  );
}

type LabelledRows = Record<'rows' | 'user' | 'truth' | 'outcome', Int32Array>;

function labelledRows({ user, truth }: Timeline, fold: Outcomes, classes: readonly string[]): LabelledRows {
  const kept = labelledPositions(gather(truth.codes, fold.grouped.rows));
  const rows = gather(fold.grouped.rows, kept);
  const outcome = recode(gather(fold.outcomes, kept), outcomesAmong(fold.classes, classes));
  return { rows, user: gather(user.codes, rows), truth: gather(truth.codes, rows), outcome };
}

/** For few shared users. Others are dropped before counting, so that days are the units and not rows. */
function compareByDay(timeline: Timeline, folds: LabelledRows[], classes: readonly string[]): Change | null {
  const allUsers = timeline.user.values;
  const [inCurrent, inReference] = folds.map(({ user }) => markCodes(user, allUsers.length));
  const isShared = inCurrent.map((isIn, user) => isIn & inReference[user]);
  const users: string[] = [];
  const codeOf = new Int32Array(isShared).map((isIn, user) =>
    isIn ? users.push(allUsers[user]) - 1 : MISSING,
  );
  if (users.length === 0) return null;
  const shared = folds.map(({ user }) => rowsMarked(user, isShared));
  const kept = users.length > 1 ? matchUserMix(folds, shared, classes.length) : shared;
  const [now, before] = folds.map((fold, side) => {
    const [rows, user, truth, outcome] = [fold.rows, fold.user, fold.truth, fold.outcome].map((column) =>
      gather(column, kept[side]),
    );
    const counts = createCounts({ classes, users, unit: 'day' });
    addOutcomes(counts, { user: recode(user, codeOf), truth, start: gather(timeline.start, rows) }, outcome);
    return counts;
  });
  return comparePeriods(now, before);
}

/** An outcome is twice the predicted class, plus 1 if rejected; one past the last class abstains. */
export function outcomesAmong(own: readonly string[], all: readonly string[]): Int32Array {
  return Int32Array.from([...indexAll(own, all), all.length].flatMap((code) => [2 * code, 2 * code + 1]));
}

/**
 * Subsamples both folds until each user has the same share of both. Otherwise a jackknife by day would take a hard
 * user's busy week for a change. Each kind of outcome is subsampled separately, so a user's scores stay the same up
 * to rounding.
 */
function matchUserMix(folds: LabelledRows[], positions: Int32Array[], classCount: number): Int32Array[] {
  const shares = folds.map(({ user }, side) => {
    const counts = new Map<number, number>();
    for (const i of positions[side]) counts.set(user[i], (counts.get(user[i]) ?? 0) + 1);
    return new Map([...counts].map(([code, count]) => [code, count / positions[side].length]));
  });
  return folds.map(({ user, truth, outcome }, side) => {
    const owed = new Map<number, number>();
    return positions[side].filter((i) => {
      const rate = Math.min(1, (shares[1 - side].get(user[i]) ?? 0) / (shares[side].get(user[i]) ?? 1));
      const kind = 2 * (user[i] * classCount + truth[i]) * (classCount + 1) + outcome[i];
      const due = (owed.get(kind) ?? 0.5) + rate;
      owed.set(kind, due % 1);
      return due >= 1;
    });
  });
}
