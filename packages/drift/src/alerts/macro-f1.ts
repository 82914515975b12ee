// Checks test means over windows. Macro F1 is not one, so they use its first-order expansion, which is.
import type { ConfusionCells } from '@chronosplit/metrics/internal';
import { toMeans } from './cell-means';
import type { Series } from './run-check';

/** For each class, its right predictions, and its true and predicted windows together. F1 is `2 * hits / totals`. */
export interface ClassSums {
  hits: Float64Array;
  totals: Float64Array;
  count: number;
}

export const noSums = (classCount: number): ClassSums => ({
  hits: new Float64Array(classCount),
  totals: new Float64Array(classCount),
  count: 0,
});

/** A window's value is `macroF1`, plus `perHit` of a class that it hits and `perTotal` of each that it counts for. */
export function linearize({ hits, totals, count }: ClassSums) {
  // Expected totals may be fractions; a class that is not expected once is absent.
  const present = [...totals.keys()].filter((code) => totals[code] >= 1);
  const [perHit, perTotal] = [0, 1].map(() => new Float64Array(totals.length));
  let macroF1 = 0;
  for (const code of present) {
    const f1 = (2 * hits[code]) / totals[code];
    const scale = count / totals[code] / present.length;
    macroF1 += f1 / present.length;
    perHit[code] = 2 * scale;
    perTotal[code] = -f1 * scale;
  }
  return { macroF1, perHit, perTotal };
}

/** A fold's labelled windows, by cell and class. */
export interface ClassCells {
  units: Int32Array;
  counts: Int32Array;
  /** Runs of four: a cell, a class, its hits and its total. */
  entries: Int32Array;
  sums: ClassSums;
}

/** The outcomes are among `classCount` classes. */
export function countClassCells(
  units: Int32Array,
  confusion: ConfusionCells,
  classCount: number,
): ClassCells {
  const counts = new Int32Array(units.length);
  const entries = new Int32Array(4 * Math.min(2 * confusion.unit.length, units.length * classCount));
  const size = listEntries(confusion, classCount, counts, entries);
  const cells = { units, counts, entries: entries.slice(0, size), sums: noSums(classCount) };
  addCells(cells.sums, cells);
  return cells;
}

/** Fills `counts` and `entries`, and gives how much of the latter is used. */
function listEntries(
  { unit, truth, outcome, count }: ConfusionCells,
  classCount: number,
  counts: Int32Array,
  entries: Int32Array,
): number {
  // Where each class last had an entry.
  const entryOf = new Int32Array(classCount).fill(-1);
  let size = 0;
  for (let i = 0, first = 0; i < unit.length; i++) {
    if (counts[unit[i]] === 0) first = size;
    counts[unit[i]] += count[i];
    const said = outcome[i] >> 1;
    for (let side = 0; side < 2; side++) {
      const code = side ? said : truth[i];
      if (code === classCount) continue;
      if (entryOf[code] < first) {
        entryOf[code] = size;
        entries[size] = unit[i];
        entries[size + 1] = code;
        size += 4;
      }
      entries[entryOf[code] + 3] += count[i];
    }
    entries[entryOf[truth[i]] + 2] += +(said === truth[i]) * count[i];
  }
  return size;
}

function addCells(
  sums: ClassSums,
  { units, counts, entries }: ClassCells,
  wanted?: ReadonlySet<number>,
): void {
  const isWanted = units.map((unit) => +(wanted?.has(unit) ?? true));
  for (let cell = 0; cell < units.length; cell++) sums.count += isWanted[cell] * counts[cell];
  for (let at = 0; at < entries.length; at += 4) {
    sums.hits[entries[at + 1]] += isWanted[entries[at]] * entries[at + 2];
    sums.totals[entries[at + 1]] += isWanted[entries[at]] * entries[at + 3];
  }
}

export const NO_CLASS_CELLS: ClassCells = {
  units: new Int32Array(0),
  counts: new Int32Array(0),
  entries: new Int32Array(0),
  sums: noSums(0),
};

/** It is expanded about the whole history, since a rare class may be absent from one fold, or perfect in it. */
export function macroF1Series(history: readonly ClassCells[], classCount: number): Series {
  const whole = noSums(classCount);
  for (const { sums } of history) {
    whole.count += sums.count;
    sums.totals.forEach((total, code) => {
      whole.totals[code] += total;
      whole.hits[code] += sums.hits[code];
    });
  }
  const { macroF1, perHit, perTotal } = linearize(whole);
  return {
    cells: history.map(({ units, counts, entries }) => {
      const values = new Float64Array(counts);
      for (let cell = 0; cell < values.length; cell++) values[cell] *= macroF1;
      addEntries(values, entries, perHit, perTotal);
      return toMeans(units, counts, values);
    }),
    pool(positions, units) {
      const sums = noSums(classCount);
      for (const position of positions) addCells(sums, history[position], units);
      return linearize(sums).macroF1;
    },
  };
}

function addEntries(
  values: Float64Array,
  entries: Int32Array,
  perHit: Float64Array,
  perTotal: Float64Array,
): void {
  for (let at = 0; at < entries.length; at += 4) {
    const code = entries[at + 1];
    values[entries[at]] += perHit[code] * entries[at + 2] + perTotal[code] * entries[at + 3];
  }
}
