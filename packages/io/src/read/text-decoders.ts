import {
  buildDictionary,
  MISSING,
  PairNumbering,
  recode,
  type TextColumn,
  withoutTrailingZeros,
} from '@chronosplit/core';
import { isFloatType, isIntegerType } from '../engine/sql';
import { type ChunkColumn, isNull } from '../engine/vectors';
import type { Decoder, DecoderContext, SqlColumn } from './decoder';

export function asText({ sql, type }: SqlColumn): string {
  return type === 'BLOB' ? `coalesce(try(decode(${sql})), ${sql}::VARCHAR)` : `${sql}::VARCHAR`;
}

/** The cell that DuckDB's text for it stands for: it writes the number 7 as `7.0`. */
export function cellFromText(text: string | null, type: string): string | number | null {
  if (text === null) return null;
  if (isFloatType(type)) return Number(text.replace('inf', 'Infinity'));
  return /^DECIMAL\(\d+,\d+\)$/.test(type) ? withoutTrailingZeros(text) : text;
}

export async function textDecoder(column: SqlColumn, context: DecoderContext): Promise<Decoder<TextColumn>> {
  const codes = new Int32Array(context.rowCount);
  const { select, add, cells } = await (is64Bit(column.type)
    ? numberCodes(column, codes, 0)
    : enumCodes(column, codes, context));
  return {
    select,
    add,
    finish() {
      const { values, codeOf } = buildDictionary(cells());
      return { values, codes: recode(codes, codeOf) };
    },
  };
}

const SMALL_IDS = 2 ** 30;

export async function idDecoder(column: SqlColumn, context: DecoderContext): Promise<Decoder<Int32Array>> {
  if (isIntegerType(column.type)) {
    const codes = new Int32Array(context.rowCount);
    return { ...numberCodes(column, codes, SMALL_IDS), finish: () => codes };
  }
  const decoder = await textDecoder(column, context);
  return { ...decoder, finish: () => decoder.finish().codes };
}

type Coder = Omit<Decoder<never>, 'finish'> & { cells(): unknown[] };

/** DuckDB turns text into codes on all cores, so only the distinct values ever become strings. */
async function enumCodes(
  column: SqlColumn,
  codes: Int32Array,
  { engine, relation }: DecoderContext,
): Promise<Coder> {
  const name = engine.newName();
  const distinct = `SELECT DISTINCT ${column.sql} FROM ${relation} WHERE ${column.sql} IS NOT NULL`;
  await engine.run(`CREATE TYPE ${name} AS ENUM (SELECT ${asText(column)} FROM (${distinct}) ORDER BY 1)`);
  const cells: unknown[] = [];
  await engine.scan({ sql: `SELECT unnest(enum_range(NULL::${name}))` }, ([chunk]) => {
    for (const text of chunk.texts()) cells.push(cellFromText(text, column.type));
  });
  return {
    select: [`coalesce(enum_code(try_cast(${asText(column)} AS ${name}))::INTEGER, ${MISSING})`],
    add: ([chunk], firstRow) => codes.set(chunk.words(), firstRow),
    cells: () => cells,
  };
}

const is64Bit = (type: string) => isIntegerType(type) || type === 'DOUBLE';

/** Numbers get codes by their 64 bits. Whole numbers below `ownCodeBelow` are their own code. */
function numberCodes({ sql, type }: SqlColumn, codes: Int32Array, ownCodeBelow: number): Coder {
  const numbering = new PairNumbering();
  const View = type === 'DOUBLE' ? Float64Array : type === 'UBIGINT' ? BigUint64Array : BigInt64Array;
  return {
    select: [View === BigInt64Array ? `${sql}::BIGINT` : sql],
    add: ([chunk], firstRow) => numberChunk(chunk, codes.subarray(firstRow), numbering, ownCodeBelow),
    cells() {
      const { firsts, seconds } = numbering;
      const words = new Int32Array(2 * firsts.length).map((_, at) => (at % 2 ? seconds : firsts)[at >> 1]);
      return [...new View(words.buffer)];
    },
  };
}

function numberChunk(
  chunk: ChunkColumn,
  codes: Int32Array,
  numbering: PairNumbering,
  ownCodeBelow: number,
): void {
  const words = chunk.words(8);
  const validity = chunk.validity();
  for (let index = 0; index < chunk.length; index++) {
    const low = words[2 * index];
    const high = words[2 * index + 1];
    if (isNull(validity, index)) codes[index] = MISSING;
    else if (high === 0 && low >= 0 && low < ownCodeBelow) codes[index] = low;
    else codes[index] = ownCodeBelow + numbering.numberOf(low, high);
  }
}
