import type { BenchmarkCompareOptions, BenchmarkSplitFilesOptions } from '@chronosplit/workflows/internal';
import { type Command, Option } from 'commander';
import { addOutputFlags, addReadingFlags, list } from '../flags';
import { addCommonFlags, run } from '../run';
import { benchmarkSummary, comparisonSummary } from '../summaries/benchmark';

const SPLIT_EXAMPLES = `
The share, seed and shuffle cannot be changed, so that every model is scored on the same rows.

Examples:
  chronosplit benchmark split penguins.csv --target species --out benchmark
  chronosplit benchmark split houses.xlsx --target price --task regression --ignore id --out benchmark`;

const COMPARE_EXAMPLES = `
Example:
  chronosplit benchmark compare forest.parquet linear.csv --snapshot benchmark --out comparison`;

/** Known only so that the workflow can say why they are refused. */
const FIXED_SETTINGS = `seed random-seed random-state shuffle stratify stratified size ratio ratios split
  test-size train-size test-ratio train-ratio test-fraction validation-size train test validation
  folds kfold k-fold cv`.split(/\s+/);

export function addBenchmark(program: Command): void {
  const benchmark = program
    .command('benchmark')
    .description('make the fixed 80/20 split of a table, and rank models on it');
  addSplit(benchmark);
  addCompare(benchmark);
}

function addSplit(benchmark: Command): void {
  const command = benchmark
    .command('split')
    .summary('shuffle independent rows into train and test, as scikit-learn does')
    .description(
      "Write a snapshot with the rows of scikit-learn's train_test_split(test_size=0.2, random_state=42), stratified when it can be.",
    )
    .argument('[input...]', 'files, folders or globs: Parquet, CSV/TSV (also .gz), JSON Lines, Arrow, xlsx')
    .addHelpText('after', SPLIT_EXAMPLES)
    .optionsGroup('Data:')
    .option('--target <column>', 'what models predict (required)')
    .option('--task <task>', 'classification or regression (default: judged from the target)')
    .option('--features <a,b>', 'names or globs of what a model is given (default: all other columns)', list)
    .option('--ignore <a,b>', 'names or globs of columns that are not features', list)
    .option(
      '--drop-invalid',
      'set aside rows with no usable target, ragged rows and totals, instead of stopping',
    )
    .option('--independent-rows', 'shuffle a table even though it has user_id and bucket_start_ts');
  addOutputFlags(command)
    .option('--format <format>', 'parquet, csv, jsonl or arrow (default: csv for CSV, else parquet)')
    .option('--row-id-column <name>', 'what to call the row number in train and test (default: row_id)');
  for (const flag of [
    ...FIXED_SETTINGS.map((name) => `--${name} [value]`),
    '--no-shuffle',
    '--no-stratify',
  ]) {
    command.addOption(new Option(flag).hideHelp());
  }
  addCommonFlags(addReadingFlags(command)).action((inputs: string[]) =>
    run(command, { inputs }, async (workflows, flags, context) => {
      const options = flags as BenchmarkSplitFilesOptions;
      const result = await workflows.benchmarkSplitFiles(options, context);
      return { result, summary: benchmarkSummary(result, options.out, workflows), warnings: result.warnings };
    }),
  );
}

function addCompare(benchmark: Command): void {
  const command = benchmark
    .command('compare')
    .summary('rank models by their predictions for the test rows')
    .description('Rank models on the test rows of a benchmark, with paired intervals against the best.')
    .argument('[predictions...]', 'a file or folder for each model, covering exactly the test rows')
    .addHelpText('after', COMPARE_EXAMPLES)
    .optionsGroup('Comparison:')
    .option('--snapshot <dir>', 'the folder that `benchmark split` wrote (required)')
    .option(
      '--rank-by <metric>',
      'macroF1 (default), accuracy, weightedF1, balancedAccuracy, mcc, rocAuc or averagePrecision; for regression r2 (default), mse, rmse or mae',
    )
    .option('--positive <class>', 'of two classes, the one to detect (default: the last in order)')
    .option('--names <a,b>', "of the models, in order (default: the files' names)", list)
    .optionsGroup('Columns:')
    .option('--prediction <column>', 'the predicted class or number (default: prediction)')
    .option(
      '--probabilities <a,b>',
      'columns named after classes, or class=column (default: p_<class>)',
      list,
    )
    .option('--row-id-column <column>', "(default: the snapshot's, else row_id)");
  addCommonFlags(addReadingFlags(addOutputFlags(command))).action((predictions: string[]) =>
    run(command, { predictions }, async (workflows, flags, context) => {
      const options = flags as BenchmarkCompareOptions;
      const result = await workflows.benchmarkCompare(options, context);
      return {
        result,
        summary: comparisonSummary(result, options.out, workflows),
        warnings: result.warnings,
      };
    }),
  );
}
