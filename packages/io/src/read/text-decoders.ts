import {
  buildDictionary,
  gather,
  MISSING,
  PairNumbering,
  recode,
  shareable,
  type TextColumn,
  withoutTrailingZeros,
} from '@chronosplit/core';
import { isFloatType, isIntegerType, textList } from '../engine/sql';
import { isNull } from '../engine/vectors';
import {
  type Decoder,
  type DecoderContext,
  type Listing,
  mapDecoder,
  type OpenDecoder,
  type SqlColumn,
} from './decoder';
import { buildKeyTable, type KeyTable, lookUpKeys } from './key-table';
import { checkText, ID_LIMIT, TEXT_LIMIT, type TextLimit } from './limits';

export function asText({ sql, type }: SqlColumn): string {
  return type === 'BLOB' ? `coalesce(try(decode(${sql})), ${sql}::VARCHAR)` : `${sql}::VARCHAR`;
}

/** The cell that DuckDB's text for it stands for: it writes the number 7 as `7.0`. */
export function cellFromText(text: string | null, type: string): string | number | null {
  if (text === null) return null;
  if (isFloatType(type)) return Number(text.replace('inf', 'Infinity'));
  return /^DECIMAL\(\d+,\d+\)$/.test(type) ? withoutTrailingZeros(text) : text;
}

export async function textDecoder(
  column: SqlColumn,
  context: DecoderContext,
  limit = TEXT_LIMIT,
): Promise<OpenDecoder<TextColumn>> {
  if (is64Bit(column.type) && !context.isSliced)
    return (rowCount) => numberTextDecoder(column, rowCount, limit);
  const { select, table, values } = await hashKeys(column, context, limit);
  return (rowCount) => {
    const codes = shareable(Int32Array, rowCount);
    return {
      select: [select],
      add: ([chunk], firstRow) =>
        lookUpKeys(table, chunk.words(8), codes.subarray(firstRow, firstRow + chunk.length)),
      finish: () => ({ values, codes }),
    };
  };
}

export async function choiceDecoder(
  column: SqlColumn,
  context: DecoderContext,
  choose: (text: string | null) => number,
): Promise<OpenDecoder<Uint8Array>> {
  const { select, table } = choiceKeys(await hashKeys(column, context, TEXT_LIMIT), choose);
  let found = new Int32Array(0);
  return (rowCount) => {
    const choices = new Uint8Array(rowCount);
    return {
      select: [select],
      add([chunk], firstRow) {
        if (found.length !== chunk.length) found = new Int32Array(chunk.length);
        lookUpKeys(table, chunk.words(8), found);
        choices.set(found, firstRow);
      },
      finish: () => choices,
    };
  };
}

/** Keys that lead straight to what `choose` gives for their text. */
export function choiceKeys({ select, table, values }: Keys, choose: (text: string | null) => number) {
  return { select, table: { ...table, codes: table.codes.map((code) => choose(values[code] ?? null)) } };
}

export async function idDecoder(
  column: SqlColumn,
  context: DecoderContext,
): Promise<OpenDecoder<Int32Array>> {
  if (!(await holdsSmallIds(column, context)))
    return mapDecoder(await textDecoder(column, context, ID_LIMIT), ({ codes }) => codes);
  return (rowCount) => {
    const codes = new Int32Array(rowCount);
    return {
      select: [`coalesce(${column.sql}::INTEGER, ${MISSING})`],
      add: ([chunk], firstRow) => codes.set(chunk.words(), firstRow),
      finish: () => codes,
    };
  };
}

/** Such ids are their own codes. Parquet's statistics usually answer this without reading a row. */
async function holdsSmallIds(
  { sql, type }: SqlColumn,
  { engine, relation }: DecoderContext,
): Promise<boolean> {
  if (!isIntegerType(type)) return false;
  const any = (test: string) => `(SELECT 1 FROM ${relation} WHERE ${sql} ${test} LIMIT 1)`;
  return (await engine.rows(`${any('< 0')} UNION ALL ${any(`> ${2 ** 31 - 1}`)}`)).length === 0;
}

