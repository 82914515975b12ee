// A permutation test for PSI. A user's windows of one day are alike, so PSI is high between any two folds of few
// users. Reassigning each user's days between the two folds at random shows how high it gets without drift.
import { DAY, MISSING, seededRandom } from '@chronosplit/core/internal';
import { type Panel, partOf } from '../panel';
import { psi } from './psi';

const [SHUFFLES, MAX_REACHING] = [99, 4];
/** Beyond about this many days of users, a sample of the users is shuffled. */
const MAX_BLOCKS = 1500;

/** A block is a group of windows that is permuted as a whole. */
export interface Shuffles {
  /** For the rows of the reference and then of the fold, their block, or `MISSING` outside the sample. */
  blockOf: Int32Array[];
  blockCount: number;
  /** The blocks that are in the fold: first as it is, and then after each shuffle. */
  permutations: Int32Array[];
}

export function planShuffles(panel: Panel, reference: number, fold: number): Shuffles {
  const sides = [panel.folds[reference], panel.folds[fold]];
  const { start, end } = sides[1];
  const days = Math.max(7, Math.min(31, Math.round((end - start) / DAY)));
  const usersOf = sides.map(({ units }) => (panel.hasUsers ? units : units.map(() => 0)));
  const isShared = new Set(usersOf[0]).intersection(new Set(usersOf[1]));
  const mostBlocks = sides.reduce(
    (sum, { rows }, side) => sum + Math.min(rows.length, new Set(usersOf[side]).size * days),
    0,
  );
  const isSampled = (user: number) => (Math.imul(user, 0x9e3779b1) >>> 0) / 2 ** 32 < MAX_BLOCKS / mostBlocks;

  // Blocks are permuted within their stratum. Users who are in only one of the folds are one stratum, and a block
  // each.
  const strata = new Map<number, number[][]>();
  let blockCount = 0;
  const blockOf = sides.map((side, index) => {
    const known = new Map<number, number>();
    return side.cell.map((cell, i) => {
      const user = usersOf[index][cell];
      if (!isSampled(user)) return MISSING;
      const stratum = isShared.has(user) ? user : MISSING;
      const key = user * days + (stratum === MISSING ? 0 : partOf(side, panel.start[side.rows[i]], days));
      if (!known.has(key)) {
        known.set(key, blockCount);
        if (!strata.has(stratum)) strata.set(stratum, [[], []]);
        strata.get(stratum)?.[index].push(blockCount++);
      }
      return known.get(key) as number;
    });
  });

  const random = seededRandom('psi', start);
  const deal = (isShuffled: boolean) =>
    Int32Array.from(
      [...strata.values()].flatMap(([before, now]) =>
        isShuffled ? draw([...before, ...now], now.length, random) : now,
      ),
    );
  return {
    blockOf,
    blockCount,
    permutations: Array.from({ length: SHUFFLES + 1 }, (_, index) => deal(index > 0)),
  };
}

function draw(blocks: number[], count: number, random: () => number): number[] {
  for (let i = 0; i < count; i++) {
    const other = i + Math.floor(random() * (blocks.length - i));
    [blocks[i], blocks[other]] = [blocks[other], blocks[i]];
  }
  return blocks.slice(0, count);
}

/** Whether under 5% of the shuffles reach the folds' own PSI. A row whose bin is `MISSING` is left out. */
export function beatsShuffles(
  { blockOf, blockCount, permutations }: Shuffles,
  binsOfSides: readonly (Uint8Array | Int32Array)[],
  binCount: number,
): boolean {
  const [counts, all] = [new Int32Array(blockCount * binCount), new Int32Array(binCount)];
  binsOfSides.forEach((bins, side) => {
    const blocks = blockOf[side];
    for (let i = 0; i < bins.length; i++) {
      if (blocks[i] === MISSING || bins[i] === MISSING) continue;
      counts[bins[i] * blockCount + blocks[i]]++;
      all[bins[i]]++;
    }
  });
  const [before, now] = [new Int32Array(binCount), new Int32Array(binCount)];
  const psiOf = (blocks: Int32Array) => {
    for (let bin = 0; bin < binCount; bin++) {
      now[bin] = sumOfBlocks(counts, bin * blockCount, blocks);
      before[bin] = all[bin] - now[bin];
    }
    return psi(before, now) ?? 0;
  };
  const own = psiOf(permutations[0]) * (1 - 1e-12);
  let reaching = 0;
  return permutations.slice(1).every((blocks) => psiOf(blocks) < own || ++reaching <= MAX_REACHING);
}

function sumOfBlocks(counts: Int32Array, first: number, blocks: Int32Array): number {
  let sum = 0;
  for (let i = 0; i < blocks.length; i++) sum += counts[first + blocks[i]];
  return sum;
}
