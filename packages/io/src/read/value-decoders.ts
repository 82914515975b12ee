import {
  int64At,
  int64ThousandsAt,
  isMissingValue,
  parseFlag,
  type TimeColumn,
  type TimeReader,
} from '@chronosplit/core';
import { isFloatType, isIntegerType, TIMESTAMPTZ } from '../engine/sql';
import { type ChunkColumn, isNull } from '../engine/vectors';
import type { Decoder, DecoderContext, OpenDecoder, SqlColumn } from './decoder';
import { refuseUnclearMarks, withPoints } from './number-marks';
import { asText, choiceDecoder } from './text-decoders';

export function timeDecoder(column: SqlColumn, reader: TimeReader): Decoder<TimeColumn> {
  const { select, setRows } = timeSource(column, reader);
  return {
    select: [select],
    add([chunk], firstRow) {
      const validity = chunk.validity();
      setRows(chunk, firstRow, validity);
      if (!validity) return;
      for (let index = 0; index < chunk.length; index++)
        if (isNull(validity, index)) reader.setMissing(firstRow + index);
    },
    finish: () => reader.finish(),
  };
}

interface TimeSource {
  select: string;
  setRows(chunk: ChunkColumn, firstRow: number, validity: Uint8Array | null): void;
}

/** Stored values are passed on as they are. Zones, units and spellings are all the reader's to judge. */
function timeSource(column: SqlColumn, reader: TimeReader): TimeSource {
  const { sql, type } = column;
  const fromWords = (
    select: string,
    set: (row: number, words: Int32Array, index: number) => void,
  ): TimeSource => ({
    select,
    setRows(chunk, firstRow, validity) {
      const words = chunk.words(8);
      for (let index = 0; index < chunk.length; index++)
        if (!isNull(validity, index)) set(firstRow + index, words, index);
    },
  });
  if (type === TIMESTAMPTZ || /^(DATE|TIMESTAMP(_M?S)?)$/.test(type)) {
    const hasZone = type === TIMESTAMPTZ;
    return {
      // What lies under a null is arbitrary, and must not count as a time that a clock change skips.
      select: hasZone ? sql : `coalesce(try_cast(${sql} AS TIMESTAMP), 'infinity')`,
      setRows: (chunk, firstRow) => reader.setTimestamps(firstRow, chunk.words(8), hasZone),
    };
  }
  if (type === 'TIMESTAMP_NS') {
    return fromWords(sql, (row, words, index) => reader.setWallClock(row, int64ThousandsAt(words, index)));
  }
  if (isIntegerType(type)) {
    return fromWords(`try_cast(${sql} AS BIGINT)`, (row, words, index) => {
      const value = int64At(words, index);
      if (Number.isSafeInteger(value)) reader.setNumber(row, value);
      else reader.setCell(row, (BigInt(words[2 * index + 1]) << 32n) + BigInt(words[2 * index] >>> 0));
    });
  }
  if (isFloatType(type)) {
    return {
      select: `${sql}::DOUBLE`,
      setRows: (chunk, firstRow) =>
        chunk.doubles().forEach((value, index) => void reader.setNumber(firstRow + index, value)),
    };
  }
  return {
    select: asText(column),
    setRows: (chunk, firstRow) =>
      chunk.forEachText((index, bytes, from, to) => reader.setBytes(firstRow + index, bytes, from, to)),
  };
}

export const asFlag = ({ sql }: SqlColumn) => `coalesce(${sql}, false)`;

export function asNumber(column: SqlColumn, type = 'DOUBLE'): string {
  refuseUnclearMarks(column);
  return `try_cast(${withPoints(column)} AS ${type})`;
}

export async function flagDecoder(
  column: SqlColumn,
  context: DecoderContext,
): Promise<OpenDecoder<Uint8Array>> {
  if (column.type !== 'BOOLEAN') return choiceDecoder(column, context, parseFlag);
  return (rowCount) => {
    const flags = new Uint8Array(rowCount);
    return {
      select: [asFlag(column)],
      add: ([chunk], firstRow) => flags.set(chunk.bytes(), firstRow),
      finish: () => flags,
    };
  };
}

export function numberDecoder(column: SqlColumn, rowCount: number): Decoder<Float64Array> {
  const numbers = new Float64Array(rowCount);
  return {
    select: [asNumber(column)],
    add: ([chunk], firstRow) => numbers.set(chunk.floats(8), firstRow),
    finish: () => numbers,
  };
}

const isDigit = (byte: number) => byte >= 48 && byte <= 57;

export function missingDecoder(columns: readonly SqlColumn[], rowCount: number): Decoder<Uint8Array> {
  const missing = new Uint8Array(rowCount);
  const [floats, others] = [true, false].map((isFloat) =>
    columns.filter(({ type }) => isFloatType(type) === isFloat),
  );
  // Zero times a finite number is zero, and anything else gives NaN or null. Comparing floats costs far more.
  const anyFloat = floats.length
    ? [`isfinite(${floats.map(({ sql }) => `${sql} * 0`).join(' + ')}) IS NOT TRUE`]
    : [];
  return {
    select: [
      [...anyFloat, ...others.map(({ sql }) => `${sql} IS NULL`)].join(' OR '),
      ...columns.filter(({ type }) => type === 'VARCHAR').map(asText),
    ],
    add([flags, ...texts], firstRow) {
      missing.set(flags.bytes(), firstRow);
      for (const chunk of texts) {
        chunk.forEachText((index, bytes, from, to) => {
          // No word for "missing" ends in a digit, so most cells never become strings.
          if (to > from && isDigit(bytes[to - 1])) return;
          if (isMissingValue(bytes.toString('utf8', from, to))) missing[firstRow + index] = 1;
        });
      }
    },
    finish: () => missing,
  };
}
