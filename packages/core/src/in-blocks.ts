const BLOCK_ROWS = 8192;

/**
 * Calls `step` for each run of rows. V8 compiles a closure that is called often with the arrays and numbers
 * that it captures built in, which one long loop, or a constant of the module, does not get.
 */
export function inBlocks(rowCount: number, step: (from: number, to: number) => void): void {
  for (let from = 0; from < rowCount; from += BLOCK_ROWS) step(from, Math.min(rowCount, from + BLOCK_ROWS));
}
