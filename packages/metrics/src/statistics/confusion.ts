import type { Metric } from '../registry';
import { mapHeldRows, type Shape, type SliceStatistic, type Statistic } from './statistic';
import { addCount, addTally, createTally, type Tally, tallyEntries } from './tally';

/** What a classifier's metrics are made of: three counts for each class, and the rejected rows. */
export class ConfusionTotal {
  readonly hits: Float64Array;
  readonly support: Float64Array;
  readonly predicted: Float64Array;
  count = 0;
  rejected = 0;
  /** The classes to go through, in order. They include all that occur. */
  classes: readonly number[];

  constructor(private readonly classCount: number) {
    [this.hits, this.support, this.predicted] = [0, 1, 2].map(() => new Float64Array(classCount));
    this.classes = [...this.hits.keys()];
  }

  /** A negative count takes rows away. */
  add(truth: number, outcome: number, count: number): void {
    const predicted = outcome >> 1;
    this.count += count;
    this.support[truth] += count;
    if (predicted === truth) this.hits[truth] += count;
    if (predicted < this.classCount) this.predicted[predicted] += count;
    if (outcome & 1) this.rejected += count;
  }

  /** Adds a run of cells, each `times` over. With `acceptedOnly`, leaves out the rejected. */
  addCells(
    { truth, outcome, count }: Cells,
    from: number,
    to: number,
    times = 1,
    acceptedOnly = false,
  ): this {
    for (let i = from; i < to; i++)
      if (!(acceptedOnly && outcome[i] & 1)) this.add(truth[i], outcome[i], times * count[i]);
    return this;
  }

  sum(ofClass: (code: number) => number): number {
    let sum = 0;
    for (let i = 0; i < this.classes.length; i++) sum += ofClass(this.classes[i]);
    return sum;
  }

  f1(code: number): number | null {
    return ratio(2 * this.hits[code], this.support[code] + this.predicted[code]);
  }
}

export const ratio = (part: number, whole: number) => (whole ? part / whole : null);

/** The confusion cells that occur, in order of `unit`: a group's first pool, its second, and so on. */
export type Cells = Record<'unit' | 'truth' | 'outcome' | 'count', Int32Array>;

const outcomeCount = (classCount: number) => 2 * (classCount + 1);
const cellCount = (classCount: number) => classCount * outcomeCount(classCount);

export const confusion: Statistic<Tally> = {
  create: ({ groupCount, poolCount, classCount }) =>
    createTally(groupCount * poolCount * cellCount(classCount)),

  add(tally, { poolCount, classCount }, { size, pool, truth, outcome }, group) {
    const outcomes = outcomeCount(classCount);
    const poolMask = poolCount === 1 ? 0 : -1;
    for (let i = 0; i < size; i++) {
      if (group[i] < 0) continue;
      const unit = group[i] * poolCount + (pool[i] & poolMask);
      addCount(tally, (unit * classCount + truth[i]) * outcomes + outcome[i], 1);
    }
  },

  merge(into, from, { poolCount, classCount }, groupOf) {
    if (!groupOf) return addTally(into, from);
    const cells = poolCount * cellCount(classCount);
    const { keys, counts } = tallyEntries(from);
    for (let i = 0; i < keys.length; i++)
      addCount(into, groupOf[Math.floor(keys[i] / cells)] * cells + (keys[i] % cells), counts[i]);
  },
};

export function readCells(tally: Tally, classCount: number): Cells {
  const { keys, counts } = tallyEntries(tally);
  const [unit, truth, outcome] = [0, 1, 2].map(() => new Int32Array(keys.length));
  const [cells, outcomes] = [cellCount(classCount), outcomeCount(classCount)];
  for (let i = 0; i < keys.length; i++) {
    unit[i] = Math.floor(keys[i] / cells);
    const cell = (keys[i] - unit[i] * cells) | 0;
    truth[i] = cell / outcomes;
    outcome[i] = cell - truth[i] * outcomes;
  }
  return { unit, truth, outcome, count: new Int32Array(counts.buffer) };
}

/** Each unit that has cells, and where they are. */
export function* runsOfUnits({ unit }: Cells): Generator<{ unit: number; from: number; to: number }> {
  for (let from = 0, to = 0; from < unit.length; from = to) {
    while (to < unit.length && unit[to] === unit[from]) to++;
    yield { unit: unit[from], from, to };
  }
}

