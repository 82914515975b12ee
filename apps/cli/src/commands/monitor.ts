import type { MonitorFilesOptions } from '@chronosplit/workflows/internal';
import type { Command } from 'commander';
import { addPredictionFlags, addReadingFlags, addRejectFlags, addTaskFlags, addWindowFlags } from '../flags';
import { addCommonFlags, run } from '../run';
import { addResultFlags, driftOutcome } from './drift';

const EXAMPLES = `
A log needs a time, and predictions or probabilities. Users, features and labels are used if it has them.

Examples:
  chronosplit monitor log.parquet --out monitoring
  chronosplit monitor 'logs/*.csv' --out monitoring --time scored_at --probabilities fraud=score --step 1mo
  chronosplit monitor log.parquet --out monitoring --force --alerts-from 2026-03-09`;

export function addMonitor(program: Command): void {
  const command = program
    .command('monitor')
    .summary("check a deployed model's log week by week, with or without labels")
    .description(
      'Check scores, estimated scores and features in each fold of a log, and write drift.json and report.html. Exits with 1 on an alert, or if the latest full fold could not be checked.',
    )
    .argument('[inputs...]', 'files, folders or globs: Parquet, CSV/TSV (also .gz), JSON Lines, Arrow, xlsx')
    .addHelpText('after', EXAMPLES);
  addResultFlags(command)
    .optionsGroup('Folds (durations such as 12h or 7d; 1mo is a calendar month):')
    .option('--step <duration>', 'from one fold to the next (default: 7d; at most 1,000 folds)')
    .option('--horizon <duration>', 'what each fold holds (default: the step)')
    .option('--since <time>', 'leave out rows that start before this')
    .option('--until <time>', 'leave out rows that start at or after this')
    .option('--drop-invalid', 'count and leave out rows with no user or an unreadable time');
  addTaskFlags(
    command.optionsGroup('What to score:'),
    'regression if labels, or else predictions, have fractions',
  );
  addPredictionFlags(command).option(
    '--unseen <column>',
    'true for users that the model never trained on (default: unseen, if present)',
  );
  addRejectFlags(addWindowFlags(command));
  addCommonFlags(addReadingFlags(command)).action((inputs: string[]) =>
    run(command, { inputs }, async (workflows, flags, context) => {
      const options = flags as MonitorFilesOptions;
      return driftOutcome(await workflows.monitorFiles(options, context), options.out, workflows);
    }),
  );
}
