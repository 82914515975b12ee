import {
  checkCopy,
  Engine,
  FileTable,
  findInputFiles,
  formatToWrite,
  writePartitions,
} from '@chronosplit/io/internal';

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

/** Copies all the rows of some files to one partition, in the format that its name ends in. */
export function copyTable(paths, to, { readingVersion = undefined, ...options } = {}) {
  const copy = async (table) => {
    const columns = table.columnNames;
    const plan = {
      format: formatToWrite(to),
      columns,
      textColumns: [],
      rowIdColumn: 'row_id',
      readingVersion,
    };
    await checkCopy(table, plan);
    await writePartitions(table, plan, { partOf: new Uint8Array(table.rowCount), paths: [to] });
    return to;
  };
  return withTable(paths, copy, { ...options, readingVersion });
}
