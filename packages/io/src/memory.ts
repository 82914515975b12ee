import { totalmem } from 'node:os';
import bytes from 'bytes';
import * as z from 'zod';
import { confinedMemory, type Engine } from './engine/engine';
import { PARQUET_EXTENSION } from './formats';
import type { InputFile } from './input-files';

/** In bytes. Units are powers of 1,024. */
export const sizeOption = z
  .string({ error: 'expected a size such as 500MB or 20GB' })
  .regex(/^\d+(\.\d+)? *[kmgt]?b$/i, { error: 'expected a size such as 500MB or 20GB' });
export const parseSize = (text: string) => Number(bytes.parse(text.replace(/(?<=[\d ])b$/i, '')));

const MEGABYTE = 2 ** 20;
/** What Node and DuckDB take whatever the input. */
const FIXED_BYTES = 300 * MEGABYTE;
const LEAST_BYTES = 500 * MEGABYTE;
const USUAL_BYTES = 2e9;

export const memoryOptions = z.strictObject({
  memory: sizeOption
    .refine((text) => !(parseSize(text) < LEAST_BYTES), { error: 'expected 500MB or more' })
    .optional(),
});

export const machineMemory = () =>
  Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);

/** Loaded into DuckDB, compressed text takes about this many times its size. */
const TEXT_GROWTH = 8;

/** Keeps DuckDB within its part of a run's memory, and gives the bytes that are left for our own columns. */
export async function shareMemory(
  engine: Engine,
  files: readonly InputFile[],
  memory?: string,
): Promise<number> {
  const usual = Math.min(USUAL_BYTES, machineMemory() / 2, confinedMemory());
  const free = Math.max(memory ? parseSize(memory) : usual, LEAST_BYTES) - FIXED_BYTES;
  // Parquet is scanned where it lies. Other formats are loaded, and DuckDB spills what is beyond its limit.
  const loaded = files.filter(({ path }) => !PARQUET_EXTENSION.test(path));
  const loadedBytes = TEXT_GROWTH * loaded.reduce((total, file) => total + file.bytes, 0);
  if (loadedBytes <= free / 2) return free - loadedBytes;
  await engine.run(`SET memory_limit = '${Math.ceil(free / 2 + FIXED_BYTES / 2)}B'`);
  return free / 2;
}
