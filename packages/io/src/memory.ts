import bytes from 'bytes';
import * as z from 'zod';
import { confinedMemory, machineMemory } from './engine/confinement';
import type { Engine } from './engine/engine';

/** In bytes. Units are powers of 1,024. */
export const sizeOption = z
  .string({ error: 'expected a size such as 500MB or 20GB' })
  .regex(/^\d+(\.\d+)? *[kmgt]?b$/i, { error: 'expected a size such as 500MB or 20GB' });
export const parseSize = (text: string) => Number(bytes.parse(text.replace(/(?<=[\d ])b$/i, '')));

const MEGABYTE = 2 ** 20;
/** The memory that Node and DuckDB use whatever the input. */
const FIXED_BYTES = 300 * MEGABYTE;
const MIN_BYTES = 500 * MEGABYTE;
const USUAL_BYTES = 2e9;

export const memoryOptions = z.strictObject({
  memory: sizeOption
    .refine((text) => !(parseSize(text) < MIN_BYTES), { error: 'expected 500MB or more' })
    .optional(),
});

/**
 * Gives DuckDB its part of a run's memory. The function returned says, once the tables are open, how many
 * bytes are left for our own columns.
 */
export function shareMemory(engine: Engine, memory?: string): () => number {
  const usual = Math.min(USUAL_BYTES, machineMemory() / 2, confinedMemory());
  const free = Math.max(memory ? parseSize(memory) : usual, MIN_BYTES) - FIXED_BYTES;
  engine.spilling.share = free / 2 + FIXED_BYTES / 2;
  return () => (engine.spilling.isOn ? free / 2 : free);
}
