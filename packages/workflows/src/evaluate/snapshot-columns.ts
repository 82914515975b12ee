import { gather, quote, rowsWhere, type Split } from '@chronosplit/core/internal';
import type { FileTable } from '@chronosplit/io/internal';
import type { GroupedRows } from '@chronosplit/metrics/internal';
import { openRows, type Snapshot } from '../snapshot-rows';
import { readGroups } from './read-groups';

/** The columns of a partition, by which its wanted rows can be sliced in order of `row_id`. */
interface SnapshotColumns {
  names: string[];
  readGroups(column: string): Promise<GroupedRows>;
}

/** `absent` is a column that the predictions lack. `isInPartition` is given if some of its rows are not wanted. */
export async function openSnapshotColumns(
  snapshot: Snapshot & { split: Split; options: { by?: string[] } },
  assignments: FileTable,
  absent: string,
  isWanted: Uint8Array,
  isInPartition?: Uint8Array,
): Promise<SnapshotColumns> {
  const need = `The predictions have no column ${quote(absent)}.`;
  const { table, idColumn } = await openRows(assignments.engine, snapshot, [snapshot.split], {
    need,
    columns: snapshot.options.by,
  });
  const { columnNames } = table;
  if (idColumn !== undefined) {
    // A partition has its rows in order of row_id.
    const kept = isInPartition && rowsWhere(gather(isWanted, rowsWhere(isInPartition, 1)), 1);
    return { names: columnNames, readGroups: (column) => readGroups(table, column, kept) };
  }
  const rows = rowsWhere(isWanted, 1);
  const { labelFrom, label } = snapshot.manifest.mapping;
  // As in a partition, the label that blocks gave a row takes the place of its own.
  const hasBlocks = labelFrom === 'blocks';
  return {
    names: hasBlocks ? [...columnNames.filter((name) => name !== label), 'label'] : columnNames,
    readGroups: (column) => readGroups(hasBlocks && column === 'label' ? assignments : table, column, rows),
  };
}
