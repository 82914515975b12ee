import type { FoldsFilesOptions } from '@chronosplit/workflows/internal';
import type { Command } from 'commander';
import { addOutputFlags, INPUTS_FLAG, number } from '../flags';
import { addCommonFlags, run } from '../run';
import { foldsSummary } from '../summaries/folds';
import { addShufflingFlags } from './split';

const EXAMPLES = `
Examples:
  chronosplit folds --snapshot snapshot --count 4 --out folds`;

export function addFolds(program: Command): void {
  const command = program
    .command('folds')
    .summary('cut tuning folds that touch no test row')
    .description(
      "Cut a snapshot's train and validation rows into folds in order of time, in place of k-fold. Each fold trains on all that comes before the rows it evaluates.",
    )
    .addHelpText('after', EXAMPLES)
    .optionsGroup('Folds:')
    .option('--snapshot <dir>', 'a folder that split wrote (required); its gap and session boundary apply')
    .option(...INPUTS_FLAG)
    .option('--count <number>', 'of folds, 1 to 100 (default: 5)', number);
  addCommonFlags(addOutputFlags(addShufflingFlags(command))).action(() =>
    run(command, {}, async (workflows, flags, context) => {
      const options = flags as FoldsFilesOptions;
      const result = await workflows.foldsFiles(options, context);
      return { result, summary: foldsSummary(result, options.out, workflows), warnings: result.warnings };
    }),
  );
}
