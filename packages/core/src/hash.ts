import { SHA256 } from '@stablelib/sha256';
import { compareCodePoints } from './text';

// Every user's name is hashed, and setting these up would cost several times more than the hash.
const utf8 = new TextEncoder();
const sha256 = new SHA256();
const scratch = new Uint8Array(1024);

/** The SHA-256 of UTF-8 text. */
export function hashText(text: string): Uint8Array {
  const { read, written } = utf8.encodeInto(text, scratch);
  sha256.reset();
  if (read === text.length) sha256.update(scratch, written);
  else sha256.update(utf8.encode(text));
  return sha256.digest();
}

/** The hex SHA-256 of a value's JSON with sorted keys. */
export function hashJson(value: unknown): string {
  return Array.from(hashText(canonicalJson(value)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_key, part) =>
    part && typeof part === 'object' && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => compareCodePoints(a, b)))
      : part,
  );
}
