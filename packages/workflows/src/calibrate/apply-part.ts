import { type Calibrators, parseCalibrators, type Scores } from '@chronosplit/calibration/internal';
import { type ClassProbabilities, InputError, shareable, type TextColumn } from '@chronosplit/core/internal';
import { allFinished } from '@chronosplit/io/internal';
import type { Worker } from '../thread/worker';

/** Some rows to calibrate, as plain data for any thread. Their columns are in shared memory. */
export interface Part {
  user: TextColumn;
  scores: Scores;
  into: Float64Array[];
}

export function applyToPart(calibrators: unknown, { user, scores, into }: Part): void {
  parseCalibrators(calibrators).applyColumns(user, scores, into);
}

/** The same as `applyColumns`, with the second half of the rows on a worker. */
export async function applyInHalves(
  calibrators: Calibrators,
  user: TextColumn,
  scores: Scores,
  worker: Worker,
): Promise<ClassProbabilities> {
  const { classes } = calibrators;
  const rowCount = user.codes.length;
  const probabilities = classes.map(() => shareable(Float64Array, rowCount));
  const part = (from: number, to: number): Part => ({
    user: { ...user, codes: user.codes.slice(from, to) },
    scores: { ...scores, probabilities: scores.probabilities.map((column) => column.subarray(from, to)) },
    into: probabilities.map((column) => column.subarray(from, to)),
  });
  const half = rowCount >> 1;
  const file = calibrators.toJSON();
  // All other users get the global calibrator anyway, and they may be millions.
  const inUse = { ...file, users: file.users.filter(({ uses }) => uses === 'own') };
  const second = worker.run('applyToPart', inUse, part(half, rowCount)).catch((error) => {
    const rowId = error instanceof InputError ? error.place.rowId : undefined;
    throw rowId === undefined ? error : error.at({ rowId: half + rowId });
  });
  await allFinished([Promise.try(applyToPart, inUse, part(0, half)), second]);
  return { classes, probabilities };
}
