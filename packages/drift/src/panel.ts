// Checks compare each user with themselves, so a fold's windows are grouped into cells: one for each user.
import { EXCLUDED, gather, groupRows, rowsMarked, rowsWhere, TRAIN } from '@chronosplit/core/internal';
import { markCodes } from '@chronosplit/metrics/internal';
import type { Fold, FoldPlan } from './folds';
import { sharedCopier } from './shared-copies';
import type { Timeline } from './timeline';

/** With one user or none, the units are this many equal parts of a fold: the days, if it is a week. */
const PARTS = 7;

/** Some windows of one fold. */
export interface Grouped {
  rows: Int32Array;
  /** For each of `rows`, an index into `units`. */
  cell: Int32Array;
  units: Int32Array;
  /** How many of `rows` each unit has. */
  sizes: Int32Array;
  /** The positions in `rows`, cell after cell, and where each cell's begin. */
  byCell: Int32Array;
  offsets: Int32Array;
}

/** What checks of features need to know of the folds, as plain data for any thread. */
export interface Panel {
  folds: (Grouped & Pick<Fold, 'start' | 'end' | 'partial'>)[];
  /** By `row_id`. */
  start: Float64Array;
  hasUsers: boolean;
  unitCount: number;
  /** Folds this many apart share no window. */
  stride: number;
  /** The index of the fold that PSI compares with. */
  reference: number | null;
}

export function makePanel(plan: FoldPlan, comparable: Uint8Array | undefined): Omit<Panel, 'reference'> {
  const { timeline, schedule, folds } = plan;
  const share = sharedCopier(
    folds.reduce((sum, { windows }) => sum + (comparable ? 3 : 2) * windows.length, 0),
  );
  return {
    folds: folds.map((fold) => {
      const { start, end, partial, windows } = fold;
      const rows = comparable ? share(gather(windows, rowsMarked(windows, comparable))) : windows;
      const { cell, byCell, ...rest } = groupWindows(timeline, fold, rows);
      return { start, end, partial, ...rest, cell: share(cell), byCell: share(byCell) };
    }),
    start: timeline.start,
    hasUsers: hasUsers(timeline),
    unitCount: unitCount(timeline),
    stride: Math.max(...folds.map(({ start, index }) => index + 1 - schedule.ended(start))),
  };
}

const hasUsers = ({ user }: Timeline) => user.values.length > 1;
const unitCount = (timeline: Timeline) => (hasUsers(timeline) ? timeline.user.values.length : PARTS);

/** Which of some equal parts of a fold a time is in. */
export const partOf = ({ start, end }: Pick<Fold, 'start' | 'end'>, time: number, parts: number) =>
  Math.floor((time - start) / ((end - start) / parts));

export function groupWindows(timeline: Timeline, fold: Fold, rows: Int32Array): Grouped {
  const unit = hasUsers(timeline) ? gather(timeline.user.codes, rows) : partsOf(fold, timeline.start, rows);
  const { cell, units } = groupByUnit(unit, unitCount(timeline));
  const { rows: byCell, offsets } = groupRows(cell, units.length);
  const sizes = offsets.slice(1);
  for (let at = 0; at < sizes.length; at++) sizes[at] -= offsets[at];
  return { rows, cell, units, sizes, byCell, offsets };
}

function partsOf(fold: Fold, start: Float64Array, rows: Int32Array): Int32Array {
  const parts = new Int32Array(rows.length);
  for (let i = 0; i < rows.length; i++) parts[i] = partOf(fold, start[rows[i]], PARTS);
  return parts;
}

/** Numbers only the codes that occur, in their order, so that a fold's counts are no larger than the fold. */
export function groupByUnit(codes: Int32Array, codeCount: number): Pick<Grouped, 'cell' | 'units'> {
  const units = new Int32Array(rowsWhere(markCodes(codes, codeCount), 1).buffer);
  const cellOf = new Int32Array(codeCount);
  for (let cell = 0; cell < units.length; cell++) cellOf[units[cell]] = cell;
  return { cell: gather(cellOf, codes), units };
}

/**
 * For a frozen model, 1 for the windows that take part in checks and PSI. A user's training period is left out: only
 * its ineligible windows remain, and they are not representative.
 */
export function markComparable({ frozen, eligible, user, start }: Timeline): Uint8Array | undefined {
  if (!frozen) return undefined;
  const { split } = frozen;
  const users = user.codes;
  const trainedUntil = new Float64Array(user.values.length).fill(Number.NEGATIVE_INFINITY);
  for (let row = 0; row < split.length; row++)
    if (split[row] === TRAIN && start[row] > trainedUntil[users[row]]) trainedUntil[users[row]] = start[row];
  const comparable = new Uint8Array(split.length).fill(1);
  for (let row = 0; row < split.length; row++)
    if (split[row] === EXCLUDED && !eligible[row] && start[row] <= trainedUntil[users[row]])
      comparable[row] = 0;
  return comparable;
}