/** The cells of some groups, added up by pool. The groups must follow one another. */
export function cellsOfGroups(
  all: Cells,
  { poolCount, classCount }: Shape,
  groups: readonly number[],
): Cells {
  const tally = createTally(poolCount * cellCount(classCount));
  const [first, end] = [groups[0] * poolCount, (groups[groups.length - 1] + 1) * poolCount];
  for (let i = firstAtLeast(all.unit, first); i < all.unit.length && all.unit[i] < end; i++) {
    const row = (all.unit[i] % poolCount) * classCount + all.truth[i];
    addCount(tally, row * outcomeCount(classCount) + all.outcome[i], all.count[i]);
  }
  return readCells(tally, classCount);
}

function firstAtLeast(sorted: Int32Array, value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Scoring every kind of mistake anew costs its number times the classes. */
const MAX_EXACT_STEPS = 2e7;

/** `cells` has a unit for each pool. `metrics` are those that will be asked for. */
export function readConfusion(
  cells: Cells,
  classCount: number,
  metrics: readonly Metric<ConfusionTotal>[],
): SliceStatistic<ConfusionTotal> {
  const total = new ConfusionTotal(classCount).addCells(cells, 0, cells.count.length);
  let byPool: Float64Array[] | undefined;

  /** Gives how far the metric moves without one row of a cell. */
  function rowDeviations(metric: Metric<ConfusionTotal>): (truth: number, outcome: number) => number {
    const estimate = metric.value(total) ?? Number.NaN;
    const known = new Map<number, number>();
    const exactly = (truth: number, outcome: number) => {
      const key = truth * outcomeCount(classCount) + outcome;
      let deviation = known.get(key);
      if (deviation !== undefined) return deviation;
      total.add(truth, outcome, -1);
      deviation = (metric.value(total) ?? Number.NaN) - estimate;
      total.add(truth, outcome, 1);
      known.set(key, deviation);
      return deviation;
    };
    if (cells.count.length * classCount <= MAX_EXACT_STEPS) return exactly;
    // Approximates a mistake as two independent parts: a false negative of its truth and a false positive of its
    // prediction.
    const falseAlarms = total.predicted.map((_, code) => {
      total.predicted[code]--;
      const deviation = (metric.value(total) ?? Number.NaN) - estimate;
      total.predicted[code]++;
      return deviation;
    });
    return (truth, outcome) => {
      const predicted = outcome >> 1;
      if (predicted === truth || predicted === classCount) return exactly(truth, outcome);
      return exactly(truth, 2 * classCount + (outcome & 1)) + falseAlarms[predicted];
    };
  }

  return {
    total,
    withoutEachPool(metric) {
      byPool ??= poolDeviations(total, cells, metrics);
      return { values: byPool[metrics.indexOf(metric)] };
    },
    withoutEachRow(metric, held) {
      const deviation = rowDeviations(metric);
      return mapHeldRows(held, ({ truth, outcome }, row) => deviation(truth[row], outcome[row]));
    },
    withoutAnyRow(metric) {
      const deviation = rowDeviations(metric);
      const values = Float64Array.from(cells.truth, (truth, i) => deviation(truth, cells.outcome[i]));
      return [{ values, counts: Float64Array.from(cells.count) }];
    },
  };
}

/** For each metric, how far it moves without each pool. Taking a pool out costs more than scoring, so it is done once. */
function poolDeviations(
  total: ConfusionTotal,
  cells: Cells,
  metrics: readonly Metric<ConfusionTotal>[],
): Float64Array[] {
  const runs = [...runsOfUnits(cells)];
  const estimates = metrics.map((metric) => metric.value(total) ?? Number.NaN);
  const deviations = metrics.map(() => new Float64Array(runs.length));
  runs.forEach(({ from, to }, pool) => {
    total.addCells(cells, from, to, -1);
    for (let index = 0; index < metrics.length; index++)
      deviations[index][pool] = (metrics[index].value(total) ?? Number.NaN) - estimates[index];
    total.addCells(cells, from, to);
  });
  return deviations;
}
