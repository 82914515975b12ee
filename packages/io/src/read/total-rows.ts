import { InputError, msg, option, parseDecimal, quote, type Warning } from '@chronosplit/core/internal';
import { literal } from '../engine/sql';
import { readCells } from './cells';
import type { FileTable } from './file-table';
import { fileOfRow, firstRows } from './relation';

const TOTAL = literal(
  '(?i)\\s*((grand |sub)?totals?( général| general)?|totale|totaal|sum|summe|gesamt(summe|ergebnis)?|all|итого|合計|合计|总计):?\\s*',
);
/** A row of totals is named in one of its first cells. */
export const NAMING_CELLS = 3;

/** The `row_id` of each file's last row, if one of its first cells is a word such as "Total". */
export async function findTotalRows({
  engine,
  relation,
  columns,
}: Pick<FileTable, 'engine' | 'relation' | 'columns'>): Promise<number[]> {
  const { rowsPerFile } = relation;
  const lastRows = firstRows(rowsPerFile).flatMap((first, file) =>
    rowsPerFile[file] ? first + rowsPerFile[file] - 1 : [],
  );
  const isNamed = columns
    .slice(0, NAMING_CELLS)
    .map((_, index) => `regexp_full_match(c${index}::VARCHAR, ${TOTAL})`);
  const found = await engine.rows<{ row_id: number }>(`
    SELECT row_id FROM ${relation.around(lastRows[0], lastRows[lastRows.length - 1])}
    WHERE row_id IN (${lastRows}) AND (${isNamed.join(' OR ')}) ORDER BY row_id`);
  return found.map(({ row_id }) => row_id);
}

/** Whether one of a row's numbers equals, to its printed precision, the sum of two or more above it in its file. */
export async function holdsSums(table: FileTable, rowId: number): Promise<boolean> {
  const starts = firstRows(table.relation.rowsPerFile);
  const columns = table.columnNames.map((name) => table.column(name));
  const cells = (await readCells(table, columns, [rowId])).map(([cell]) => cell ?? '');
  const figures = columns.flatMap(({ sql }, index) =>
    /^-?\d[\d.,]*$/.test(cells[index]) ? { sql, text: cells[index] } : [],
  );
  if (figures.length === 0) return false;
  // Tries each decimal mark: the column's is settled later, because this row could bias that choice.
  const sums = figures.map(({ sql }) =>
    SPELLINGS.map(({ inSql }) => {
      const number = `try_cast(${inSql(`${sql}::VARCHAR`)} AS DOUBLE)`;
      return `{sum: sum(if(isfinite(${number}), ${number}, NULL)), count: count(nullif(${number}, 0))}`;
    }),
  );
  const above = table.relation.around(starts[fileOfRow(starts, rowId)], rowId - 1);
  const [{ found }] = await table.engine.rows<{ found: ColumnSum[][] }>(
    `SELECT [${sums.map((ofColumn) => `[${ofColumn}]`)}] AS found FROM ${above}`,
  );
  return figures.some(({ text }, index) =>
    SPELLINGS.some(({ plain }, spelling) => isWrittenSum(found[index][spelling], plain(text))),
  );
}

interface ColumnSum {
  sum: number | null;
  /** Of the numbers other than 0. */
  count: number;
}

/** Numbers with commas between thousands, and with a decimal comma. */
const SPELLINGS = [
  {
    plain: (text: string) => text.replaceAll(',', ''),
    inSql: (cell: string) => `replace(${cell}, ',', '')`,
  },
  {
    plain: (text: string) => text.replaceAll('.', '').replace(',', '.'),
    inSql: (cell: string) => `replace(replace(${cell}, '.', ''), ',', '.')`,
  },
];

function isWrittenSum({ sum, count }: ColumnSum, text: string): boolean {
  if (sum === null || count < 2) return false;
  const decimals = text.split('.')[1]?.length ?? 0;
  // A spreadsheet adds the numbers first and rounds them as it saves, and those errors add up.
  const rounding = decimals ? Math.sqrt(count) * 10 ** -decimals : 0.5;
  return Math.abs(sum - parseDecimal(text)) <= rounding + 1e-9 * Math.abs(sum);
}

export function totalRowError(rowId: number, canDrop: boolean): InputError {
  return new InputError(
    'total_row',
    'This last row is named like a total and holds the sum of a column, so it is no sample.',
    msg`Delete it${canDrop ? msg`, or give ${option('dropInvalid', true)} to leave it out and count it` : ''}.`,
    { rowId },
  );
}

export function totalRowWarning({ files, relation }: FileTable, rowId: number): Warning {
  const file = files[fileOfRow(firstRows(relation.rowsPerFile), rowId)].name;
  const message = `The last row of ${quote(file)} looks like a row of totals, and counts as data. If it is one, delete it.`;
  return { code: 'total_row', message, details: { file } };
}

export function blameTotalRow({ data: { code, problem, fix, place } }: InputError): InputError {
  return new InputError(
    code,
    msg`${problem} It looks like a row of totals.`,
    msg`If it is one, delete it. ${fix}`,
    place,
  );
}
