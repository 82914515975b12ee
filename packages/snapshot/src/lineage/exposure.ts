// Bit flags for how a scored row relates to a model's training data. The flags of several sources are joined by `|`.

/** Neither the row nor its user. */
export const NEW_USER = 0;
export const SEEN_USER = 1;
/** The row trained, or lies in the time over which its user trained. */
export const TRAINED = 2;
/** The row is earlier than all of its user's training. */
export const EARLIER = 4;
/** Whether the user was seen cannot be told. */
export const USER_UNKNOWN = 8;
/** Whether the row trained cannot be told. */
export const ROW_UNKNOWN = 16;
/** This source has no evidence about the row, so any other source decides. */
export const NO_EVIDENCE = 32;

/** Some consecutive rows of a table, each column as long as `isScored`. */
export interface LineageRows {
  /** 1 for the rows to check. */
  isScored: Uint8Array;
  /** Codes into the scope's `users`. */
  user?: Int32Array;
  /** Microseconds; NaN if unreadable. */
  start?: Float64Array;
  /** 1 where the result would call the user unseen, and 0 where seen. */
  unseen?: Uint8Array;
  /** Codes into `SPLITS`, for the rows of a snapshot. */
  split?: Uint8Array;
}

/** What holds for all the rows. */
export interface LineageScope {
  users?: readonly string[];
  /** Where the users and times come from, as in `Training`. Absent if the rows have none. */
  userFrom?: string;
  timeFrom?: string;
  /** In which times without a zone were read. */
  timezone: string;
  /** For the rows of a snapshot. */
  snapshot?: { assignmentDigest: string };
  /** For the rows of a file, which may have renamed its user and time: all of its columns. */
  columnNames?: readonly string[];
}
