import {
  gather,
  InputError,
  indexAll,
  MISSING,
  orderClasses,
  quote,
  seededRandom,
  type TextColumn,
} from '@chronosplit/core/internal';
import { binCount, chooseBins, type Feature, UNKNOWN_BIN } from './bins';
import { type BaselineModel, binFeature, listRows, softmax } from './model';

/** Bin edges and the damping are estimated from this many rows; the counts come from all. */
const SAMPLE_ROWS = 10_000;
const BISECTIONS = 16;

/** By label; a class that is not listed weighs 1. */
export type ClassWeights = Readonly<Record<string, number>>;

interface Labels {
  classOf: Int32Array;
  totals: Float64Array;
}

/** `trained` are the positions in the features of the rows that `truth` labels; by default, all. */
export function fitBaseline(
  features: readonly Feature[],
  truth: TextColumn,
  classWeights: ClassWeights = {},
  trained?: Uint32Array,
): BaselineModel {
  const { classes, ...labels } = readLabels(truth);
  const prior = weightedPrior(classes, labels.totals, classWeights);
  const rows = listRows(features, trained ?? truth.codes.length, truth.codes.length);
  const sample = sampleRows(truth.codes.length);
  const heldOut = new Float64Array(sample.length * classes.length);
  const binOf = new Uint16Array(truth.codes.length);
  const fitted = features.map((feature, index) => {
    const bins = chooseBins(feature, rows, sample);
    binFeature(bins, features, index, rows, binOf);
    return { bins, evidence: weighBins(binOf, binCount(bins), labels, sample, heldOut) };
  });
  return { classes, prior, features: fitted, damping: fitDamping(heldOut, sample, labels) };
}

export const noTrainingRows = () =>
  new InputError('empty_training_set', 'There are no rows to fit on.', 'Pass at least one labelled row.');

function readLabels({ codes, values }: TextColumn): Labels & { classes: string[] } {
  if (codes.length === 0) throw noTrainingRows();
  const rowId = codes.indexOf(MISSING);
  if (rowId >= 0) {
    throw new InputError('missing_label', 'This training row has no label.', 'Label it or leave it out.', {
      rowId,
    });
  }
  const counts = new Float64Array(values.length);
  for (let row = 0; row < codes.length; row++) counts[codes[row]]++;
  // The dictionary may also hold labels of rows that are not in training.
  const classes = orderClasses(values.filter((_, code) => counts[code] > 0));
  const positions = indexAll(values, classes);
  const totals = Float64Array.from(indexAll(classes, values), (code) => counts[code]);
  return { classes, totals, classOf: gather(positions, codes) };
}

function weightedPrior(classes: string[], totals: Float64Array, classWeights: ClassWeights): Float64Array {
  const logOdds = totals.map((total, k) => {
    const weight = Object.hasOwn(classWeights, classes[k]) ? classWeights[classes[k]] : 1;
    if (Number.isFinite(weight) && weight > 0) return Math.log(total) + Math.log(weight);
    const problem = `The weight of class ${quote(classes[k])} is ${weight}.`;
    throw new InputError('invalid_class_weight', problem, 'Give a finite number above 0.');
  });
  softmax(logOdds);
  return logOdds;
}

/** Drawn at random, because every n-th row could always hit the same one of several interleaved users or classes. */
export function sampleRows(rowCount: number): Int32Array {
  if (rowCount <= SAMPLE_ROWS) return Int32Array.from({ length: rowCount }, (_, row) => row);
  const random = seededRandom('baseline');
  return Int32Array.from({ length: SAMPLE_ROWS }, () => Math.floor(random() * rowCount)).sort();
}

/** Observed against expected rows of a class in a bin. Adding 1 to both keeps thin bins near no evidence. */
function logRatio(observed: number, inBin: number, inClass: number, rowCount: number): number {
  return Math.log((observed + 1) / ((inBin * inClass) / Math.max(rowCount, 1) + 1));
}

/** One feature's log odds by bin. Adds each sampled row's leave-one-out log odds to `heldOut`. */
function weighBins(
  binOf: Uint16Array,
  bins: number,
  { classOf, totals }: Labels,
  sample: Int32Array,
  heldOut: Float64Array,
): Float64Array {
  const [classCount, rowCount] = [totals.length, binOf.length];
  const counts = new Float64Array(bins * classCount);
  const sizes = new Float64Array(bins);
  for (let row = 0; row < rowCount; row++) counts[binOf[row] * classCount + classOf[row]]++;
  for (let cell = 0; cell < counts.length; cell++) sizes[Math.floor(cell / classCount)] += counts[cell];
  const tabulate = (lessInBin: number, lessInClass: number) =>
    counts.map((count, cell) => {
      const bin = Math.floor(cell / classCount);
      if (bin === UNKNOWN_BIN) return 0;
      const inClass = totals[cell % classCount] - lessInClass;
      return logRatio(count - lessInClass, sizes[bin] - lessInBin, inClass, rowCount - lessInBin);
    });
  const [forOthers, forOwn] = [tabulate(1, 0), tabulate(1, 1)];
  for (let i = 0; i < sample.length; i++) {
    for (let k = 0; k < classCount; k++) {
      const table = k === classOf[sample[i]] ? forOwn : forOthers;
      heldOut[i * classCount + k] += table[binOf[sample[i]] * classCount + k];
    }
  }
  return tabulate(0, 0);
}

/** The damping with the lowest leave-one-out log loss, which is convex in it. */
function fitDamping(heldOut: Float64Array, sample: Int32Array, { classOf, totals }: Labels): number {
  const logPrior = totals.map(Math.log);
  const odds = new Float64Array(totals.length);
  let [low, high] = [0, 1];
  for (let step = 0; step < BISECTIONS; step++) {
    const damping = (low + high) / 2;
    let slope = 0;
    for (let i = 0; i < sample.length; i++) {
      const at = i * odds.length;
      const actual = heldOut[at + classOf[sample[i]]];
      for (let k = 0; k < odds.length; k++) odds[k] = logPrior[k] + damping * heldOut[at + k];
      softmax(odds);
      for (let k = 0; k < odds.length; k++) slope += odds[k] * (heldOut[at + k] - actual);
    }
    if (slope > 0) high = damping;
    else low = damping;
  }
  return (low + high) / 2;
}
