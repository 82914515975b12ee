import { gather, rowsMarked } from '@chronosplit/core';
import { type Counts, cellCount, outcomeCount } from './counts';
import { addCount, createTally, type Tally, tallyEntries } from './tally';

/** The confusion cells that occur, in order of unit: a user, a day or a second model's outcome. */
export type Cells = Record<'unit' | 'cohort' | 'truth' | 'outcome' | 'count', Int32Array>;

export const SLICES = ['overall', 'seen', 'unseen'] as const;
export type SliceName = (typeof SLICES)[number];
export type BySlice<Value> = Record<SliceName, Value | null>;

export const COHORTS_OF: Record<SliceName, number[]> = { overall: [0, 1], seen: [0], unseen: [1] };

export function readCells(tally: Tally, classCount: number): Cells {
  const { keys, counts } = tallyEntries(tally);
  const [unit, cohort, truth, outcome] = [0, 1, 2, 3].map(() => new Int32Array(keys.length));
  const cells = { unit, cohort, truth, outcome, count: new Int32Array(counts.buffer) };
  decodeKeys(keys, classCount, cells);
  return cells;
}

function decodeKeys(keys: Float64Array, classCount: number, { unit, cohort, truth, outcome }: Cells): void {
  const cellsPerUnit = cellCount(classCount);
  const outcomes = outcomeCount(classCount);
  for (let i = 0; i < keys.length; i++) {
    unit[i] = Math.floor(keys[i] / cellsPerUnit);
    const cell = (keys[i] - unit[i] * cellsPerUnit) | 0;
    const row = (cell / outcomes) | 0;
    outcome[i] = cell - row * outcomes;
    cohort[i] = +(row >= classCount);
    truth[i] = row - cohort[i] * classCount;
  }
}

/** The cells whose `key`, one of their columns, is a code that `isKept` marks. */
export function filterCells(cells: Cells, key: Int32Array, isKept: Uint8Array): Cells {
  const indices = rowsMarked(key, isKept);
  if (indices.length === key.length) return cells;
  const take = (column: Int32Array) => gather(column, indices);
  const { unit, cohort, truth, outcome, count } = cells;
  return {
    unit: take(unit),
    cohort: take(cohort),
    truth: take(truth),
    outcome: take(outcome),
    count: take(count),
  };
}

/** The same rows as one unit and cohort. */
export function collapseCells(cells: Cells, classCount: number): Cells {
  const tally = createTally(cellCount(classCount));
  addCollapsed(tally, cells, outcomeCount(classCount));
  return readCells(tally, classCount);
}

function addCollapsed(tally: Tally, { truth, outcome, count }: Cells, outcomes: number): void {
  for (let i = 0; i < count.length; i++) addCount(tally, truth[i] * outcomes + outcome[i], count[i]);
}

export function distinctUnits({ unit }: Cells): number[] {
  const units: number[] = [];
  for (let i = 0; i < unit.length; i++) if (i === 0 || unit[i] !== unit[i - 1]) units.push(unit[i]);
  return units;
}

/** One slice of some counts. Its cells by day and by a second model are decoded only when wanted. */
export interface SliceCells {
  name: SliceName;
  counts: Counts;
  byUser: Cells;
  read(tally: 'byDay' | 'byOther'): Cells;
}

export function sliceCells(
  counts: Counts,
  all = readCells(counts.byUser, counts.classes.length),
): BySlice<SliceCells> {
  const slice = (name: SliceName): SliceCells | null => {
    if (name !== 'overall' && !counts.given?.unseen) return null;
    const isKept = Uint8Array.of(0, 1).map((cohort) => +COHORTS_OF[name].includes(cohort));
    const select = (cells: Cells) => (name === 'overall' ? cells : filterCells(cells, cells.cohort, isKept));
    const byUser = select(all);
    if (byUser.count.length === 0) return null;
    return { name, counts, byUser, read: (tally) => select(readCells(counts[tally], counts.classes.length)) };
  };
  return { overall: slice('overall'), seen: slice('seen'), unseen: slice('unseen') };
}

export function mapSlices<From, To>(slices: BySlice<From>, map: (slice: From) => To): BySlice<To> {
  const { overall, seen, unseen } = slices;
  const mapOne = (slice: From | null) => (slice === null ? null : map(slice));
  return { overall: mapOne(overall), seen: mapOne(seen), unseen: mapOne(unseen) };
}
