import { groupRows, MISSING } from '@chronosplit/core/internal';

/**
 * A perfect hash of well-mixed 64-bit keys, by hash and displace: a key's high word picks a seed, under which
 * its low word picks a slot that no other key has. A look-up is two loads, with no branch to mispredict.
 * It is plain data, so that another thread can use it.
 */
export interface KeyTable {
  seeds: Int32Array;
  codes: Int32Array;
}

const MAX_SEEDS = 10_000;
const FREE = -2;

const powerOfTwoFrom = (least: number) => 2 ** Math.max(1, Math.ceil(Math.log2(least)));
const slotOf = (low: number, seed: number, shift: number) => Math.imul(low ^ seed, 0x9e3779b1) >>> shift;

/** Key `i` is `words[2 * i]` and `words[2 * i + 1]`, and has the code `i`. Undefined if two are equal, or too alike. */
export function buildKeyTable(words: Int32Array): KeyTable | undefined {
  const keyCount = words.length / 2;
  const seeds = new Int32Array(powerOfTwoFrom(keyCount / 2));
  const codes = new Int32Array(powerOfTwoFrom(1.5 * keyCount)).fill(FREE);
  const shift = Math.clz32(codes.length) + 1;
  const { rows: keys, offsets } = groupRows(
    new Int32Array(keyCount).map((_, key) => words[2 * key + 1] & (seeds.length - 1)),
    seeds.length,
  );
  const tryToPlace = (group: number, seed: number) => {
    let at = offsets[group];
    for (; at < offsets[group + 1] && codes[slotOf(words[2 * keys[at]], seed, shift)] === FREE; at++)
      codes[slotOf(words[2 * keys[at]], seed, shift)] = keys[at];
    if (at === offsets[group + 1]) return true;
    while (at-- > offsets[group]) codes[slotOf(words[2 * keys[at]], seed, shift)] = FREE;
    return false;
  };
  // Large groups are placed while there is most room.
  const bySize = groupRows(
    seeds.map((_, group) => Math.max(0, 16 - (offsets[group + 1] - offsets[group]))),
    17,
  ).rows;
  for (const group of bySize) {
    for (let tries = 1; !tryToPlace(group, seeds[group]); tries++) {
      if (tries === MAX_SEEDS) return undefined;
      seeds[group] = Math.imul(tries, 0x85ebca6b);
    }
  }
  // Only a file that changes while it is read can reach a free slot, and that is refused afterwards.
  return { seeds, codes: codes.map((code) => Math.max(code, MISSING)) };
}

export function lookUpKeys({ seeds, codes }: KeyTable, words: Int32Array, found: Int32Array): void {
  const mask = seeds.length - 1;
  const shift = Math.clz32(codes.length) + 1;
  for (let i = 0; i < found.length; i++)
    found[i] = codes[slotOf(words[i << 1], seeds[words[(i << 1) | 1] & mask], shift)];
}
