import { expect, test } from 'vitest';
import { fitChange } from '../src/alerts/fit';

const cells = (units: number[], means: number[], counts = units.map(() => 50)) => ({
  units: Int32Array.from(units),
  counts: Int32Array.from(counts),
  means: Float64Array.from(means),
});

test.each([[[0, 1, 2, 3, 4]], [[0, 2047, 2048, 4096, 9999]]])(
  'a fit is the same wherever its units lie: %j',
  ([a, b, c, once, empty]) => {
    // Three units rise by 1, 2 and 3. One is in a single fold, and one has no windows in the second.
    const before = cells([a, b, c, empty], [1, 5, 9, 4]);
    const after = cells([a, b, c, once, empty], [2, 7, 12, 100, 0], [50, 50, 50, 50, 0]);
    const near = (value: number) => expect.closeTo(value, 12);
    expect(fitChange([before, after], [0, 1], 10_000)).toEqual({
      slope: near(2),
      level: near(5),
      standardError: near(1 / Math.sqrt(3)),
      jackknifeError: near(1 / Math.sqrt(3)),
      freedom: 2,
      units: Int32Array.of(a, b, c),
      countBefore: 150,
      countLatest: 150,
      latestChange: near(2),
    });
  },
);
