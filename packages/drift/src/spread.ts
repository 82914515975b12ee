const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/**
 * The `i`th of `size` positions that are spread over `length`. A fixed step could keep time with the order of users
 * or classes, so each is moved within its step by a multiple of the golden ratio.
 */
export const spread = (i: number, size: number, length: number) =>
  Math.floor(((i + ((i * GOLDEN_RATIO) % 1)) * length) / size);
