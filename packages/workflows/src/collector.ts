import { setFlagsFromString } from 'node:v8';

/**
 * Lets V8's heap grow fourfold between full collections. V8 counts each view of DuckDB's memory against the small
 * heap, and would otherwise collect dozens of times a second. It affects the whole process, so libraries must not
 * call it.
 */
export function relaxCollector(): void {
  setFlagsFromString('--heap-growing-percent=300');
}
