const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/**
 * At most `most` positions spread over `length`. A fixed step could alias with the order of users or classes, so each
 * is offset within its step by a multiple of the golden ratio.
 */
export function spreadOver(length: number, most: number): Int32Array {
  const positions = new Int32Array(Math.min(length, most));
  for (let i = 0; i < positions.length; i++) {
    const turns = i * GOLDEN_RATIO;
    positions[i] = Math.floor(((i + turns - Math.floor(turns)) * length) / positions.length);
  }
  return positions;
}
