import { InputError } from '@chronosplit/core';
import {
  byRows,
  chooseResampling,
  FEWEST_USERS,
  type Intervals,
  resampleOne,
  toIntervals,
} from './bootstrap/intervals';
import { resampleRows, resampleUnits } from './bootstrap/resample';
import { sliceCalibration } from './calibration';
import {
  type BySlice,
  type Cells,
  distinctUnits,
  filterCells,
  mapSlices,
  type SliceCells,
  type SliceName,
  sliceCells,
} from './counts/cells';
import { type Counts, checkSameLayout } from './counts/counts';
import { trimDigits } from './counts/sums';
import { mapScores, type Scores, scoreCells } from './scores';

/** The first model's metrics less the second's. */
export interface Difference extends Scores {
  calibration: Record<'ece' | 'brier' | 'logLoss', number | null>;
  intervals: Intervals;
}

/**
 * Compares two models on the same rows, with paired intervals. The batches of `counts` must have had
 * the outcomes of `other` as `against`, unless every slice has enough users or days to resample.
 */
export function compareModels(counts: Counts, other: Counts): BySlice<Difference> {
  checkSameLayout(counts, other);
  const otherSlices = sliceCells(other);
  return mapSlices(sliceCells(counts), (slice) => {
    const otherSlice = otherSlices[slice.name];
    if (!otherSlice) throw unpaired();
    const [ours, theirs] = [slice, otherSlice].map(({ name, counts, byUser }) => {
      const scores = scoreCells(byUser, counts.classes.length);
      return { ...scores, ...sliceCalibration(counts, name, scores.count) };
    });
    if (ours.count !== theirs.count) throw unpaired();
    const subtract = (a: number | null, b: number | null) =>
      a === null || b === null ? null : trimDigits(a - b);
    return {
      ...mapScores((name) => ours[name] - theirs[name]),
      calibration: {
        ece: subtract(ours.ece, theirs.ece),
        brier: subtract(ours.brier, theirs.brier),
        logLoss: subtract(ours.logLoss, theirs.logLoss),
      },
      intervals: pairedIntervals(slice, otherSlice),
    };
  });
}

function pairedIntervals(slice: SliceCells, other: SliceCells): Intervals {
  const classCount = slice.counts.classes.length;
  const resampling = chooseResampling(slice);
  let scores: Scores[][];
  if (resampling.unit === 'row') {
    if (!slice.counts.given?.against) throw unpaired();
    const joint = slice.read('byOther');
    scores = resampleRows([joint, { ...joint, outcome: joint.unit }], classCount, 'models');
  } else {
    const models = [resampling.cells, chooseResampling(other).cells];
    if (distinctUnits(models[0]).join() !== distinctUnits(models[1]).join()) throw unpaired();
    scores = resampleUnits(models, classCount, 'models');
  }
  return toIntervals(resampling, scores[0], scores[1]);
}

function unpaired(): InputError {
  return new InputError(
    'unpaired_counts',
    'The two models were not counted together on the same rows.',
    'Add each batch of the second model first, and pass what addBatch returns as `against` for the first.',
  );
}

/** How scores moved between two periods, over the users present in both. */
export interface Change {
  /** 1 when there are no users. */
  sharedUsers: number;
  current: Scores & { count: number };
  reference: Scores & { count: number };
  /** Current less reference. */
  difference: Scores;
  intervals: Intervals;
}

/**
 * Null when no user is in both periods. Five shared users or more are resampled in pairs. With fewer,
 * each period is resampled apart: by day if it has days and only shared users, else by row.
 */
export function comparePeriods(
  current: Counts,
  reference: Counts,
  name: SliceName = 'overall',
): Change | null {
  checkSameLayout(current, reference);
  const classCount = current.classes.length;
  const [now, before] = [current, reference].map((counts) => sliceCells(counts)[name]);
  if (!now || !before) return null;
  const shared = [keepUsersOf(before.byUser, now.byUser), keepUsersOf(now.byUser, before.byUser)];
  const sharedUsers = distinctUnits(shared[0]).length;
  if (sharedUsers === 0) return null;

  let intervals: Intervals;
  if (sharedUsers >= FEWEST_USERS) {
    const [scores, baseline] = resampleUnits(shared, classCount, 'periods');
    intervals = toIntervals({ unit: 'user', units: sharedUsers, cells: shared[0] }, scores, baseline);
  } else {
    const [first, second] = [now, before].map((slice, i) =>
      shared[i].count.length === slice.byUser.count.length
        ? chooseResampling(slice)
        : byRows(shared[i], classCount),
    );
    const [scores, baseline] = [
      resampleOne(first, classCount, 'current'),
      resampleOne(second, classCount, 'reference'),
    ];
    intervals = toIntervals(first, scores, baseline);
  }
  const [ours, theirs] = shared.map((cells) => scoreCells(cells, classCount));
  const difference = mapScores((score) => ours[score] - theirs[score]);
  return { sharedUsers, current: ours, reference: theirs, difference, intervals };
}

function keepUsersOf(wanted: Cells, cells: Cells): Cells {
  const isWanted = new Uint8Array(1 + Math.max(wanted.unit.at(-1) ?? 0, cells.unit.at(-1) ?? 0));
  for (const user of distinctUnits(wanted)) isWanted[user] = 1;
  return filterCells(cells, cells.unit, isWanted);
}
