import { formatCount, InputError } from './errors';

/** Rows are numbered and counted with 32-bit integers. */
const MAX_ROWS = 2_000_000_000;

export function checkRowCount(count: number, file?: string): void {
  if (count <= MAX_ROWS) return;
  const problem = `There are ${formatCount(count)} rows; the limit is ${formatCount(MAX_ROWS)}.`;
  throw new InputError('too_many_rows', problem, 'Give fewer users or a shorter period.', { file });
}
