import {
  ELIGIBLE,
  endsOf,
  inBlocks,
  parseDuration,
  type Spans,
  TEST,
  type Windows,
} from '@chronosplit/core/internal';
import * as z from 'zod';
import { moveCutsToSessionStarts, startsAtRanks } from './cuts';
import type { SplitSettings } from './settings';

export const MAX_TUNING_FOLDS = 100;

export const tuningOptions = z.strictObject({
  count: z
    .int({ error: `expected a whole number of folds from 1 to ${MAX_TUNING_FOLDS}` })
    .min(1)
    .max(MAX_TUNING_FOLDS)
    .default(5),
});
export type TuningOptions = z.input<typeof tuningOptions>;

/** The rows of a split. `split` and `reason` are codes into `SPLITS` and `REASONS`. */
export interface SplitRows extends Spans, Pick<Windows, 'user' | 'sessions'> {
  split: Uint8Array;
  reason: Uint8Array;
}

/**
 * For each row: fold `k` trains on it if `trainFrom <= k < trainUntil`, and evaluates it if
 * `evaluateFrom <= k < evaluateUntil`. An empty range is two zeros.
 */
export type FoldRanges = Record<'trainFrom' | 'trainUntil' | 'evaluateFrom' | 'evaluateUntil', Uint32Array>;

/** Cuts train and validation into `count + 1` pieces. Fold `k` trains on pieces 0 to `k` and evaluates the next. */
export function cutTuningFolds(rows: SplitRows, settings: SplitSettings, count: number): FoldRanges {
  const { split, reason, start } = rows;
  const isGlobal = settings.strategy === 'global-time';
  // Under global cuts all users are cut as one.
  const user = isGlobal ? { codes: new Int32Array(split.length), values: [''] } : rows.user;
  const users = user.codes;
  const cannotTrain = split.map((place, row) => +(place >= TEST || reason[row] !== ELIGIBLE));
  const counts = new Int32Array(user.values.length);
  for (let row = 0; row < split.length; row++) if (!cannotTrain[row]) counts[users[row]]++;
  const cuts = startsAtRanks({ windows: { user, start }, reason: cannotTrain, counts }, (size) =>
    Array.from({ length: count }, (_, fold) => Math.floor(((fold + 1) * size) / (count + 1))),
  );
  if (settings.boundary === 'session' && rows.sessions) moveCutsToSessionStarts(cuts, rows.sessions);

  const [trainFrom, trainUntil, evaluateFrom, evaluateUntil] = [0, 1, 2, 3].map(
    () => new Uint32Array(split.length),
  );
  const gap = parseDuration(settings.gap);
  const { ends, length } = endsOf(rows);
  inBlocks(split.length, (from, to) => {
    for (let row = from; row < to; row++) {
      if (split[row] >= TEST) continue;
      const owner = users[row];
      let piece = 0;
      while (piece < count && cuts[piece][owner] <= start[row]) piece++;
      if (piece > 0) {
        evaluateFrom[row] = piece - 1;
        evaluateUntil[row] = piece;
      }
      if (cannotTrain[row]) continue;
      // A window that is purged at one cut trains from the first cut that it ends before.
      let fold = piece;
      while (fold < count && cuts[fold][owner] < ends[row] + length + gap) fold++;
      if (fold === count) continue;
      trainFrom[row] = fold;
      trainUntil[row] = count;
    }
  });
  return { trainFrom, trainUntil, evaluateFrom, evaluateUntil };
}
