import { InputError, quote, type Warning } from '@chronosplit/core';
import { literal } from '../engine/sql';
import type { FileTable } from './file-table';
import { fileOfRow, firstRows } from './relation';

const TOTAL = literal('(?i)\\s*((grand )?totals?|sum|summe|gesamt):?\\s*');

/** The `row_id` of each file's last row, if its first filled cell is a word such as "Total". */
export async function findTotalRows({ engine, relation, columns }: FileTable): Promise<number[]> {
  const lastRows = firstRows(relation.rowsPerFile).map(
    (first, file) => first + relation.rowsPerFile[file] - 1,
  );
  const firstCell = `coalesce(${columns.slice(0, 3).map((_, index) => `c${index}::VARCHAR`)})`;
  const found = await engine.rows<{ row_id: number }>(`
    SELECT row_id FROM ${relation.around(lastRows[0], lastRows[lastRows.length - 1])}
    WHERE row_id IN (${lastRows}) AND regexp_full_match(${firstCell}, ${TOTAL}) ORDER BY row_id`);
  return found.map(({ row_id }) => row_id);
}

export function totalRowWarning({ files, relation }: FileTable, rowId: number): Warning {
  const file = files[fileOfRow(firstRows(relation.rowsPerFile), rowId)].name;
  const message = `The last row of ${quote(file)} looks like a row of totals, and counts as data. If it is one, delete it.`;
  return { code: 'total_row', message, details: { file } };
}

export function blameTotalRow({ code, problem, fix, place }: InputError): InputError {
  return new InputError(
    code,
    `${problem} It looks like a row of totals.`,
    `If it is one, delete it. ${fix}`,
    place,
  );
}
