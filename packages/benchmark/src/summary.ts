import { formatShare, plural, type TextColumn, type Warning } from '@chronosplit/core/internal';
import { labelWarning } from './classes';
import type { Task } from './task';

export interface ClassShare {
  label: string;
  train: number;
  test: number;
  /** Of the training set; the shares sum to 1. */
  trainShare: number;
}

/** What is logged and stored about a split. It is plain JSON. */
export interface BenchmarkSummary {
  task: Task;
  seed: number;
  stratified: boolean;
  counts: { total: number; train: number; test: number; excluded: number };
  /** Of the rows that were split. */
  ratios: { train: number; test: number };
  /** In class order; null for regression. */
  classDistribution: ClassShare[] | null;
  classesAbsentFromTest: string[];
  /** How many test rows duplicate a training row; null if no row keys were given. */
  duplicateTestCount: number | null;
  warnings: Warning[];
}

export function classDistribution(classes: TextColumn, sizes: Int32Array, test: Int32Array): ClassShare[] {
  const { codes, values } = classes;
  const inTest = new Int32Array(values.length);
  for (let i = 0; i < test.length; i++) inTest[codes[test[i]]]++;
  const trainCount = sizes.reduce((sum, size) => sum + size, 0) - test.length;
  return values.map((label, code) => {
    const train = sizes[code] - inTest[code];
    return { label, train, test: inTest[code], trainShare: train / trainCount };
  });
}

export function classesAbsentFrom(side: 'train' | 'test', distribution: ClassShare[] | null): string[] {
  return (distribution ?? []).filter((share) => share[side] === 0).map(({ label }) => label);
}

export function absentClassWarnings(distribution: ClassShare[] | null): Warning[] {
  return [
    ...labelWarning(
      'class_absent_from_test',
      classesAbsentFrom('test', distribution),
      'No score will cover the classes that have no test row',
    ),
    ...labelWarning(
      'class_absent_from_train',
      classesAbsentFrom('train', distribution),
      'No model can learn the classes that have no training row',
    ),
  ];
}

export function duplicateWarnings(count: number, testCount: number): Warning[] {
  if (count === 0) return [];
  const share = count / testCount;
  const message = `${plural(count, 'test row duplicates', 'test rows duplicate')} a training row (${formatShare(share)} of the test set), which favours models that memorise.`;
  return [{ code: 'duplicate_rows', message, details: { count, share } }];
}
