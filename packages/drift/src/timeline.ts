import type { Spans, TextColumn } from '@chronosplit/core';

/** The windows that folds are cut from, indexed by `row_id`. */
export interface Timeline extends Spans {
  user: TextColumn;
  /** `MISSING` for a window with no truth. The values are in class order. */
  truth: TextColumn;
  /** 1 if the window may train; see `eligibleRows`. */
  eligible: Uint8Array;
  heldOutUsers: readonly string[];
  /** For a frozen model, the split that it was trained on: codes into `SPLITS`, and 1 for unseen users' rows. */
  frozen?: {
    split: Uint8Array;
    unseen: Uint8Array;
    /** Evaluates only validation and test windows. */
    skipsExcluded?: boolean;
  };
}

/** These reasons come from the three-way split's cuts, which folds do not have. */
const STILL_ELIGIBLE = new Set<string | null>([null, 'purged', 'before_test_period']);

export const isEligible = (reason: string | null) => STILL_ELIGIBLE.has(reason);

/** From the `reason` column of a split's assignments. */
export function eligibleRows(
  codes: Int32Array | Uint8Array,
  reasons: readonly (string | null)[],
): Uint8Array {
  // Shifted by one, so that a missing code has a place.
  const flagOf = Uint8Array.from([null, ...reasons], (reason) => +isEligible(reason));
  const eligible = new Uint8Array(codes.length);
  for (let row = 0; row < codes.length; row++) eligible[row] = flagOf[codes[row] + 1];
  return eligible;
}
