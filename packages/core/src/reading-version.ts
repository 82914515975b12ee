/**
 * The version of the rules by which cells are read. A snapshot records it, and `verify` reads the inputs by
 * the recorded one, so that a better rule never changes a split that was made before it.
 */
export const READING_VERSION = 2;

/** Of snapshots that record none. docs/snapshots.md lists how it differs. */
export const FIRST_READING_VERSION = 1;
