import type { ApplyFilesOptions, CalibrateFilesOptions } from '@chronosplit/workflows/internal';
import type { Command } from 'commander';
import { addOutputFlags, addReadingFlags, list } from '../flags';
import { addCommonFlags, run } from '../run';
import { applySummary, calibrationSummary } from '../summaries/calibrate';
import { addRecordFlags } from './evaluate';
import { addOutputFileFlags } from './predict';

const EXAMPLES = `
Examples:
  chronosplit calibrate predictions.parquet --snapshot snapshot --out calibration
  chronosplit calibrate apply new.parquet --calibrators calibration/calibrators.json --out calibrated.parquet`;

function addPredictionFlags(command: Command): Command {
  return command
    .argument('[predictions]', 'a file, folder or glob with the probability of each class')
    .addHelpText('after', EXAMPLES)
    .optionsGroup('Predictions (columns are matched ignoring case, spaces and _):')
    .option('--probabilities <a,b>', 'columns named after classes (default: p_<class>)', list)
    .option('--prediction <column>', '(default: prediction, if present)')
    .option('--confidence <column>', '(default: confidence, if present)');
}

export function addCalibrate(program: Command): void {
  // Both commands have --out; each must get the flags that follow its own name.
  const command = program
    .enablePositionalOptions()
    .command('calibrate')
    .enablePositionalOptions()
    .summary("calibrate a model's probabilities for each user")
    .description(
      'Fit a global calibrator, and one for each user whom it helps, then evaluate the test set before and after.',
    )
    .option('--snapshot <dir>', 'the snapshot that the predictions were made for (required)')
    .option('--method <name>', 'temperature (default) or isotonic');
  addPredictionFlags(addRecordFlags(addOutputFlags(command))).option(
    '--row-id-column <name>',
    '(default: row_id)',
  );
  addCommonFlags(addReadingFlags(command)).action((predictions?: string) =>
    run(command, { predictions }, async (workflows, flags, context) => {
      const options = flags as CalibrateFilesOptions;
      const result = await workflows.calibrateFiles(options, context);
      return {
        result,
        summary: calibrationSummary(result, options.out, workflows),
        warnings: result.warnings,
      };
    }),
  );

  const apply = command
    .command('apply')
    .summary('calibrate a predictions file with fitted calibrators')
    .description('Write predictions again with calibrated probabilities, keeping their other columns.')
    .option('--calibrators <file>', 'the calibrators.json that calibrate wrote (required)');
  addPredictionFlags(addOutputFileFlags(apply))
    .optionsGroup('Whose rows they are:')
    .option('--user <column>', '(default: user_id)')
    .option('--snapshot <dir>', 'find the users by row_id instead')
    .option('--global-only', 'give every row the global calibrator');
  addCommonFlags(addReadingFlags(apply)).action((predictions?: string) =>
    run(apply, { predictions }, async (workflows, options, context) => {
      const result = await workflows.applyCalibratorsToFiles(options as ApplyFilesOptions, context);
      return { result, summary: applySummary(result, workflows), warnings: result.warnings };
    }),
  );
}
