import {
  type Batch,
  ColumnCollector,
  type ColumnRequests,
  type Columns,
  holdsBytes,
  int64At,
  int64ThousandsAt,
  isMissingValue,
  JoinedTimes,
  parseNumber,
  type TimeConventions,
  TimeReader,
  type View,
  type Warning,
} from '@chronosplit/core/internal';
import type { Engine, RowRange } from '../engine/engine';
import { type ChunkColumn, forEachNull, isNull } from '../engine/vectors';
import { type KeyTable, lookUpKeys } from './key-table';
import type { BatchPlan, Decoding, FileColumnPlan, TimeForm } from './plan';

type OnProgress = (fraction: number) => void;
type TimeDecoding = Extract<Decoding, { form: 'times' }>;

interface Decoder {
  /** Takes a chunk of each expression in the plan's `select`. */
  decode(chunks: ChunkColumn[], firstRow: number): View;
  reader?: TimeReader;
}

/** Visits the rows of a range a few thousand at a time, in any order. Gives each column's warnings. */
export async function scanBatches<Requests extends ColumnRequests>(
  engine: Engine,
  { columns }: BatchPlan<Requests>,
  range: RowRange,
  visit: (batch: Batch<Requests>, firstRow: number) => void,
  onProgress?: OnProgress,
): Promise<Record<string, Warning[]>> {
  const decoders = columns.map(createDecoder);
  const visitChunks = (chunks: ChunkColumn[], firstRow: number) => {
    const batch: Record<string, View> = {};
    columns.forEach(({ key, select }, index) => {
      batch[key] = decoders[index].decode(chunks.splice(0, select.length), firstRow);
    });
    visit(batch as Batch<Requests>, firstRow);
  };
  const select = columns.flatMap((column) => column.select);
  if (columns.length) await engine.visitRows(select, range, visitChunks, onProgress);
  return Object.fromEntries(columns.map(({ key }, index) => [key, decoders[index].reader?.warnings() ?? []]));
}

/** The batches of a range, joined. */
export async function collectBatches<Requests extends ColumnRequests>(
  engine: Engine,
  plan: BatchPlan<Requests>,
  range: RowRange,
  onProgress?: OnProgress,
  spare?: readonly Float64Array[],
): Promise<Columns<Requests>> {
  const collector = new ColumnCollector<Requests>(plan.columns, range.to - range.from, spare);
  const add = (batch: Batch<Requests>, firstRow: number) => collector.add(batch, firstRow - range.from);
  return collector.finish(await scanBatches(engine, plan, range, add, onProgress));
}

/** Reads a column of times only to see how they are written. */
export async function surveyTimes(
  engine: Engine,
  select: string[],
  decoding: TimeDecoding,
  range: RowRange,
): Promise<TimeConventions> {
  const { decode, reader } = timeDecoder(decoding);
  await engine.visitRows(select, range, decode);
  return reader.settle();
}

function createDecoder({ as, decoding }: FileColumnPlan): Decoder {
  switch (decoding.form) {
    case 'booleans':
      return { decode: ([chunk]) => chunk.bytes() };
    case 'small-ids':
      return { decode: ([chunk]) => chunk.words() };
    case 'keys': {
      const codesOf = keyDecoder(decoding.table);
      return { decode: ([chunk]) => (holdsBytes(as) ? new Uint8Array(codesOf(chunk)) : codesOf(chunk)) };
    }
    case 'floats': {
      const floatsOf = (chunk: ChunkColumn, index: number) => chunk.floats(decoding.widths[index]);
      return { decode: (chunks) => (as === 'numbers' ? chunks.map(floatsOf) : floatsOf(chunks[0], 0)) };
    }
    case 'missing':
      return { decode: (chunks) => findMissing(chunks, MISSING_WORDS[decoding.words]) };
    case 'times':
      return timeDecoder(decoding);
  }
}

function keyDecoder(table: KeyTable): (chunk: ChunkColumn) => Int32Array {
  let codes = new Int32Array(0);
  return (chunk) => {
    if (codes.length !== chunk.length) codes = new Int32Array(chunk.length);
    lookUpKeys(table, chunk.words(8), codes);
    return codes;
  };
}

const MISSING_WORDS = {
  usual: isMissingValue,
  'first-version': (text: string) => isMissingValue(text) && !text.includes('\\'),
  none: (text: string) =>
    /^\s*([+-]?nan)?\s*$/i.test(text) || Math.abs(parseNumber(text.trim())) === Infinity,
};

function findMissing([flags, ...texts]: ChunkColumn[], isMissing: (text: string) => boolean): Uint8Array {
  const missing = flags.bytes();
  for (const chunk of texts) {
    chunk.forEachText((index, bytes, from, to) => {
      if (isMissing(bytes.toString('utf8', from, to))) missing[index] = 1;
    });
  }
  return missing;
}

function timeDecoder({ column, options, stored }: TimeDecoding): Required<Decoder> {
  const reader = new TimeReader(column, options);
  let read: (chunks: ChunkColumn[]) => void;
  if (typeof stored === 'string') read = ([chunk]) => readTimes(chunk, stored, reader);
  else {
    const joined = new JoinedTimes(stored.names, stored.parts, options.timeFormat);
    const codesOf = stored.parts.map(({ table }) => keyDecoder(table));
    read = (chunks) =>
      joined.read(
        chunks.map((chunk, part) => codesOf[part](chunk)),
        reader,
      );
  }
  return {
    reader,
    decode(chunks, firstRow) {
      const micros = reader.beginBatch(firstRow, chunks[0].length);
      read(chunks);
      return micros;
    },
  };
}

function readTimes(chunk: ChunkColumn, form: TimeForm, reader: TimeReader): void {
  const validity = chunk.validity();
  if (form === 'text') chunk.forEachText((row, bytes, from, to) => reader.setBytes(row, bytes, from, to));
  else if (form === 'floats') chunk.floats(8).forEach((value, row) => void reader.setNumber(row, value));
  else if (form === 'instants' || form === 'wall-clock')
    reader.setTimestamps(chunk.words(8), form === 'instants');
  else {
    const words = chunk.words(8);
    for (let row = 0; row < chunk.length; row++) {
      if (isNull(validity, row)) continue;
      if (form === 'nanoseconds') reader.setWallClock(row, int64ThousandsAt(words, row));
      else setInteger(reader, row, words);
    }
  }
  forEachNull(validity, (row) => {
    if (row < chunk.length) reader.setMissing(row);
  });
}

function setInteger(reader: TimeReader, row: number, words: Int32Array): void {
  const value = int64At(words, row);
  if (Number.isSafeInteger(value)) reader.setNumber(row, value);
  else reader.setCell(row, (BigInt(words[2 * row + 1]) << 32n) + BigInt(words[2 * row] >>> 0));
}
