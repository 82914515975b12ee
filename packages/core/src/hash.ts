import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import { compareCodePoints } from './text';

const utf8 = new TextEncoder();

/** The SHA-256 of UTF-8 text. */
export function hashText(text: string): Uint8Array {
  return sha256(utf8.encode(text));
}

/** The hex SHA-256 of a value's JSON with sorted keys. */
export function hashJson(value: unknown): string {
  return bytesToHex(hashText(canonicalJson(value)));
}

export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_key, part) =>
    part && typeof part === 'object' && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => compareCodePoints(a, b)))
      : part,
  );
}

/** A reversible mix of a 32-bit integer in which each bit affects all others (MurmurHash3's finaliser). */
export function scramble(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}
