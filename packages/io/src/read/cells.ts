import { cellText } from '@chronosplit/core';
import type { FileTable } from './file-table';
import { asText, cellFromText, type SqlColumn } from './sql-column';

/** The cells of some rows as text, one array per column. `rows` must ascend. */
export async function readCells(
  table: FileTable,
  columns: readonly SqlColumn[],
  rows: readonly number[],
): Promise<(string | null)[][]> {
  const cells = columns.map((): (string | null)[] => []);
  if (columns.length === 0) return cells;
  for (const stretch of stretches(rows)) {
    const [first, last] = [stretch[0], stretch[stretch.length - 1]];
    const sql = `SELECT ${columns.map(asText)} FROM ${table.relation.around(first, last)} WHERE row_id IN (SELECT unnest([${stretch}])) ORDER BY row_id`;
    await table.reading(() =>
      table.engine.scan({ sql }, (chunks) => {
        chunks.forEach((chunk, index) => {
          for (const text of chunk.texts())
            cells[index].push(cellText(cellFromText(text, columns[index].type)));
        });
      }),
    );
  }
  return cells;
}

/** About one row group: a gap that is quicker to skip with a new query than to decode. */
const WORTH_SKIPPING = 100_000;

function stretches(rows: readonly number[]): number[][] {
  const found: number[][] = [];
  rows.forEach((row, index) => {
    if (index === 0 || row - rows[index - 1] > WORTH_SKIPPING) found.push([]);
    found[found.length - 1].push(row);
  });
  return found;
}
