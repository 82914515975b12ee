import {
  EXCLUDED,
  findColumn,
  MISSING,
  messageFields,
  msg,
  option,
  plural,
  type Warning,
} from '@chronosplit/core/internal';
import type { FoldPlan, Timeline } from '@chronosplit/drift/internal';
import type { FileTable } from '@chronosplit/io/internal';

/**
 * Which of the snapshot's excluded windows a file of predictions should cover: the labelled ones, the unlabelled
 * ones, both or, like the output of `predict`, neither. One row of a kind counts, so a file that has lost some is
 * still refused.
 */
export async function findCoverage(
  table: FileTable,
  { frozen, truth, valid }: Timeline,
  rowIdColumn = 'row_id',
): Promise<{ labelled: boolean; unlabelled: boolean }> {
  const column = findColumn(table.columnNames, rowIdColumn);
  const isWhole = column === undefined || table.rowCount >= truth.codes.length;
  const covers = { labelled: isWhole, unlabelled: isWhole };
  if (isWhole) return covers;
  const { ids } = await table.read({ ids: { as: 'number', column } });
  for (let i = 0; i < ids.length; i++) {
    if (frozen?.split[ids[i]] === EXCLUDED && valid?.[ids[i]])
      covers[truth.codes[ids[i]] === MISSING ? 'unlabelled' : 'labelled'] = true;
  }
  return covers;
}

export function skippedWarnings({ timeline, counts: { unscored: count } }: FoldPlan): Warning[] {
  const message = msg`The predictions lack ${plural(count, 'window')} of the snapshot's excluded file, so only their features are checked. To score those too, predict that file as well, or give ${option('model', 'COMMAND')} with ${option('frozen', true)}.`;
  return timeline.frozen && count
    ? [{ code: 'excluded_not_scored', ...messageFields(message), details: { count } }]
    : [];
}
