import { Engine } from '@chronosplit/io/internal';
import { expect, test } from 'vitest';
import { textList } from '../src/engine/sql';
import { inPieces } from '../src/engine/vectors';

// Every length of up to 120 bytes, with characters of several bytes across the ends of the pieces.
const TEXTS = ['abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKL', 'aé€😀\\x\0'.repeat(9)].flatMap((text) => {
  const characters = [...text];
  return [null, ...characters.map((_, count) => characters.slice(0, count).join(''))];
});

test.each([
  ['whole', 'cell'],
  ['in pieces', inPieces('cell')],
])('a text of any length that is selected %s arrives unchanged', (_, select) =>
  Engine.use(async (engine) => {
    const sql = `(SELECT unnest(range(${TEXTS.length})) AS row_id, unnest(${textList(TEXTS)}) AS cell)`;
    const scanned = [];
    await engine.scan({ sql: `SELECT ${select} FROM ${sql}` }, ([chunk]) => scanned.push(...chunk.texts()));
    const visited = [];
    await engine.visitRows([select], { sql, from: 0, to: TEXTS.length }, ([chunk]) =>
      visited.push(...chunk.texts()),
    );
    expect({ scanned, visited }).toEqual({ scanned: TEXTS, visited: TEXTS });
  }),
);
