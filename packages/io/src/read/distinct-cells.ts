import { InputError } from '@chronosplit/core/internal';
import type { Engine } from '../engine/engine';
import { isFloatType, isIntegerType, textList } from '../engine/sql';
import { inPieces } from '../engine/vectors';
import { buildKeyTable, type KeyTable } from './key-table';
import { checkText, type TextLimit } from './limits';
import { asText, cellFromText, type SqlColumn } from './sql-column';

/** The distinct cells of some columns, and a 64-bit key by which to find each row's. Only these become strings. */
export interface Listing {
  /** For each column, its cell in each distinct combination. */
  cells: (string | number | null)[][];
  /** A row's key. */
  select: string;
  /** From a key to its index in `cells`. */
  table: KeyTable;
}

/**
 * From the quickest to the strongest. DuckDB computes `hash` once for each entry of a Parquet dictionary, but
 * it collides on ids with fields of fixed width. Shifting the text by a byte moves those collisions.
 */
const KEYS: ((cells: string[]) => string)[] = [
  (cells) => `hash(${cells})`,
  (cells) => `hash(${cells}, ${cells.map((cell) => `'.' || ${cell}`)})`,
  (cells) => `md5_number_lower(${spelt(cells)})`,
  (cells) => `md5_number_upper(${spelt(cells)})`,
];

const spelt = (cells: string[]) => `to_json([${cells.map((cell) => `${cell}::VARCHAR`)}])::VARCHAR`;

/** Lists the distinct cells by value. A hash serves as the key only once it is known to have no collisions among them. */
export async function listCells(
  engine: Engine,
  relation: string,
  columns: readonly SqlColumn[],
  limit: TextLimit,
  among?: readonly (string | null)[],
): Promise<Listing> {
  const column = columns.map(({ name }) => name).join();
  // Adding zero turns -0 into 0, which DISTINCT takes it for.
  const stored = columns.map((each) =>
    isIntegerType(each.type) ? each.sql : isFloatType(each.type) ? `(${each.sql} + 0)` : asText(each),
  );
  const names = columns.map((_, index) => `cell${index}`);
  const rows = among ? `(SELECT unnest(${textList([null, ...among])}) AS ${columns[0].sql})` : relation;
  const distinct = `(SELECT DISTINCT ${stored} FROM ${rows} LIMIT ${limit.values + 1}) AS found(${names})`;
  const texts = names.map((name) => `${name}::VARCHAR`);
  // Every row carries the totals, so that a column beyond the limit is refused before any string is made.
  const totals = `(count(*) OVER ())::DOUBLE, coalesce(max(strlen(concat(${texts}))) OVER (), 0)::DOUBLE`;

  for (const keyOf of KEYS) {
    const cells: Listing['cells'] = columns.map(() => []);
    let keys = new Int32Array(0);
    const sql = `SELECT ${texts.map(inPieces)}, ${keyOf(names)}, ${totals} FROM ${distinct} ORDER BY ${texts}`;
    await engine.scan({ sql }, (chunks, firstRow) => {
      const [found, count, longest] = chunks.slice(columns.length);
      checkText(column, limit, count.doubles()[0], longest.doubles()[0]);
      if (firstRow === 0) keys = new Int32Array(2 * count.doubles()[0]);
      keys.set(found.words(8), 2 * firstRow);
      columns.forEach(({ type }, index) => {
        for (const text of chunks[index].texts()) cells[index].push(cellFromText(text, type));
      });
    });
    const table = buildKeyTable(keys);
    if (table) return { cells, select: keyOf(stored), table };
  }
  throw new InputError(
    'too_many_values',
    'The values of this column could not be given keys that tell them apart.',
    'Replace them by whole numbers, and please report this.',
    { column },
  );
}
