import { seededRandom } from '@chronosplit/core';
import { randomBinomial } from 'd3-random';
import { type Cells, distinctUnits } from '../counts/cells';
import { COHORTS } from '../counts/counts';
import type { Scores } from '../scores';
import { type Drawing, Sample } from './sample';
import { LANES, MOST_UNITS } from './weigh';

// Past `MOST_UNITS` or this many cells, units are first dealt at random into pools, and the pools are resampled. A sum
// over pools has the same expected variance as a sum over units, and the cost stops growing.
const MOST_CELLS = 2000;
const POOLS = 2000;
/** A unit is drawn this often in about one resample in 10^14. */
const EVEN_WEIGHT_LIMIT = 16;
// Shifted uses of one draw correlate by about one over the root of the units, so only many units get them.
const UNITS_PER_USE = 250;
const MOST_USES = 8;

/** Resamples whole users or days. Every model must have the same units, and gets the same draws. */
export function resampleUnits(models: readonly Cells[], classCount: number, seed: string): Scores[][] {
  const { sample, placeOf, drawing } = planDraws(models[0], models.length, classCount, seed);
  models.forEach(
    (cells, model) => void addUnits(sample, new Int32Array(cells.count.length).fill(model), cells, placeOf),
  );
  return sample.resample(drawing);
}

/** Resamples all users, and scores the seen, the unseen and all in each resample. */
export function resampleCohorts(cells: Cells, classCount: number, seed: string): Scores[][] {
  const { sample, placeOf, drawing } = planDraws(cells, COHORTS, classCount, seed);
  addUnits(sample, cells.cohort, cells, placeOf);
  return sample.resample(drawing, true);
}

function planDraws(cells: Cells, modelCount: number, classCount: number, seed: string) {
  const random = seededRandom('bootstrap', seed);
  const found = distinctUnits(cells).length;
  const unitCount = found > MOST_UNITS ? POOLS : found;
  const placeOf = new Int32Array(found).map((_, rank) => rank % unitCount);
  if (unitCount < found) shuffle(placeOf, random);
  return {
    sample: new Sample(unitCount, modelCount, classCount),
    placeOf,
    drawing: drawEvenly(unitCount, random),
  };
}

function addUnits(
  sample: Sample,
  model: Int32Array,
  { unit, truth, outcome, count }: Cells,
  placeOf: Int32Array,
): void {
  for (let i = 0, rank = 0; i < count.length; i++) {
    if (i > 0 && unit[i] !== unit[i - 1]) rank++;
    sample.add(placeOf[rank], model[i], truth[i], outcome[i], count[i]);
  }
}

/** Resamples rows, as a multinomial over cells. Cell `i` of every model must hold the same rows. */
export function resampleRows(models: readonly Cells[], classCount: number, seed: string): Scores[][] {
  const random = seededRandom('bootstrap', seed);
  const { count } = models[0];
  const isPooled = count.length > MOST_CELLS;
  const sample = new Sample(isPooled ? POOLS : count.length, models.length, classCount);
  for (let i = 0; i < count.length; i++) {
    for (let left = isPooled ? count[i] : 1; left > 0; left--) {
      const unit = isPooled ? Math.floor(random() * POOLS) : i;
      for (let model = 0; model < models.length; model++) {
        sample.add(unit, model, models[model].truth[i], models[model].outcome[i], 1);
      }
    }
  }
  if (isPooled) return sample.resample(drawEvenly(POOLS, random));

  const rows = count.reduce((sum, cell) => sum + cell, 0);
  const binomial = randomBinomial.source(random);
  return sample.resample({
    weightLimit: rows + 1,
    draw(weights, lane, amount) {
      for (let i = 0, toDraw = rows, remaining = rows; toDraw > 0; remaining -= count[i++]) {
        const drawn = binomial(toDraw, count[i] / remaining)();
        weights[LANES * i + lane] += drawn * amount;
        toDraw -= drawn;
      }
    },
  });
}

function drawEvenly(unitCount: number, random: () => number): Drawing {
  let counter = (random() * 2 ** 32) | 0;
  const uses = Math.min(MOST_USES, Math.ceil(unitCount / UNITS_PER_USE));
  return {
    weightLimit: EVEN_WEIGHT_LIMIT,
    draw(weights, lane, amount) {
      counter = drawUnits(counter, unitCount, weights, lane, amount);
    },
    shifts: () =>
      Array.from({ length: uses }, (_, use) => use && Math.floor(((use + random()) * unitCount) / uses)),
  };
}

/** SplitMix32 in line, because there are tens of millions of draws. Returns its next state. */
function drawUnits(
  from: number,
  unitCount: number,
  weights: Float64Array,
  lane: number,
  amount: number,
): number {
  const scale = unitCount / 2 ** 31;
  const lanes = LANES | 0;
  let counter = from | 0;
  for (let draw = 0; draw < unitCount; draw++) {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    weights[lanes * (((bits >>> 1) * scale) | 0) + lane] += amount;
  }
  return counter;
}

function shuffle(values: Int32Array, random: () => number): void {
  for (let last = values.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    const value = values[last];
    values[last] = values[other];
    values[other] = value;
  }
}
