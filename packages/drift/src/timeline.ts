import type { Spans, TextColumn } from '@chronosplit/core/internal';

/** The windows that folds are cut from, indexed by `row_id`. */
export interface Timeline extends Spans {
  user: TextColumn;
  /** `MISSING` for a window with no truth. The values are in class order; a regression has none, and the code 0. */
  truth: TextColumn;
  /** For regression. NaN for a window with no truth. */
  target?: Float64Array;
  /** 1 if the window may train; see `isEligible`. */
  eligible: Uint8Array;
  /** 1 if the window belongs in a fold, labelled or not; see `isValid`. Default: the labelled ones. */
  valid?: Uint8Array;
  /** Whether the model also predicts the windows that have no truth. */
  scoresUnlabelled?: boolean;
  heldOutUsers: readonly string[];
  /** For a frozen model, the split that it was trained on: codes into `SPLITS`, and 1 for unseen users' rows. */
  frozen?: {
    split: Uint8Array;
    unseen: Uint8Array;
    /** The model predicts no labelled window that the split excluded. */
    skipsExcluded?: boolean;
  };
  /** Set for the log of a deployed model, where nothing trains. */
  log?: { unseen?: Uint8Array };
}

/** These reasons come from the three-way split's cuts, which folds do not have. */
const STILL_ELIGIBLE = new Set<string | null>([null, 'purged', 'before_test_period']);

/** Both take the `reason` that a split gave a window. */
export const isEligible = (reason: string | null) => STILL_ELIGIBLE.has(reason);
export const isValid = (reason: string | null) => reason !== 'out_of_range' && reason !== 'invalid';

export const validWindows = ({ valid, truth }: Timeline): Uint8Array =>
  valid ?? Uint8Array.from(truth.codes, (code) => +(code >= 0));
