import { mkdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '@chronosplit/core/internal';
import { makeScratchFolder, readOptions } from '@chronosplit/io/internal';
import { metricNamed, valueIn } from '@chronosplit/metrics/internal';
import * as z from 'zod';
import { type EvaluateContext, evaluateFiles } from '../evaluate/evaluate-files';
import type { EvaluateFilesOptions } from '../evaluate/options';
import { type AnyEvaluationSummary, METRICS_FILE } from '../evaluate/write-evaluation';
import { readJsonObject } from '../json-file';
import { outputOptions } from '../output';
import { COLUMN_OPTIONS, copyWithUsualColumns, type FileOptions } from './usual-columns';

/** A finished evaluation: its folder, and the options that made it. */
const evaluated = z.custom<{ folder: string; options: Omit<EvaluateFilesOptions, 'out'> }>(
  (value) => value !== undefined,
  { error: 'expected a finished evaluation' },
);
export const compareEvaluationsOptions = z.strictObject({
  first: evaluated,
  second: evaluated,
  ...outputOptions.shape,
});

/** The options that say how one file is read, which `evaluate` would apply to both. */
const FILE_OPTIONS = [...Object.keys(readOptions.shape), ...COLUMN_OPTIONS] as (keyof FileOptions)[];
/** Sums are exact, so the same rows give the same score but for rounding. */
const TOLERANCE = 1e-9;

/** Scores the models of two evaluations on the same rows, for their paired difference. */
export async function compareEvaluations(
  { first, second, out }: z.input<typeof compareEvaluationsOptions>,
  context: EvaluateContext = {},
): Promise<AnyEvaluationSummary> {
  const both = [first, second];
  const results = (await Promise.all(
    both.map(({ folder }) => readJsonObject(join(folder, METRICS_FILE))),
  )) as unknown as AnyEvaluationSummary[];
  const [ours, theirs] = results.map(({ snapshot }) => [snapshot?.id, snapshot?.split]);
  if (!isDeepStrictEqual(ours, theirs)) {
    throw new InputError(
      'row_mismatch',
      'These models were scored on different rows, so their scores cannot be compared.',
      'Score both on the same partition of one snapshot.',
    );
  }
  const options = { ...first.options, against: second.options.predictions };
  const scratch = makeScratchFolder();
  try {
    // A lone column of probabilities is for the positive class, so that too decides how a file is read.
    const reading = [...FILE_OPTIONS, 'positive'] as const;
    if (reading.some((name) => !isDeepStrictEqual(first.options[name], second.options[name]))) {
      for (const [index, name] of (['predictions', 'against'] as const).entries()) {
        const folder = join(scratch.path, name);
        await mkdir(folder);
        options[name] = join(folder, basename(options[name]).replace(/(\.\w+)?(\.gz)?$/i, '.parquet'));
        await copyWithUsualColumns(both[index].options, results[index], options[name]);
      }
      for (const name of FILE_OPTIONS) delete options[name];
    }
    const compared = await evaluateFiles<AnyEvaluationSummary>(
      {
        ...options,
        againstRecord: second.options.record,
        dropTrained: first.options.dropTrained || second.options.dropTrained,
        gates: [],
        out,
      },
      context,
    );
    checkScoresKept(compared, results);
    return compared;
  } finally {
    scratch.remove();
  }
}

/** Two files with labels of their own may be of different rows, and only their scores would show it. */
function checkScoresKept(compared: AnyEvaluationSummary, [first, second]: AnyEvaluationSummary[]): void {
  // Many distinct probabilities are ranked in bins, so a metric of ranks need not come out exactly the same.
  const metric = metricNamed(compared.task === 'regression' ? 'mae' : 'macroF1');
  if ([compared, first, second].some(({ droppedRows }) => droppedRows?.total)) return;
  const isKept = (now: object | null | undefined, before: object | null) => {
    const [a, b] = [now, before].map((slice) => valueIn(slice, metric) ?? 0);
    return Math.abs(a - b) <= TOLERANCE * Math.max(1, Math.abs(b));
  };
  if (isKept(compared.overall, first.overall) && isKept(compared.against?.overall, second.overall)) return;
  throw new InputError(
    'row_mismatch',
    'On the same rows and labels, these models do not get the scores that each got alone.',
    'Score both with the same labels and settings.',
  );
}
