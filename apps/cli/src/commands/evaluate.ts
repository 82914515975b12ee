import type { AnyEvaluationSummary, EvaluateFilesOptions } from '@chronosplit/workflows/internal';
import type { Command } from 'commander';
import {
  addOutputFlags,
  addPredictionFlags,
  addReadingFlags,
  addRejectFlags,
  addTaskFlags,
  INPUTS_FLAG,
  list,
  MEMORY_FLAG,
} from '../flags';
import { addCommonFlags, run } from '../run';
import { evaluationSummary } from '../summaries/evaluate';

const EXAMPLES = `
Examples:
  chronosplit evaluate predictions.parquet --snapshot snapshot --out evaluation --gate 'unseen.macroF1>=0.6'
  chronosplit evaluate scores.csv --out evaluation --label obs --probabilities cat,dog
  chronosplit evaluate fraud.csv --out evaluation --probabilities 1=score --by country --gate 'slices.worst.rocAuc>=0.7'
  chronosplit evaluate new.parquet --against old.parquet --snapshot snapshot --out comparison \\
    --gate 'difference.overall.intervals.macroF1.low>0'`;

/** Unlike `list`, it keeps commas, which a label in a gate may have. */
const repeated = (text: string, earlier: string[] = []) => [...earlier, text];

export function addRecordFlags(command: Command): Command {
  return command
    .optionsGroup('What the model trained on:')
    .option('--record <dir>', 'its record: refuse rows that it trained on, and unseen users that it saw')
    .option('--drop-trained', 'leave such rows out, and count them');
}

export function addEvaluate(program: Command): void {
  const command = program
    .command('evaluate')
    .summary('score predictions overall, per class, per user and for unseen users')
    .description(
      'Score predictions against a snapshot or their own labels, and write metrics.json, summary.json, provenance.json and report.html.',
    )
    .argument('[predictions]', 'a file, folder or glob: Parquet, CSV/TSV (also .gz), JSON Lines, Arrow, xlsx')
    .addHelpText('after', EXAMPLES);
  addOutputFlags(command).optionsGroup('What to score:');
  addTaskFlags(command, "the snapshot's, else regression if labels have fractions")
    .option('--by <a,b>', 'also score each value of these columns, of the predictions or the snapshot', list)
    .optionsGroup('Checks:')
    .option(
      '--gate <condition>',
      "exit 1 unless it holds, such as 'unseen.macroF1>=0.6'; may be repeated",
      repeated,
    )
    .option('--against <predictions>', 'a second model on the same rows, to give the paired difference');
  addRecordFlags(command).option(
    '--against-record <dir>',
    "the second model's record; rows are dropped for both",
  );
  addPredictionFlags(command)
    .option('--row-id-column <name>', 'matches rows to the snapshot or a second model (default: row_id)')
    .optionsGroup('With a snapshot:')
    .option('--snapshot <dir>', 'gives the labels, users, reject threshold and reject label')
    .option(...INPUTS_FLAG)
    .option('--split <name>', 'the partition to score: test (default) or validation')
    .option('--policy-version <name>', "names a reject threshold other than the snapshot's")
    .optionsGroup('Without a snapshot:')
    .option('--label <column>', 'the true class or number (default: label)')
    .option('--user <column>', '(default: user_id, if present)')
    .option(
      '--unseen <column>',
      'true for users that the model never trained on (default: unseen, if present)',
    )
    .option(
      '--time <column>',
      'for --record, and intervals with one user or none (default: bucket_start_ts or timestamp, if present)',
    )
    .option('--timezone <zone>', 'of times that have none (default: UTC)')
    .option('--time-format <format>', 'as for split');
  addRejectFlags(command, "the snapshot's, or ");
  addCommonFlags(addReadingFlags(command))
    .option(...MEMORY_FLAG)
    .action((predictions?: string) =>
      run(command, { predictions }, async (workflows, { gate, ...flags }, context) => {
        // A flag adds to the config file's gates: replacing them would let a failing model pass.
        const gates = [flags.gates ?? [], gate ?? []].flat();
        const options = { ...flags, gates } as EvaluateFilesOptions;
        const evaluation = await workflows.evaluateFiles<AnyEvaluationSummary>(options, context);
        return {
          result: evaluation,
          summary: evaluationSummary(evaluation, options, workflows),
          warnings: evaluation.warnings,
          checkFailed: evaluation.gates.some(({ passed }) => !passed),
        };
      }),
    );
}
