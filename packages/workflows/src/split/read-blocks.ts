import { FIRST_READING_VERSION, type Mapping, sampleRows } from '@chronosplit/core/internal';
import {
  type BlockMapping,
  type BlockOptions,
  type Blocks,
  blockRequests,
  mapBlockColumns,
  settleBlockUsers,
  toBlocks,
  unmappedColumns,
} from '@chronosplit/exclusion/internal';
import { type Engine, FileTable, type InputFile, type ReadOptions } from '@chronosplit/io/internal';
import { checkLabelType } from './read-task';

export interface BlockInput {
  table: FileTable;
  mapping: BlockMapping;
  /** Reads the blocks, for windows of these users. */
  read(users: readonly string[]): Promise<Blocks>;
}

export async function openBlocks(
  engine: Engine,
  files: readonly InputFile[],
  options: BlockOptions & ReadOptions,
  windows: Mapping,
  recorded?: BlockMapping | null,
): Promise<BlockInput> {
  // The layout is not shared: blocks are often a small CSV beside windows of another format.
  const { encoding, escape: escapeChar, naValues, readingVersion } = options;
  const { timezone, dropInvalid } = windows;
  const table = await FileTable.open(engine, files, {
    encoding,
    escape: escapeChar,
    naValues,
    readingVersion,
    dropInvalid,
  });
  const mapping =
    recorded ?? (await table.withErrorLocation(() => mapBlockColumns(table.columnNames, options, windows)));
  if (!recorded) await table.withErrorLocation(() => checkLabelType(table, mapping.label));
  const columns = await table.withErrorLocation(() => table.read(blockRequests(mapping, timezone)));
  const namesUsers = Boolean(columns.user?.values.length);
  const names = namesUsers ? [] : unmappedColumns(table.columnNames, mapping);
  const unmapped = { names, cells: await table.readRows(names, sampleRows(table.rowCount)) };
  const read = (users: readonly string[]) =>
    table.withErrorLocation(() => {
      const settled =
        readingVersion === FIRST_READING_VERSION ? columns : settleBlockUsers(columns, unmapped, users);
      const blocks = toBlocks(settled, mapping, dropInvalid);
      return { ...blocks, warnings: [...table.warnings, ...blocks.warnings] };
    });
  // A user column that is empty is recorded as none, so that the summary says that blocks apply to all.
  return { table, mapping: recorded || namesUsers ? mapping : { ...mapping, user: null }, read };
}
