import type { Spans, TextColumn } from '@chronosplit/core';

/** The windows that folds are cut from, indexed by `row_id`. */
export interface Timeline extends Spans {
  user: TextColumn;
  /** `MISSING` for a window with no truth. The values are in class order. */
  truth: TextColumn;
  /** 1 if the window may train; see `isEligible`. */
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

/** Takes the `reason` that a split gave a window. */
export const isEligible = (reason: string | null) => STILL_ELIGIBLE.has(reason);
