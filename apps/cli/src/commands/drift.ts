import type { AnyDriftFile, DriftFilesOptions, Progress, RunContext } from '@chronosplit/workflows/internal';
import type { Command } from 'commander';
import { addOutputFlags, addReadingFlags, INPUTS_FLAG, list } from '../flags';
import { addCommonFlags, type Outcome, run, type Workflows } from '../run';
import { driftSummary } from '../summaries/drift';
import { addRecordFlags } from './evaluate';
import { addModelFlags } from './predict';

const EXAMPLES = `
--model is run for each fold, as in chronosplit predict --help. --predictions is the file that
predict wrote, or any that covers the snapshot's validation and test rows by row_id.

Examples:
  chronosplit drift --snapshot snapshot --out drift --model baseline
  chronosplit drift --snapshot snapshot --out drift --model 'python model.py {train} {input} {output}'
  chronosplit drift --snapshot snapshot --out drift --predictions predictions.parquet
  chronosplit drift --snapshot snapshot --out folds --folds-only --lookback 28d`;

export function addDrift(program: Command): void {
  const command = program
    .command('drift')
    .summary('evaluate week after week, and say when the model degrades')
    .description(
      'Train on history up to a time, evaluate on the next 7 days, and slide. Exits with 1 on an alert, or if the latest full fold could not be checked.',
    )
    .addHelpText('after', EXAMPLES)
    .optionsGroup('Input:')
    .option('--snapshot <dir>', 'a folder that `chronosplit split` wrote (required)')
    .option(...INPUTS_FLAG);
  addModelFlags(command)
    .option('--frozen', "fit once, on the snapshot's training set, instead of for each fold")
    .option('--restart', 'discard the folds kept from a run that failed')
    .optionsGroup('Instead of --model:')
    .option('--predictions <file>', "one frozen model's predictions, by row_id")
    .option('--folds-only', "run no model; write each row's folds, test rows too (to tune, use `folds`)")
    .optionsGroup('Folds (durations such as 12h or 7d; 1mo is a calendar month):')
    .option('--history <duration>', 'data before the first fold (default: 14d)')
    .option('--step <duration>', 'from one fold to the next (default: 7d; at most 1,000 folds)')
    .option('--horizon <duration>', 'what each fold evaluates (default: 7d)')
    .option('--lookback <duration>', 'train on only this much history (default: all)')
    .option('--gap <duration>', "time left empty before each fold (default: the snapshot's)")
    .optionsGroup('Columns of the predictions:')
    .option('--prediction <column>', '(default: prediction)')
    .option('--confidence <column>', '(default: confidence)')
    .option('--probabilities <a,b>', 'columns named after classes (default: p_<class>)', list)
    .option('--positive <class>', 'of two classes, the one to detect (default: the last in order)')
    .option('--row-id-column <column>', '(default: row_id)');
  addResultFlags(addRecordFlags(command));
  addCommonFlags(addReadingFlags(command)).action(() =>
    run(command, {}, async (workflows, flags, context) => {
      const options = flags as DriftFilesOptions;
      return driftOutcome(await workflows.driftFiles(options, withFoldLog(context)), options.out, workflows);
    }),
  );
}

export function addResultFlags(command: Command): Command {
  return addOutputFlags(command)
    .option('--alerts-from <time>', 'folds that end by this time raise no alert')
    .option('--per-user', "add each user's metrics to each fold in drift.json");
}

export function driftOutcome(result: AnyDriftFile, out: string, workflows: Workflows): Outcome {
  const { verdict, warnings } = result;
  const checkFailed = verdict !== null && verdict !== 'clear';
  return { result, summary: driftSummary(result, out, workflows), warnings, checkFailed };
}

/** Retraining can take hours, so where there is no bar, as in CI, each fold gets a line. */
function withFoldLog(context: RunContext): RunContext {
  const log = ({ stage }: Progress) => stage.startsWith('Fold ') && process.stderr.write(`${stage}\n`);
  return { onProgress: context.onProgress ?? log };
}
