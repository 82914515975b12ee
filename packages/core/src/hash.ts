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
