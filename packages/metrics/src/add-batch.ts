import { DAY, hasMissing, InputError, MISSING } from '@chronosplit/core/internal';
import { addToGroups, type Counts, type Tallies, talliesFor } from './counts';
import { type Batch, checkShape, invalidBatch, type Truths, takeBatch } from './input/batch';
import { blockFor, checkCodes, copyRows, loadClasses, loadQuantities } from './input/load-rows';
import { MAX_POOLS } from './intervals';
import { addToSample } from './statistics/sample';
import { BLOCK_ROWS, type Rows } from './statistics/statistic';

/** Checks and counts some rows. Returns each row's outcome; see `Rows`. After an error the counts are incomplete. */
export function addBatch(counts: Counts, batch: Batch): Int32Array {
  checkShape(counts, batch);
  const kept = rowsWithTruth(batch.truth, counts);
  try {
    if (!kept) return addRows(counts, batch);
    const keptOutcomes = addRows(counts, takeBatch(batch, kept));
    const outcomes = new Int32Array(batch.truth.length).fill(MISSING);
    for (let i = 0; i < kept.length; i++) outcomes[kept[i]] = keptOutcomes[i];
    return outcomes;
  } catch (error) {
    if (!(error instanceof InputError) || error.place.rowId === undefined) throw error;
    throw error.at({ rowId: (batch.firstRow ?? 0) + (kept?.[error.place.rowId] ?? error.place.rowId) });
  }
}

/** Counts only the confusion cells of rows whose outcomes `addBatch` gave, as `comparePeriods` needs. */
export function addOutcomes(counts: Counts, truths: Truths, outcomes: Int32Array): void {
  const given = { unseen: !!truths.unseen, start: !!truths.start, confidence: false, probabilities: false };
  addBlocks(counts, talliesFor(counts, given), truths, 0, (rows, from) => {
    rows.truth.set(truths.truth.subarray(from, from + rows.size));
    rows.outcome.set(outcomes.subarray(from, from + rows.size));
  });
}

/** Undefined if that is all of them. */
function rowsWithTruth(truth: Truths['truth'], { task }: Counts): Int32Array | undefined {
  const isRegression = task === 'regression';
  if (isRegression ? !truth.includes(Number.NaN) : !hasMissing(truth as Int32Array)) return undefined;
  const rows = new Int32Array(truth.length);
  let count = 0;
  for (let row = 0; row < truth.length; row++)
    if (isRegression ? !Number.isNaN(truth[row]) : truth[row] !== MISSING) rows[count++] = row;
  return rows.subarray(0, count);
}

function addRows(counts: Counts, batch: Batch): Int32Array {
  const { probabilities } = batch;
  const outcomes = new Int32Array(batch.truth.length);
  if (outcomes.length === 0) return outcomes;
  const tallies = talliesFor(counts, {
    unseen: !!batch.unseen,
    start: !!batch.start,
    confidence: !!(batch.confidence ?? probabilities),
    probabilities: !!probabilities,
  });
  addBlocks(counts, tallies, batch, probabilities?.length ?? 0, (rows, from) => {
    if (counts.task === 'regression') {
      loadQuantities(rows, batch, from, counts.centre ?? 0);
      return addToSample(tallies.sample, rows);
    }
    loadClasses(rows, batch, from, counts, tallies);
    outcomes.set(rows.outcome.subarray(0, rows.size), from);
  });
  return outcomes;
}

const cohort = new Int32Array(BLOCK_ROWS);

function addBlocks(
  counts: Counts,
  tallies: Tallies,
  truths: Truths,
  columnCount: number,
  load: (rows: Rows, from: number) => void,
): void {
  const { rows, capacity } = blockFor(columnCount);
  const { grouped, byUser, held } = tallies;
  for (let from = 0; from < truths.truth.length; from += capacity) {
    const to = Math.min(from + capacity, truths.truth.length);
    rows.size = to - from;
    load(rows, from);
    if (truths.unseen) cohort.set(truths.unseen.subarray(from, to));
    else cohort.fill(0);
    const groups = [cohort, ...(truths.groups ?? []).map((codes) => codes.subarray(from, to))];
    const user = truths.user?.subarray(from, to);
    if (user) checkCodes(user, rows.size, 0, counts.users?.length ?? 0, from);
    findPools(rows, tallies, user, truths.start?.subarray(from, to), from);
    groups.forEach((group, index) => {
      checkCodes(group, rows.size, MISSING, grouped[index].shape.groupCount, from);
      addToGroups(grouped[index], rows, group);
    });
    if (byUser && user) {
      addToGroups(byUser, rows, user);
      for (let i = 0; i < rows.size; i++) byUser.cohorts[user[i]] |= 1 << cohort[i];
    }
    held?.push({ rows: copyRows(rows, counts), groups: groups.map((group) => group.slice(0, rows.size)) });
  }
}

function findPools(
  { size, pool }: Rows,
  { unit, poolOfUser }: Tallies,
  user: Int32Array | undefined,
  start: Float64Array | undefined,
  from: number,
): void {
  if (unit === 'user' && user) for (let i = 0; i < size; i++) pool[i] = poolOfUser[user[i]];
  else if (unit === 'day' && start) {
    for (let i = 0; i < size; i++) {
      if (Number.isNaN(start[i])) throw invalidBatch('A start is not a time.', from + i);
      pool[i] = Math.floor(start[i] / DAY) & (MAX_POOLS - 1);
    }
  } else pool.fill(0);
}
