const BLOCK_ROWS = 8192;

/**
 * Calls `step` for each block of rows. This is faster than one long loop: V8 optimizes a closure that is called
 * often, and treats the arrays and numbers that it captures as constants.
 */
export function inBlocks(rowCount: number, step: (from: number, to: number) => void): void {
  for (let from = 0; from < rowCount; from += BLOCK_ROWS) step(from, Math.min(rowCount, from + BLOCK_ROWS));
}
