import { Engine, FileTable, findInputFiles } from '@chronosplit/io';

/** Opens files as one table for `work`. */
export function withTable(paths, work, options = {}) {
  return Engine.use(async (engine) =>
    work(await FileTable.open(engine, await findInputFiles([paths].flat()), options)),
  );
}

/** The header, then each row's cells as text. */
export function readCells(paths, options = {}) {
  const read = async (table) => {
    const rows = [...Array(table.rowCount).keys()];
    const columns = await table.readRows(table.columnNames, rows);
    return [table.columnNames, ...rows.map((row) => columns.map((cells) => cells[row]))];
  };
  return withTable(paths, read, options);
}
