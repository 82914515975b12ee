const FIRST = 0;
const SECOND = 1;
const NUMBER_PLUS_ONE = 2;
const SLOT_SIZE = 4;

/** A collision is a mispredicted branch, so a table that is small anyway is kept emptier. */
const loadLimit = (count: number) => (count < 1024 ? 16 : 2);

/** Numbers pairs of 32-bit integers from 0 as they are first met. A Map would need a string for each key. */
export class PairNumbering {
  readonly firsts: number[] = [];
  readonly seconds: number[] = [];
  /** An open-addressed table in which a slot holds its whole entry, so a look-up touches one cache line. */
  private slots = new Int32Array(256 * SLOT_SIZE);
  private shift = 24;

  numberOf(first: number, second: number): number {
    const at = slotOf(this.slots, this.shift, first, second);
    const known = this.slots[at + NUMBER_PLUS_ONE];
    return known === 0 ? this.add(at, first, second) : known - 1;
  }

  /** Numbers the pairs `words[2 * i], words[2 * i + 1]`. Those already known cost half of a `numberOf` each. */
  numberAll(words: Int32Array, numbers: Int32Array): void {
    for (let i = 0; i < numbers.length; i++) {
      i = numberKnown(this.slots, this.shift, words, numbers, i);
      if (i < numbers.length) numbers[i] = this.numberOf(words[2 * i], words[2 * i + 1]);
    }
  }

  private add(at: number, first: number, second: number): number {
    const { firsts, seconds } = this;
    seconds.push(second);
    const count = firsts.push(first);
    this.store(at, count - 1);
    if (loadLimit(count) * count * SLOT_SIZE > this.slots.length) {
      this.slots = new Int32Array(4 * this.slots.length);
      this.shift -= 2;
      for (let pair = 0; pair < count; pair++)
        this.store(slotOf(this.slots, this.shift, firsts[pair], seconds[pair]), pair);
    }
    return count - 1;
  }

  private store(at: number, pair: number): void {
    this.slots[at + FIRST] = this.firsts[pair];
    this.slots[at + SECOND] = this.seconds[pair];
    this.slots[at + NUMBER_PLUS_ONE] = pair + 1;
  }
}

function slotOf(slots: Int32Array, shift: number, first: number, second: number): number {
  let at = (Math.imul(Math.imul(first, 0x85ebca6b) ^ second, 0x9e3779b1) >>> shift) << 2;
  while (
    (slots[at | FIRST] !== first || slots[at | SECOND] !== second) &&
    slots[at | NUMBER_PLUS_ONE] !== 0
  ) {
    at = (at + SLOT_SIZE) & (slots.length - 1);
  }
  return at;
}

/** Goes on from `from` until it meets a new pair, and gives its position. With no call in it, the loop stays tight. */
function numberKnown(
  slots: Int32Array,
  shift: number,
  words: Int32Array,
  numbers: Int32Array,
  from: number,
): number {
  for (let i = from; i < numbers.length; i++) {
    const known = slots[slotOf(slots, shift, words[i << 1], words[(i << 1) | 1]) | NUMBER_PLUS_ONE];
    if (known === 0) return i;
    numbers[i] = (known - 1) | 0;
  }
  return numbers.length;
}
