// Copies of CSV text in the one dialect that DuckDB's strict reading takes. Quoted cells are left as they are.
import { createReadStream, createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { Engine } from '../engine/engine';

const BLOCK_BYTES = 1 << 20;

/** A copy with LF for each CRLF. */
export function withLfEndings(engine: Engine, path: string, escapeChar: string): Promise<string> {
  return rewriteOutsideQuotes(engine, path, escapeChar, '\\r(?=\\n)', () => '');
}

/** A copy with one tab for each run of spaces and tabs between two cells, and none around a line. */
export function withTabsForSpaces(engine: Engine, path: string, escapeChar: string): Promise<string> {
  const isLineEdge = (char = '\n') => char === '\n' || char === '\r';
  return rewriteOutsideQuotes(engine, path, escapeChar, '[ \\t]+', (before, after) =>
    isLineEdge(before) || isLineEdge(after) ? '' : '\t',
  );
}

/** `replace` is given the characters around each match of `pattern`. */
async function rewriteOutsideQuotes(
  engine: Engine,
  path: string,
  escapeChar: string,
  pattern: string,
  replace: (before: string | undefined, after: string | undefined) => string,
): Promise<string> {
  const escapeHex = `\\x${escapeChar.charCodeAt(0).toString(16)}`;
  const tokens = new RegExp(`${escapeChar === '"' ? '' : `${escapeHex}["${escapeHex}]|`}"|(${pattern})`, 'g');
  let isQuoted = false;
  const rewrite = (lines: string) =>
    lines.replace(tokens, (token: string, found: string | undefined, at: number) => {
      // A quote inside a bare cell, as in 5", opens nothing.
      if (token === '"') isQuoted = !isQuoted && !/\w/.test(lines[at - 1] ?? '');
      return found === undefined || isQuoted ? token : replace(lines[at - 1], lines[at + token.length]);
    });
  async function* inWholeLines(blocks: AsyncIterable<string>) {
    let rest = '';
    for await (const block of blocks) {
      const text = rest + block;
      const end = text.lastIndexOf('\n') + 1;
      yield rewrite(text.slice(0, end));
      rest = text.slice(end);
    }
    yield rewrite(rest);
  }
  const copy = engine.scratchFile('.txt');
  // Bytes that are not UTF-8 must reach DuckDB, which refuses them, and not turn into U+FFFD here.
  await pipeline(
    createReadStream(path, { encoding: 'latin1', highWaterMark: BLOCK_BYTES }),
    inWholeLines,
    createWriteStream(copy, { encoding: 'latin1' }),
  );
  return copy;
}
