import type { SplitFilesOptions } from '@chronosplit/workflows/internal';
import { type Command, Option } from 'commander';
import { addOutputFlags, addReadingFlags, addWindowFlags, list, MEMORY_FLAG, number } from '../flags';
import { addCommonFlags, type Options, run } from '../run';
import { splitSummary } from '../summaries/split';

const EXAMPLES = `
Examples:
  chronosplit split windows.parquet --out snapshot --critical heart_rate
  chronosplit split logs/ --out snapshot --user-from-filename --time ts --window 60s --label activity
  chronosplit split windows.csv --blocks labels.csv --out snapshot --gap 5m --policy-version 1.1
  chronosplit split sales.csv --out snapshot --user store --time date --label units --task regression
  chronosplit split windows.parquet --out snapshot --cuts 2026-02-01,2026-03-01
  chronosplit split logs/ --policy policy.json --extend week-1 --out week-2`;

export function addSplit(program: Command): void {
  const command = program
    .command('split')
    .summary('split windows by time into train, validation and test')
    .description(
      "Split each user's windows in order of time, 70/15/15, hold out 15% of the users, and write a snapshot folder.",
    )
    .argument('[input...]', 'files, folders or globs: Parquet, CSV/TSV (also .gz), JSON Lines, Arrow, xlsx')
    .addHelpText('after', EXAMPLES);
  addOutputFlags(command)
    .option('--assignments-only', "write each row's partition, but no copy of the rows")
    .option(
      '--format <format>',
      'of the partitions: parquet, csv, jsonl or arrow (default: csv for CSV, else parquet)',
    )
    .option('--row-id-column <name>', 'what to call the row number in the partitions (default: row_id)')
    .option('--imbalance <method>', 'class-weights (default) or balanced-sampling')
    .option('--feature-schema <version>', 'to record (default: derived from the feature names)')
    .option('--label-schema <version>', 'to record (default: derived from the classes)');
  addWindowFlags(
    command
      .optionsGroup('Task:')
      .option(
        '--task <task>',
        'classification, regression, or none for no label (default: regression if the label has fractions)',
      ),
  )
    .option('--since <time>', 'exclude windows that start before this')
    .option('--until <time>', 'exclude windows that start at or after this')
    .optionsGroup('Exclusion:')
    .option('--critical <a,b>', 'a window that lacks any of these does not train', list)
    .option('--rejected <column>', 'true for a window that must not train (default: rejected, if present)')
    .option('--reject-label <label>', 'the label that means "no class" (default: Mixed/Unknown)')
    .option(
      '--drop-invalid',
      'exclude and count rows with no user or time, ragged rows and totals, instead of stopping',
    )
    .optionsGroup('Label blocks:')
    .option('--blocks <file>', 'labelled stretches of time; they replace the label column')
    .option(
      '--block-user <column>',
      '(default: user_id or as --user; without one, or if it is empty, blocks apply to all users)',
    )
    .option('--block-start <column>', '(default: start_ts)')
    .option('--block-end <column>', '(default: end_ts)')
    .option('--block-label <column>', '(default: label)')
    .option('--block-time-format <format>', '(default: as --time-format)')
    .optionsGroup('Policy:')
    .option(
      '--policy <file>',
      'a JSON file of settings under a version, which chronosplit.lock.json then holds to',
    )
    .option(
      '--extend <dir>',
      'an earlier snapshot: nobody crosses its hold-out line, and no cut moves backwards',
    )
    .option('--strategy <name>', 'per-user (default), or global-time for the same two cuts for all users')
    .option('--cuts <a,b>', 'when validation and test begin, for all users, in place of the ratios', list)
    .option('--boundary <name>', 'window (default), or session to keep each session whole')
    .optionsGroup('Your own policy (these need --policy-version):')
    .option('--policy-version <version>', 'the name under which these settings are recorded')
    .option('--gap <duration>', 'time left empty before each cut (default: 0)')
    .option('--ratios <a/b/c>', 'train/validation/test in percent (default: 70/15/15)', ratios)
    .option('--holdout <percent>', 'of users to hold out, 10 to 20 (default: 15)', number)
    .option('--holdout-users <a,b>', 'hold out exactly these users', list)
    .option('--seed <number>', 'for held-out users and balanced sampling (default: 42)', number)
    .option('--min-block-duration <duration>', 'shorter sessions do not train (default: 180s)')
    .option(
      '--reject-threshold <0..1>',
      'evaluate rejects predictions of lower confidence (default: 0.55)',
      number,
    )
    .option(
      '--exclusion-scope <scope>',
      'train (default), or all to keep excluded windows out of validation and test too',
    );
  addCommonFlags(addReadingFlags(addShufflingFlags(command)))
    .option(...MEMORY_FLAG)
    .action((inputs: string[]) =>
      run(command, { inputs }, async (workflows, flags, context) => {
        if (command.opts().holdout !== undefined && command.opts().holdoutUsers) {
          const problem = '--holdout and --holdout-users both say who is held out.';
          throw new workflows.InputError('usage', problem, 'Give only one of them.');
        }
        const options = nestFlags(flags) as SplitFilesOptions;
        const manifest = await workflows.splitFiles(options, context);
        return {
          result: manifest,
          summary: splitSummary(manifest, options.out, workflows),
          warnings: manifest.warnings,
        };
      }),
    );
}

/** Known only so that the workflow can say why they are refused. */
export function addShufflingFlags(command: Command): Command {
  for (const flag of ['--shuffle', '--stratify', '--kfold [n]', '--k-fold [n]', '--folds [n]', '--cv [n]']) {
    command.addOption(new Option(flag).hideHelp());
  }
  return command;
}

function ratios(text: string): unknown {
  const [train, validation, test, ...rest] = text.split(/[/,:]/).map(number);
  return rest.length ? text : { train, validation, test };
}

function nestFlags({ holdoutUsers, exclusionScope, ...options }: Options): Options {
  if (holdoutUsers) options.holdout = holdoutUsers;
  if (exclusionScope) options.exclusion = { scope: exclusionScope };
  return options;
}
