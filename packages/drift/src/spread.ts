const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/**
 * The `i`th of `size` positions spread over `length`. A fixed step could alias with the order of users or classes, so
 * each is offset within its step by a multiple of the golden ratio.
 */
export function spread(i: number, size: number, length: number): number {
  const turns = i * GOLDEN_RATIO;
  return Math.floor(((i + turns - Math.floor(turns)) * length) / size);
}
