import { setFlagsFromString } from 'node:v8';

/**
 * For a process of our own. V8 counts each view of DuckDB's memory against a heap that is small, and so would
 * collect in full dozens of times a second. This lets the heap grow by the most that V8 itself ever chooses.
 */
export function relaxCollector(): void {
  setFlagsFromString('--heap-growing-percent=300');
}
