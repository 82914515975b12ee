import { command, InputError, msg, parseOptions, quoteList } from '@chronosplit/core/internal';
import * as z from 'zod';

export const benchmarkOptions = z.strictObject({
  task: z.enum(['classification', 'regression']).optional().describe('Default: inferred from the target'),
  dropInvalid: z.boolean().default(false).describe('Leave out the rows that have no usable target'),
  independentRows: z.boolean().default(false).describe('Shuffle a table that looks like windows of users'),
});

export type BenchmarkOptions = z.input<typeof benchmarkOptions>;

const SPLIT_SETTING =
  /^((random)?seed|randomstate|(no)?(shuffle|stratify)|stratified|k?folds?|cv|(train|test|validation|split)?(size|ratios?|fraction|share)?)$/;

const FOLDS_ADVICE = msg` For rows in time, use ${command('split')}, and ${command('folds')} to tune. Independent rows can be cross-validated within the training set.`;

/** Refuses any option or flag name, such as `testSize` or `--seed`, that would change the split. */
export function refuseSplitSettings(names: readonly string[]): void {
  const refused = names.filter((name) => {
    const letters = name.toLowerCase().replace(/[-_]/g, '');
    return letters !== '' && SPLIT_SETTING.test(letters);
  });
  if (refused.length === 0) return;
  throw new InputError(
    'fixed_split',
    `${quoteList(refused)} cannot be set. The benchmark split is always 80/20, shuffled with seed 42, so that every model is scored on the same rows and nobody can pick a split that flatters one.`,
    msg`Remove ${refused.length === 1 ? 'it' : 'them'} and run again.${refused.some((name) => /fold|cv|shuffle/i.test(name)) ? FOLDS_ADVICE : ''}`,
  );
}

export function parseBenchmarkOptions(options: unknown): z.output<typeof benchmarkOptions> {
  refuseSplitSettings(typeof options === 'object' ? Object.keys(options ?? {}) : []);
  return parseOptions(benchmarkOptions, options);
}