/** A 64-bit key for each cell, so that only the distinct values ever become strings. */
export interface Keys {
  select: string;
  /** From a key to its code among `values`. */
  table: KeyTable;
  values: string[];
}

export async function hashKeys(column: SqlColumn, context: DecoderContext, limit: TextLimit): Promise<Keys> {
  const listing = await listCells(column, context, limit);
  const { values, codeOf } = buildDictionary(listing.cells.map((text) => cellFromText(text, column.type)));
  return {
    select: listing.select,
    table: { ...listing.table, codes: gather(codeOf, listing.table.codes) },
    values,
  };
}

/**
 * The key is DuckDB's hash, which it computes once per Parquet dictionary entry; a cast to an enum costs ten
 * times as much. The distinct values are listed first, so a collision is noticed and salted away.
 */
async function listCells(
  column: SqlColumn,
  context: DecoderContext,
  limit: TextLimit,
  salt = 0,
): Promise<Listing> {
  const plain = isIntegerType(column.type) ? column.sql : asText(column);
  const keyOf = (cell: string) => `hash(${salt ? `${cell}::VARCHAR || ' ${salt}'` : cell})`;
  const cells: (string | null)[] = [];
  let words = new Int32Array(0);
  const rows = context.among
    ? `(SELECT unnest(${textList([null, ...context.among])}) AS ${column.sql})`
    : context.relation;
  const distinct = `(SELECT DISTINCT ${plain} AS cell FROM ${rows} LIMIT ${limit.values + 1})`;
  // Every row carries the totals, so that a column beyond the limit is refused before any string is made.
  const totals = `(count(*) OVER ())::DOUBLE, coalesce(max(strlen(cell::VARCHAR)) OVER (), 0)::DOUBLE`;
  const sql = `SELECT cell::VARCHAR, ${keyOf('cell')}, ${totals} FROM ${distinct} ORDER BY 1 NULLS LAST`;
  await context.engine.scan({ sql }, ([texts, hashes, count, longest], first) => {
    checkText(column.name, limit, count.doubles()[0], longest.doubles()[0]);
    if (first === 0) words = new Int32Array(2 * count.doubles()[0]);
    words.set(hashes.words(8), 2 * first);
    for (const text of texts.texts()) cells.push(text);
  });
  const table = buildKeyTable(
    words,
    new Int32Array(cells.length).map((_, index) => index),
  );
  if (!table) return listCells(column, context, limit, salt + 1);
  return { select: keyOf(plain), table, cells };
}

const is64Bit = (type: string) => isIntegerType(type) || type === 'DOUBLE';

/** A number's key is its own bits, so it needs no list in advance. */
function numberTextDecoder(
  { name, sql, type }: SqlColumn,
  rowCount: number,
  limit: TextLimit,
): Decoder<TextColumn> {
  const numbering = new PairNumbering();
  const View = type === 'DOUBLE' ? Float64Array : type === 'UBIGINT' ? BigUint64Array : BigInt64Array;
  const codes = shareable(Int32Array, rowCount);
  return {
    select: [View === BigInt64Array ? `${sql}::BIGINT` : sql],
    add([chunk], firstRow) {
      keysToCodes(chunk.words(8), chunk.validity(), codes.subarray(firstRow), numbering);
      checkText(name, limit, numbering.count);
    },
    finish() {
      const { values, codeOf } = buildDictionary([...new View(numbering.pairs().buffer as ArrayBuffer)]);
      return { values, codes: recode(codes, codeOf) };
    },
  };
}

function keysToCodes(
  words: Int32Array,
  validity: Uint8Array | null,
  codes: Int32Array,
  numbering: PairNumbering,
): void {
  const count = words.length >> 1;
  if (!validity) {
    numbering.numberAll(words, codes.subarray(0, count));
    return;
  }
  for (let index = 0; index < count; index++) {
    codes[index] = isNull(validity, index)
      ? MISSING
      : numbering.numberOf(words[2 * index], words[2 * index + 1]);
  }
}
