import { addCount, createTally, type Tally, tallyEntries } from '../counts/tally';
import {
  allCodes,
  HITS,
  PER_CLASS,
  PREDICTED,
  type Scores,
  SUPPORT,
  scoreTotals,
  totalsSize,
} from '../scores';

export const RESAMPLES = 1000;

/** How many weights each unit has side by side, so that one pass over the totals serves them all. */
export const LANES = 4;

/** Makes one resample: for each unit drawn, adds `amount` to `weights[LANES * unit + lane]`. */
export type Draw = (weights: Float64Array, lane: number, amount: number) => void;

/** What each unit adds to the totals of each model. */
export class Sample {
  private readonly tally: Tally;
  private readonly size: number;

  constructor(
    private readonly unitCount: number,
    private readonly modelCount: number,
    private readonly classCount: number,
  ) {
    this.size = totalsSize(classCount);
    this.tally = createTally(modelCount * this.size * unitCount);
  }

  add(unit: number, model: number, truth: number, outcome: number, count: number): void {
    const { tally, unitCount, size } = this;
    const first = model * size * unitCount + unit;
    const predicted = outcome >> 1;
    addCount(tally, first + (PER_CLASS * truth + SUPPORT) * unitCount, count);
    if (predicted === truth) addCount(tally, first + (PER_CLASS * truth + HITS) * unitCount, count);
    if (predicted < this.classCount)
      addCount(tally, first + (PER_CLASS * predicted + PREDICTED) * unitCount, count);
    if (outcome & 1) addCount(tally, first + (size - 1) * unitCount, count);
  }

  /** For each model, its scores in each of the resamples, which draw `drawCount` units. */
  resample(drawCount: number, draw: Draw): Scores[][] {
    const { unitCount, modelCount, size } = this;
    const { keys, counts } = tallyEntries(this.tally);
    const weightAt = new Int32Array(keys.length);
    const ends = new Int32Array(modelCount * size);
    let largest = 1;
    for (let i = 0; i < keys.length; i++) {
      const total = Math.floor(keys[i] / unitCount);
      weightAt[i] = LANES * (keys[i] - total * unitCount);
      ends[total] = i + 1;
      largest = Math.max(largest, counts[i]);
    }
    // Totals are whole numbers under `base`, so one float carries several resamples as its digits.
    const bits = (drawCount * largest).toString(2).length;
    const base = 2 ** bits;
    const digits = Math.max(1, Math.floor(53 / bits));

    const codes = allCodes(this.classCount);
    const weights = new Float64Array(LANES * unitCount);
    const packed = new Float64Array(LANES * ends.length);
    const totals = new Float64Array(size);
    const scores = Array.from({ length: modelCount }, (): Scores[] => []);
    for (let done = 0; done < RESAMPLES; done += LANES * digits) {
      const turns = Math.min(LANES * digits, RESAMPLES - done);
      weights.fill(0);
      for (let turn = 0; turn < turns; turn++)
        draw(weights, turn % LANES, 2 ** (bits * Math.floor(turn / LANES)));
      weigh(weights, weightAt, counts, ends, packed);
      for (let turn = 0; turn < turns; turn++) {
        for (let model = 0, at = turn % LANES; model < modelCount; model++) {
          for (let total = 0; total < size; total++, at += LANES) {
            const higherDigits = Math.floor(packed[at] / base);
            totals[total] = packed[at] - higherDigits * base;
            packed[at] = higherDigits;
          }
          scores[model].push(scoreTotals(totals, codes));
        }
      }
    }
    return scores;
  }
}

function weigh(
  weights: Float64Array,
  weightAt: Int32Array,
  counts: Uint32Array,
  ends: Int32Array,
  sums: Float64Array,
): void {
  for (let total = 0, i = 0; total < ends.length; total++) {
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    for (const end = ends[total]; i < end; i++) {
      const at = weightAt[i];
      const count = counts[i];
      a += count * weights[at];
      b += count * weights[at + 1];
      c += count * weights[at + 2];
      d += count * weights[at + 3];
    }
    sums[LANES * total] = a;
    sums[LANES * total + 1] = b;
    sums[LANES * total + 2] = c;
    sums[LANES * total + 3] = d;
  }
}
