import { createReadStream } from 'node:fs';
import { type FileHandle, open, rename, rm, writeFile } from 'node:fs/promises';
import { snappyCompress } from 'hyparquet-writer/src/snappy.js';
import { PackedTexts, takeTexts } from './packed-texts';
import { readStruct, type Struct, writeStruct } from './thrift';

const FOOTER = { rowGroups: 4 };
const GROUP = { columns: 1, bytes: 2, offset: 5, storedBytes: 6 };
const CHUNK = { offset: 2, metadata: 3, offsetIndex: 4 };
const COLUMN = { path: 3, bytes: 6, storedBytes: 7, dataOffset: 9, dictionaryOffset: 11 };
const PAGE = { bytes: 2, storedBytes: 3, dictionary: 7 };
const DICTIONARY = { count: 1 };

/** The footer's length and `PAR1`. */
const TAIL_BYTES = 8;
const BLOCK_BYTES = 1 << 20;

interface Dictionary {
  count: number;
  bytes: number;
  stored: Uint8Array;
}

/** What takes the place of the file's bytes from `from` up to `to`. */
interface Replacement {
  from: number;
  to: number;
  parts: Uint8Array[];
}

/**
 * In an enum's Parquet dictionary, DuckDB writes an empty text for each level that the row group does not use.
 * pandas takes a category's levels and their order from there, so this puts them back in a snappy file.
 */
export async function restoreUnusedLevels(
  path: string,
  levelsByColumn: ReadonlyMap<string, readonly string[]>,
): Promise<void> {
  const dictionaries = new Map(levelsByColumn.entries().map(([name, levels]) => [name, pack(levels)]));
  const replacements = await findReplacements(path, dictionaries);
  if (replacements.length === 0) return;
  async function* restored() {
    let start = 0;
    for (const { from, to, parts } of replacements) {
      if (from > start) yield* createReadStream(path, { start, end: from - 1, highWaterMark: BLOCK_BYTES });
      yield* parts;
      start = to;
    }
  }
  const draft = `${path}.levels`;
  try {
    await writeFile(draft, restored());
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

function pack(levels: readonly string[]): Dictionary {
  const texts = new PackedTexts();
  const starts = Int32Array.from(levels, (level) => texts.addString(level));
  const plain = takeTexts(texts.packed, starts);
  return { count: levels.length, bytes: plain.length, stored: snappyCompress(plain) };
}

/** The dictionary pages that lack a level and, if there are any, the footer with the new sizes and offsets. */
async function findReplacements(path: string, dictionaries: Map<string, Dictionary>): Promise<Replacement[]> {
  await using file = await open(path);
  const { size } = await file.stat();
  const tail = await readRange(file, size - TAIL_BYTES, size);
  const footerStart = size - TAIL_BYTES - tail.readUInt32LE();
  const footer = readStruct(await readRange(file, footerStart, size));

  const replacements: Replacement[] = [];
  let shift = 0;
  for (const group of footer.list(FOOTER.rowGroups)) {
    group.add(GROUP.offset, shift);
    for (const chunk of group.list(GROUP.columns)) {
      if (chunk.has(CHUNK.offsetIndex)) throw new Error('DuckDB wrote a page index, which cannot be moved');
      const column = chunk.struct(CHUNK.metadata);
      const [name] = column.list<Uint8Array>(COLUMN.path);
      const dictionary = dictionaries.get(Buffer.from(name).toString());
      const page = dictionary && (await wholePage(file, column, dictionary));
      // Zero stands for no offset.
      if (chunk.count(CHUNK.offset) > 0) chunk.add(CHUNK.offset, shift);
      column.add(COLUMN.dictionaryOffset, shift);
      if (page) {
        replacements.push(page);
        column.add(COLUMN.bytes, page.growth);
        column.add(COLUMN.storedBytes, page.storedGrowth);
        group.add(GROUP.bytes, page.growth);
        group.add(GROUP.storedBytes, page.storedGrowth);
        shift += page.storedGrowth;
      }
      column.add(COLUMN.dataOffset, shift);
    }
  }
  if (replacements.length === 0) return [];
  const written = writeStruct(footer);
  tail.writeUInt32LE(written.length);
  return [...replacements, { from: footerStart, to: size, parts: [written, tail] }];
}

async function wholePage(file: FileHandle, column: Struct, { count, bytes, stored }: Dictionary) {
  const [from, to] = [column.count(COLUMN.dictionaryOffset), column.count(COLUMN.dataOffset)];
  const header = readStruct(await readRange(file, from, to));
  if (header.struct(PAGE.dictionary).count(DICTIONARY.count) !== count)
    throw new Error("DuckDB wrote a dictionary that does not have a place for each of the enum's levels");
  const lacking = bytes - header.count(PAGE.bytes);
  if (lacking === 0) return undefined;
  const storedLacking = stored.length - header.count(PAGE.storedBytes);
  header.add(PAGE.bytes, lacking);
  header.add(PAGE.storedBytes, storedLacking);
  const written = writeStruct(header);
  const storedGrowth = written.length + stored.length - (to - from);
  return { from, to, parts: [written, stored], storedGrowth, growth: storedGrowth - storedLacking + lacking };
}

async function readRange(file: FileHandle, from: number, to: number): Promise<Buffer> {
  return (await file.read(Buffer.alloc(to - from), { position: from })).buffer;
}
