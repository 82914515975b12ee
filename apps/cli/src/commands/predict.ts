import type { PredictFilesOptions, PredictResult } from '@chronosplit/workflows/internal';
import type { Command } from 'commander';
import { INPUTS_FLAG } from '../flags';
import { addCommonFlags, run, type Workflows } from '../run';
import { table } from '../summaries/table';

const HELP = `
A model command is split like a shell's, but no shell runs it. These become paths:
  {train}       Parquet with row_id, label and the features
  {input}       the same without label: the rows to score
  {output}      where to write Parquet with row_id, and prediction or p_<class> columns
  {validation}  optional; like {train}, for early stopping
  {manifest}    optional; JSON with the task, features, classes, class weights, seed and snapshot id

Examples:
  chronosplit predict --snapshot snapshot --model baseline --out baseline.parquet
  chronosplit predict --snapshot snapshot --out predictions.parquet \\
    --model 'python model.py {train} {input} {output} {manifest}'`;

export function addModelFlags(command: Command): Command {
  return command
    .optionsGroup('Model:')
    .option('--model <command>', '"baseline", or a command with {train}, {input} and {output}')
    .option('--model-timeout <duration>', 'stop the command after this long, such as 30m (default: never)');
}

export function addOutputFileFlags(command: Command): Command {
  return command
    .optionsGroup('Output:')
    .option('--out <file>', 'the .parquet, .csv, .jsonl or .arrow file to write (required)')
    .option('--force', 'replace --out if it exists');
}

export function addPredict(program: Command): void {
  const command = program
    .command('predict')
    .summary("fit a model on a snapshot's training set and write its predictions")
    .description(
      "Fit your model, or the built-in baseline, on a snapshot's training set, and score the rows that evaluate and calibrate need.",
    )
    .option('--snapshot <dir>', 'a folder that split or benchmark split wrote (required)')
    .option(...INPUTS_FLAG)
    .addHelpText('after', HELP);
  addCommonFlags(addOutputFileFlags(addModelFlags(command))).action(() =>
    run(command, {}, async (workflows, options, context) => {
      const result = await workflows.predictFiles(options as PredictFilesOptions, context);
      return { result, summary: summary(result, workflows), warnings: result.warnings };
    }),
  );
}

function summary(
  { baseline, isFitted, counts, features, textFeatures, out }: PredictResult,
  { formatCount, plural, quoteList }: Workflows,
): string {
  const scored = (['calibration', 'validation', 'test'] as const).filter((name) => counts[name] > 0);
  return [
    isFitted
      ? `Fitted ${baseline ? 'the built-in baseline' : 'your model'} on ${plural(counts.train, 'row')} with ${plural(features.length, 'feature')}, and scored:`
      : 'Your model was given no training rows, and scored:',
    table(
      'lr',
      scored.map((name) => [name, formatCount(counts[name])]),
    ),
    ...(textFeatures.length ? [`Features that are not numbers: ${quoteList(textFeatures)}`] : []),
    `Predictions: ${out}`,
  ].join('\n\n');
}
