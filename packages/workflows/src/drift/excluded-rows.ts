import { EXCLUDED, findColumn, MISSING, plural, type Warning } from '@chronosplit/core';
import type { FoldPlan, Timeline } from '@chronosplit/drift';
import type { FileTable } from '@chronosplit/io';

/**
 * Whether a file of predictions is meant to cover the snapshot's excluded windows, as that of `predict`
 * is not. One of them is enough, so that a file which has lost some is still refused.
 */
export async function coversExcluded(
  table: FileTable,
  { frozen, truth }: Timeline,
  rowIdColumn = 'row_id',
): Promise<boolean> {
  const column = findColumn(table.columnNames, rowIdColumn);
  if (column === undefined || table.rowCount >= truth.codes.length) return true;
  const { ids } = await table.read({ ids: { as: 'number', column } });
  for (let i = 0; i < ids.length; i++) {
    if (frozen?.split[ids[i]] === EXCLUDED && truth.codes[ids[i]] !== MISSING) return true;
  }
  return false;
}

export function skippedWarnings({ timeline, schedule }: FoldPlan): Warning[] {
  const { frozen, truth, start } = timeline;
  if (!frozen?.skipsExcluded) return [];
  const { first, step, horizon } = schedule;
  let count = 0;
  for (let row = 0; row < start.length; row++) {
    if (frozen.split[row] !== EXCLUDED || truth.codes[row] === MISSING) continue;
    if (start[row] >= first && (start[row] - first) % step < horizon) count++;
  }
  const message = `The predictions hold none of the snapshot's excluded rows, so the folds leave out ${plural(count, 'labelled window')}. To score those too, predict that file as well, or give --model COMMAND --frozen.`;
  return count ? [{ code: 'excluded_not_scored', message, details: { count } }] : [];
}
