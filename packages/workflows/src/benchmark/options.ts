import { benchmarkOptions, refuseSplitSettings } from '@chronosplit/benchmark/internal';
import { columnOption, parseOptions } from '@chronosplit/core/internal';
import { outputFormat, readOptions } from '@chronosplit/io/internal';
import { evaluateOptions } from '@chronosplit/metrics/internal';
import * as z from 'zod';
import { outputOptions } from '../output';

export const benchmarkSplitFilesOptions = z.strictObject({
  inputs: z.array(z.string().min(1), { error: 'expected the files, folders or globs to split' }).min(1),
  target: z.string({ error: 'expected the column to predict' }).min(1),
  features: z.array(columnOption).min(1).optional(),
  ignore: z.array(columnOption).optional(),
  format: outputFormat.optional(),
  rowIdColumn: columnOption.default('row_id'),
  ...benchmarkOptions.shape,
  ...outputOptions.shape,
  ...readOptions.shape,
});
export type BenchmarkSplitFilesOptions = z.input<typeof benchmarkSplitFilesOptions>;
export type CheckedBenchmarkOptions = z.output<typeof benchmarkSplitFilesOptions>;

export function checkBenchmarkOptions(options: BenchmarkSplitFilesOptions): CheckedBenchmarkOptions {
  refuseSplitSettings(Object.keys(options));
  return parseOptions(benchmarkSplitFilesOptions, options);
}

export const benchmarkCompareOptions = z.strictObject({
  predictions: z.array(z.string().min(1), { error: 'expected a file of predictions for each model' }).min(1),
  snapshot: z.string({ error: 'expected the folder that `benchmark split` wrote' }).min(1),
  names: z.array(z.string().min(1)).optional(),
  rankBy: z.string().optional(),
  positive: evaluateOptions.shape.positive,
  prediction: columnOption.optional(),
  probabilities: z.array(columnOption).min(1).optional(),
  rowIdColumn: columnOption.optional(),
  ...outputOptions.shape,
  ...readOptions.shape,
});
export type BenchmarkCompareOptions = z.input<typeof benchmarkCompareOptions>;
export type CheckedCompareOptions = z.output<typeof benchmarkCompareOptions>;
