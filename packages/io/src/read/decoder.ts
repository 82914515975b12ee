import type { Engine } from '../engine/engine';
import type { ChunkColumn } from '../engine/vectors';
import type { KeyTable } from './key-table';

/** A column of a relation. */
export interface SqlColumn {
  name: string;
  sql: string;
  type: string;
  /** For text: its numbers have a decimal comma, or (with an example) marks that could mean two things. */
  marks?: 'decimal-comma' | { unclear: string };
  /** For delimited text, once it has been looked at: the type that holds all its cells, or null for none. */
  numberType?: 'BIGINT' | 'DOUBLE' | null;
}

/** A column's distinct cells as they are stored, and a 64-bit key by which to find each row's. */
export interface Listing {
  cells: (string | null)[];
  select: string;
  /** From a key to its index in `cells`. */
  table: KeyTable;
}

export interface DecoderContext {
  engine: Engine;
  relation: string;
  /** The rows will be read a slice at a time, and a code must mean the same in all of them. */
  isSliced?: boolean;
  /** All that the column can hold, if that is known. */
  among?: readonly (string | null)[];
}

/** Fills one typed array from chunks that come in any order. All decoders of a read share a single scan. */
export interface Decoder<Reading> {
  /** The expressions that it needs. */
  select: string[];
  /** Takes a chunk of each expression. */
  add(chunks: ChunkColumn[], firstRow: number): void;
  finish(): Reading;
}

/** Gives a decoder for so many rows. What it takes a query to learn of the column is learnt once. */
export type OpenDecoder<Reading> = (rowCount: number) => Decoder<Reading>;

export function mapDecoder<From, To>(open: OpenDecoder<From>, map: (reading: From) => To): OpenDecoder<To> {
  return (rowCount) => {
    const decoder = open(rowCount);
    return { ...decoder, finish: () => map(decoder.finish()) };
  };
}
