// What people and spreadsheets put in CSV and workbooks: rows of totals, and numbers with commas.
import { FIRST_READING_VERSION, plural, type Warning } from '@chronosplit/core/internal';
import type { Source } from '../formats/source';
import type { FileTable } from './file-table';
import { findNumberMarks } from './number-marks';
import type { Relation } from './relation';
import { findTotalRows, holdsSums, totalRowError, totalRowWarning } from './total-rows';

interface SheetReview {
  /** The table's relation, with any rows of sums set aside. */
  relation: Relation;
  /** Rows that are named like totals but hold no sums. */
  totalRows: number[];
  warnings: Warning[];
}

export async function reviewSheets(
  table: FileTable,
  sources: readonly Source[],
  dropInvalid: boolean | undefined,
): Promise<SheetReview> {
  const sumRows: number[] = [];
  const totalRows: number[] = [];
  for (const rowId of await findTotalRows(table)) {
    const isSums = table.readingVersion !== FIRST_READING_VERSION && (await holdsSums(table, rowId));
    (isSums ? sumRows : totalRows).push(rowId);
  }
  let { relation } = table;
  if (sumRows.length) {
    if (!dropInvalid)
      await table.withErrorLocation(() => Promise.reject(totalRowError(sumRows[0], dropInvalid === false)));
    relation = { ...relation, ...(await relation.setAside?.(sumRows)) };
  }
  const texts = table.columnNames.map((name) => table.column(name)).filter(({ type }) => type === 'VARCHAR');
  const allowsCommas = sources.some(({ separator }) => separator !== ',');
  const rows = await rowsToSurvey(relation, table.rowCount, allowsCommas);
  const warnings = await findNumberMarks(table.engine, rows, texts, allowsCommas);
  if (totalRows.length) warnings.push(totalRowWarning(table, totalRows[0]));
  if (relation.invalidCount)
    warnings.push(setAsideWarning(relation.invalidCount - sumRows.length, sumRows.length));
  return { relation, totalRows, warnings };
}

const FIRST_ROWS = 2048;

/** Where no comma can be a decimal mark, the search for marks only feeds a warning, and the first rows will do. */
async function rowsToSurvey(
  { sql, lines }: Relation,
  rowCount: number,
  allowsCommas: boolean,
): Promise<string> {
  if (lines?.unloaded.size) return lines.parse([...Array(Math.min(rowCount, FIRST_ROWS)).keys()]);
  return allowsCommas ? sql : `(FROM ${sql} LIMIT ${FIRST_ROWS})`;
}

function setAsideWarning(ragged: number, totals: number): Warning {
  const kinds = [
    ragged && plural(ragged, 'ragged row'),
    totals && plural(totals, 'row of totals', 'rows of totals'),
  ];
  const message = `Set aside as invalid: ${kinds.filter(Boolean).join(' and ')}.`;
  return { code: 'rows_set_aside', message, details: { ragged, totals } };
}
