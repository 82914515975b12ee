import { numpyShuffle, type Shuffle } from './shuffle';

export const SEED = 42;

/** Row positions, from 0, in shuffled order. */
export interface Partition {
  train: Int32Array;
  test: Int32Array;
}

export const testCountOf = (total: number) => Math.ceil(total / 5);

/** Reorders `rows`. */
export function shuffledPartition(rows: Int32Array): Partition {
  numpyShuffle(SEED)(rows);
  const testCount = testCountOf(rows.length);
  return { train: rows.slice(testCount), test: rows.slice(0, testCount) };
}

/** Takes the rows grouped by class, in class order, with each class's size. Reorders them. */
export function stratifiedPartition(rows: Int32Array, sizes: Int32Array): Partition {
  const shuffle = numpyShuffle(SEED);
  const test = new Int32Array(testCountOf(rows.length));
  const train = new Int32Array(rows.length - test.length);
  const trainSizes = apportion(sizes, train.length, shuffle);
  // The test set takes all that is left, but scikit-learn apportions that too, and rounding can use up draws.
  const leftOver = sizes.map((size, code) => size - trainSizes[code]);
  apportion(leftOver, test.length, shuffle);

  let trainFilled = 0;
  let start = 0;
  for (let code = 0; code < sizes.length; code++) {
    const members = rows.subarray(start, start + sizes[code]);
    shuffle(members);
    train.set(members.subarray(0, trainSizes[code]), trainFilled);
    test.set(members.subarray(trainSizes[code]), start - trainFilled);
    trainFilled += trainSizes[code];
    start += sizes[code];
  }
  shuffle(train);
  shuffle(test);
  return { train, test };
}

/** Allocates `places` by largest remainder, and breaks ties at random. */
function apportion(sizes: Int32Array, places: number, shuffle: Shuffle): Int32Array {
  const total = sizes.reduce((sum, size) => sum + size, 0);
  const shares = new Int32Array(sizes.length);
  const byRemainder = new Map<number, number[]>();
  let open = places;
  for (let code = 0; code < sizes.length; code++) {
    // Floats, in this order: exact arithmetic finds other ties, and so other rows than scikit-learn's.
    const quota = (sizes[code] / total) * places;
    shares[code] = Math.floor(quota);
    open -= shares[code];
    const remainder = quota - shares[code];
    const tied = byRemainder.get(remainder);
    if (tied) tied.push(code);
    else byRemainder.set(remainder, [code]);
  }
  for (const [, codes] of [...byRemainder].sort(([a], [b]) => b - a)) {
    if (open <= 0) break;
    const tied = Int32Array.from(codes);
    shuffle(tied);
    for (const code of tied.subarray(0, open)) shares[code]++;
    open -= tied.length;
  }
  return shares;
}
