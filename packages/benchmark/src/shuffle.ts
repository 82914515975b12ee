import { mersenne } from 'pure-rand/generator/mersenne';

/** Shuffles in place. Each call continues one stream, so the order of calls matters. */
export type Shuffle = (items: Int32Array) => void;

const BATCH = 1024;

/** The shuffles of NumPy's `RandomState(seed)`: Fisher-Yates from the end, with masked rejection. */
export function numpyShuffle(seed: number): Shuffle {
  const generator = mersenne(seed);
  const partners = new Int32Array(BATCH);
  return (items) => {
    // Drawing a batch before swapping it lets the processor overlap the swaps' cache misses.
    for (let last = items.length - 1; last > 0; last -= BATCH) {
      const count = Math.min(BATCH, last);
      for (let drawn = 0; drawn < count;) {
        const most = last - drawn;
        const draw = generator.next() & (-1 >>> Math.clz32(most));
        partners[drawn] = draw;
        // Adds 1 if the draw is in range. A branch here would be mispredicted for a quarter of the draws.
        drawn += (draw - most - 1) >>> 31;
      }
      for (let i = 0; i < count; i++) {
        const item = items[last - i];
        items[last - i] = items[partners[i]];
        items[partners[i]] = item;
      }
    }
  };
}
