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
import { LANES, type Terms, weigher } from './weigh';

export const RESAMPLES = 1000;

export interface Drawing {
  /** Makes one resample: for each unit drawn, adds `amount` to `weights[LANES * unit + lane]`. */
  draw(weights: Float64Array, lane: number, amount: number): void;
  /** No unit is drawn this often. */
  weightLimit: number;
  /** Where all units are equally likely, a draw moved along by any number of units is as good a draw. */
  shifts?(): number[];
}

const TERM_SIZE = 1 + PER_CLASS;

/** What each unit adds to the totals of each model. A group is a model's class, or its rejected rows. */
export class Sample {
  private readonly tally: Tally;
  private readonly groupCount: number;

  constructor(
    private readonly unitCount: number,
    private readonly modelCount: number,
    private readonly classCount: number,
  ) {
    this.groupCount = modelCount * (classCount + 1);
    this.tally = createTally(this.groupCount * unitCount * PER_CLASS);
  }

  add(unit: number, model: number, truth: number, outcome: number, count: number): void {
    const { tally, unitCount, classCount } = this;
    const first = (model * (classCount + 1) * unitCount + unit) * PER_CLASS;
    const perGroup = unitCount * PER_CLASS;
    const predicted = outcome >> 1;
    addCount(tally, first + truth * perGroup + SUPPORT, count);
    if (predicted === truth) addCount(tally, first + truth * perGroup + HITS, count);
    if (predicted < classCount) addCount(tally, first + predicted * perGroup + PREDICTED, count);
    if (outcome & 1) addCount(tally, first + classCount * perGroup, count);
  }

  /** For each model, and `withSum` then for all of them as one, its scores in each of the resamples. */
  resample({ draw, weightLimit, shifts = () => [0] }: Drawing, withSum = false): Scores[][] {
    const { unitCount, modelCount, classCount, groupCount } = this;
    const terms = listTerms(tallyEntries(this.tally), unitCount, groupCount);
    const { weights, weigh } = weigher();
    weights.fill(1, 0, LANES * unitCount);
    const packed = new Float64Array(LANES * PER_CLASS * groupCount);
    weigh(0, terms, packed);
    // Totals are whole numbers under `base`, so one float carries several resamples as its digits.
    const bits = (weightLimit * packed.reduce((most, total) => Math.max(most, total), 1)).toString(2).length;
    const digits = Math.max(1, Math.floor(53 / bits));

    const codes = allCodes(classCount);
    const totals = new Float64Array(totalsSize(classCount));
    const summed = new Float64Array(totals.length);
    const scores = Array.from({ length: modelCount + +withSum }, (): Scores[] => []);
    const score = (shift: number) => {
      weigh(shift, terms, packed);
      for (let turn = 0; turn < LANES * digits && scores[0].length < RESAMPLES; turn++) {
        summed.fill(0);
        for (let model = 0; model < modelCount; model++) {
          takeDigits(
            packed,
            LANES * PER_CLASS * (classCount + 1) * model + (turn % LANES),
            2 ** bits,
            totals,
            summed,
          );
          scores[model].push(scoreTotals(totals, codes));
        }
        if (withSum) scores[modelCount].push(scoreTotals(summed, codes));
      }
    };
    while (scores[0].length < RESAMPLES) {
      weights.fill(0, 0, LANES * unitCount);
      for (let turn = 0; turn < LANES * digits; turn++)
        draw(weights, turn % LANES, 2 ** (bits * Math.floor(turn / LANES)));
      weights.copyWithin(LANES * unitCount, 0, LANES * unitCount);
      for (const shift of shifts()) if (scores[0].length < RESAMPLES) score(shift);
    }
    return scores;
  }
}

function listTerms(
  { keys, counts }: ReturnType<typeof tallyEntries>,
  unitCount: number,
  groupCount: number,
): Terms {
  const terms = { values: new Int32Array(TERM_SIZE * keys.length), ends: new Int32Array(groupCount) };
  const { values, ends } = terms;
  for (let i = 0, at = -TERM_SIZE, previous = -1; i < keys.length; i++) {
    const term = Math.floor(keys[i] / PER_CLASS);
    const group = Math.floor(term / unitCount);
    if (term !== previous) at += TERM_SIZE;
    previous = term;
    values[at] = LANES * (term - group * unitCount);
    values[at + 1 + (keys[i] - term * PER_CLASS)] = counts[i];
    ends[group] = at + TERM_SIZE;
  }
  return terms;
}

function takeDigits(
  packed: Float64Array,
  from: number,
  base: number,
  totals: Float64Array,
  summed: Float64Array,
): void {
  for (let total = 0, at = from; total < totals.length; total++, at += LANES) {
    const higherDigits = Math.floor(packed[at] / base);
    totals[total] = packed[at] - higherDigits * base;
    summed[total] += totals[total];
    packed[at] = higherDigits;
  }
}
