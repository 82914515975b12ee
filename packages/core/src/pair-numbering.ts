const [FIRST, SECOND, NUMBER_PLUS_ONE, SLOT_SIZE] = [0, 1, 2, 4];

/** Numbers pairs of 32-bit integers from 0 as they are first met. A Map would need a string for each key. */
export class PairNumbering {
  readonly firsts: number[] = [];
  readonly seconds: number[] = [];
  /** An open-addressed table in which a slot holds its whole entry, so a look-up touches one cache line. */
  private slots = new Int32Array(256 * SLOT_SIZE);
  private shift = 24;

  numberOf(first: number, second: number): number {
    const at = this.slotOf(first, second);
    const known = this.slots[at + NUMBER_PLUS_ONE];
    return known === 0 ? this.add(at, first, second) : known - 1;
  }

  private slotOf(first: number, second: number): number {
    const { slots } = this;
    const mixed = Math.imul(Math.imul(first, 0x85ebca6b) ^ second, 0x9e3779b1);
    let at = (mixed >>> this.shift) << 2;
    while (
      (slots[at + FIRST] !== first || slots[at + SECOND] !== second) &&
      slots[at + NUMBER_PLUS_ONE] !== 0
    ) {
      at = (at + SLOT_SIZE) & (slots.length - 1);
    }
    return at;
  }

  private add(at: number, first: number, second: number): number {
    const { firsts, seconds } = this;
    seconds.push(second);
    const count = firsts.push(first);
    this.store(at, count - 1);
    if (2 * count * SLOT_SIZE > this.slots.length) {
      this.slots = new Int32Array(4 * this.slots.length);
      this.shift -= 2;
      for (let pair = 0; pair < count; pair++) this.store(this.slotOf(firsts[pair], seconds[pair]), pair);
    }
    return count - 1;
  }

  private store(at: number, pair: number): void {
    this.slots[at + FIRST] = this.firsts[pair];
    this.slots[at + SECOND] = this.seconds[pair];
    this.slots[at + NUMBER_PLUS_ONE] = pair + 1;
  }
}
