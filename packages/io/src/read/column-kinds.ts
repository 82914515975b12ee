import { isFloatType, isIntegerType, isNestedType } from '../engine/sql';
import { findNumberTypes } from '../write/number-types';
import type { FileTable } from './file-table';

/** The kind of a column, from its type alone. Every column of delimited text is `other`. */
export function columnKind(table: FileTable, name: string): 'number' | 'time' | 'compound' | 'other' {
  const { type } = table.column(name);
  if (isNestedType(type) || type === 'BLOB') return 'compound';
  if (isIntegerType(type) || isFloatType(type)) return 'number';
  return /^(DATE|TIME)/.test(type) ? 'time' : 'other';
}

/** Whether each cell is a number or empty, by the column's type or, in delimited text, by reading it. */
export async function holdsOnlyNumbers(table: FileTable, name: string): Promise<boolean> {
  // Such a column could not be read as numbers through its text, and a stray word in it is refused later.
  if (table.column(name).marks) return true;
  return columnKind(table, name) === 'number' || (await findNumberTypes(table, [name])).has(name);
}
