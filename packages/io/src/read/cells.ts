import { cellText } from '@chronosplit/core/internal';
import type { FileTable } from './file-table';
import { asText, cellFromText, type SqlColumn } from './sql-column';

/** The cells of some rows as text, one array per column. `rows` must ascend. */
export async function readCells(
  table: FileTable,
  columns: readonly SqlColumn[],
  rows: readonly number[],
): Promise<(string | null)[][]> {
  const { engine, relation } = table;
  const cells = columns.map(() => new Array<string | null>(rows.length).fill(null));
  if (columns.length === 0 || rows.length === 0) return cells;
  const indexOf = new Map(rows.map((row, index) => [row, index]));
  const { lines } = relation;
  const parts =
    lines && columns.some(({ sql }) => lines.unloaded.has(sql))
      ? [await lines.parse(rows)]
      : nearRows(rows).map(
          (near) =>
            `${relation.around(near[0], near[near.length - 1])} WHERE row_id IN (SELECT unnest([${near}]))`,
        );
  for (const part of parts) {
    const sql = `SELECT row_id, [${columns.map(asText)}] AS texts FROM ${part}`;
    const found = await table.withReadErrors(() =>
      engine.rows<{ row_id: number; texts: (string | null)[] }>(sql),
    );
    for (const { row_id, texts } of found) {
      const index = indexOf.get(row_id) as number;
      texts.forEach((text, column) => {
        cells[column][index] = cellText(cellFromText(text, columns[column].type));
      });
    }
  }
  return cells;
}

/** About one row group: a gap that is quicker to skip with a new query than to decode. */
const WORTH_SKIPPING = 100_000;

function nearRows(rows: readonly number[]): number[][] {
  const found: number[][] = [];
  rows.forEach((row, index) => {
    if (index === 0 || row - rows[index - 1] > WORTH_SKIPPING) found.push([]);
    found[found.length - 1].push(row);
  });
  return found;
}
