import {
  EXCLUDED,
  InputError,
  messageFields,
  messageOf,
  msg,
  option,
  TEST,
  VALIDATION,
} from '@chronosplit/core/internal';
import type { CheckedLineage } from '@chronosplit/snapshot/internal';
import { checkSnapshotLineage, type SnapshotLineageJob } from '../record/lineage';

const LEAKS = ['trained_rows', 'user_not_unseen'];

/**
 * Checks the test rows, which are scored, and the validation rows, which fit and choose the calibrators.
 * A user's own calibrator is meant to be fitted on training rows. In the `split` that is given back, dropped rows are excluded.
 */
export async function checkCalibrationLineage(
  job: Omit<SnapshotLineageJob, 'isScored'>,
  split: Uint8Array,
): Promise<Omit<CheckedLineage, 'isDropped'> & { split: Uint8Array }> {
  const check = (partition: number) =>
    checkSnapshotLineage({ ...job, isScored: split.map((place) => +(place === partition)) });
  const { isDropped, warnings, ...test } = await check(TEST);
  if (!test.result.lineageOf) return { ...test, warnings, split };

  const validation = await check(VALIDATION).catch((error) => {
    if (!(error instanceof InputError) || !LEAKS.includes(error.code)) throw error;
    throw new InputError(
      error.code,
      msg`Calibrators are fitted on the validation set. ${error.data.problem}`,
      msg`Calibrate a model before it is refitted on validation. If other validation rows are left, ${option('dropTrained')} fits on those.`,
    );
  });
  const dropped = validation.warnings
    .filter(({ code }) => code === 'trained_rows_dropped')
    .map((warning) => ({ ...warning, ...messageFields(msg`In the validation set: ${messageOf(warning)}`) }));
  return {
    ...test,
    warnings: [...warnings, ...dropped],
    split: split.map((place, row) => (isDropped?.[row] || validation.isDropped?.[row] ? EXCLUDED : place)),
  };
}
