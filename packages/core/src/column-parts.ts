// A user or a time may lie in several columns. It then goes by their names joined with commas.

import { findColumn, requireColumn } from './column-names';
import type { Message } from './message';

/** The table's columns that `name` stands for. A column that has the whole name wins. */
export function columnParts(columns: readonly string[], name: string): string[] {
  return columns.includes(name) ? [name] : name.split(',');
}

const listedNames = (name: string) => name.split(',').map((part) => part.trim());

/** Like `findColumn`, for a name that may list several columns. */
export function findColumnParts(columns: readonly string[], name: string): string | undefined {
  const whole = findColumn(columns, name);
  if (whole !== undefined) return whole;
  const parts = listedNames(name).map((part) => findColumn(columns, part));
  return parts.includes(undefined) ? undefined : parts.join();
}

/** Like `requireColumn`, for an option that may list several columns. */
export function requireColumnParts(
  columns: readonly string[],
  given: string | readonly string[],
  optionName: string,
  otherwise?: Message,
): string {
  const name = String(given);
  return (
    findColumn(columns, name) ??
    listedNames(name)
      .map((part) => requireColumn(columns, part, optionName, otherwise))
      .join()
  );
}

/** One name from several cells, or null if any is missing. Escaping keeps `a/b` and `c` apart from `a` and `b/c`. */
export function joinCells(cells: readonly (string | null)[]): string | null {
  if (cells.length === 1) return cells[0];
  if (cells.includes(null)) return null;
  return cells.map((cell) => cell?.replace(/[\\/]/g, '\\$&')).join('/');
}
