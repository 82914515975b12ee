import { createReadStream, createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { Engine } from '../engine/engine';
import { fitsFloat, LARGE_DIGITS } from './long-numbers';

/** For each length of the whole part: 18 digits in all, or 16 in a large number. */
const TOO_MANY_DIGITS = Array.from({ length: 15 }, (_, index) => {
  const digits = index + 1 < LARGE_DIGITS ? 18 : 16;
  return String.raw`[1-9]\d{${index}}\.\d{${digits - index - 1}}`;
}).join('|');

/** Matches every number with a point or an exponent that may not fit a float, and few others. */
export const LONG_DECIMAL = String.raw`[:,\[]\s*-?(${TOO_MANY_DIGITS}|0\.0*[1-9]\d{17}|\d{16,}[.eE]|[\d.]+[eE][+-]?\d{3})`;

/** A string, which a block may cut short, or a number. */
const TOKEN = /"[^"\\]*(?:\\[\s\S]?[^"\\]*)*"?|-?\d[\d.eE+-]*/g;

/** A copy of JSON text with quotes around each decimal that a float would change. DuckDB's parser rounds them. */
export async function quoteLongDecimals(engine: Engine, path: string): Promise<string> {
  const quoted = (token: string) =>
    token[0] === '"' || !/[.e]/i.test(token) || fitsFloat(token) ? token : `"${token}"`;
  async function* convert(blocks: AsyncIterable<string>) {
    let rest = '';
    for await (const block of blocks) {
      const text = rest + block;
      rest = '';
      yield text.replace(TOKEN, (token, at: number) => {
        if (at + token.length < text.length) return quoted(token);
        rest = token;
        return '';
      });
    }
    yield rest;
  }
  const copy = engine.scratchFile('.json');
  await pipeline(
    createReadStream(path, { encoding: 'utf8', highWaterMark: 1 << 20 }),
    convert,
    createWriteStream(copy),
  );
  return copy;
}
