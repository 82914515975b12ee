import { scramble } from './hash';
import { MISSING } from './text-column';

/** Numbers pairs of integers from 0 as they are first met. A Map would need a string for each key. */
export class PairNumbering {
  readonly firsts: number[] = [];
  readonly seconds: number[] = [];
  private slots = new Int32Array(1024).fill(MISSING);

  numberOf(first: number, second: number): number {
    const slot = this.slotOf(first, second);
    if (this.slots[slot] !== MISSING) return this.slots[slot];
    this.slots[slot] = this.firsts.length;
    this.seconds.push(second);
    const count = this.firsts.push(first);
    if (2 * count > this.slots.length) {
      this.slots = new Int32Array(4 * this.slots.length).fill(MISSING);
      for (let pair = 0; pair < count; pair++)
        this.slots[this.slotOf(this.firsts[pair], this.seconds[pair])] = pair;
    }
    return count - 1;
  }

  private slotOf(first: number, second: number): number {
    const { slots, firsts, seconds } = this;
    const mask = slots.length - 1;
    let slot = scramble(scramble(first) + second) & mask;
    while (slots[slot] !== MISSING && (firsts[slots[slot]] !== first || seconds[slots[slot]] !== second)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }
}
