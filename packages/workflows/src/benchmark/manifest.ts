import type { BenchmarkSummary } from '@chronosplit/benchmark/internal';
import { command, InputError, msg, option } from '@chronosplit/core/internal';
import type { OutputFormat } from '@chronosplit/io/internal';
import type { FileRecord, FORMAT_VERSION, InputRecord } from '@chronosplit/snapshot/internal';
import { readManifest } from '../snapshot-folder';
import type { CheckedBenchmarkOptions } from './options';

/** The `row_id`s of the test rows that duplicate a training row. It is written only if there are any. */
export const DUPLICATES_FILE = 'duplicates.parquet';

/**
 * Beside it lie `train` and `test`, with the source's columns and `output.rowIdColumn`, and `excluded` if
 * rows were dropped. It holds no clock time, host or absolute path.
 */
export interface BenchmarkManifest extends BenchmarkSummary {
  formatVersion: typeof FORMAT_VERSION;
  kind: 'benchmark';
  /** Hashes the inputs' content and all that decides the rows, the target and the features. */
  id: string;
  /** The column's name as the source spells it. */
  target: string;
  features: string[];
  /** In class order; null for regression. Read the target with `readTarget`, which merges `1` and `1.0`. */
  classes: string[] | null;
  /** With `inputs` and `out`, these make `benchmarkSplitFiles` write the same snapshot again. */
  options: Omit<CheckedBenchmarkOptions, 'inputs' | 'out' | 'force'>;
  /** See `READING_VERSION`. Absent for the first. */
  readingVersion?: number;
  output: { format: OutputFormat; rowIdColumn: string; separator: string | null };
  inputs: Omit<InputRecord, 'role'>[];
  outputs: FileRecord[];
}

export const benchmarkPartFile = ({ output }: Pick<BenchmarkManifest, 'output'>, part: string) =>
  `${part}.${output.format}`;

export async function readBenchmarkManifest(folder: string): Promise<BenchmarkManifest> {
  const manifest = await readManifest(folder);
  if (manifest.kind === 'benchmark') return manifest as BenchmarkManifest;
  throw new InputError(
    'wrong_snapshot_kind',
    'This is a snapshot of windows in time, not a benchmark.',
    msg`Use ${command('evaluate')} with ${option('against')}, or name a folder that ${command('benchmark split')} wrote.`,
    { file: folder },
  );
}
