import type { DiffFoldersOptions, RecordModelOptions, VerifyOptions } from '@chronosplit/workflows/internal';
import type { Command } from 'commander';
import { addOutputFlags } from '../flags';
import { addCommonFlags, run } from '../run';
import { diffSummary, verifySummary } from '../summaries/provenance';
import { recordSummary, recordVerificationSummary } from '../summaries/record';

const VERIFY_EXAMPLES = `
Examples:
  chronosplit verify snapshot
  chronosplit verify snapshot logs/ labels.csv
  chronosplit verify snapshot logs/ labels.csv --out rebuilt
  chronosplit verify card model.joblib`;

const RECORD_EXAMPLES = `
Examples:
  chronosplit record --snapshot snapshot --model model.joblib --evaluation evaluation --out card
  chronosplit evaluate champion.parquet --snapshot next-week --record card --out scores`;

function addRecord(program: Command): void {
  const command = program
    .command('record')
    .summary('tie a model to its snapshot, and write its model card')
    .description(
      "Write model.json, with the model's hash, what it trained on and its scores, and a model card, report.html.",
    )
    .option('--snapshot <dir>', 'the snapshot that the model trained on (required)')
    .option('--model <path>', "the model's file or folder (required)")
    .option('--trained-on <partitions>', 'what it was fitted on: train (default) or train+validation')
    .option('--evaluation <dir>', 'what evaluate wrote for this model and snapshot')
    .option('--calibrators <dir>', 'what calibrate wrote for them, or its calibrators.json')
    .option('--name <text>', '(default: the name of --model)')
    .addHelpText('after', RECORD_EXAMPLES);
  addCommonFlags(addOutputFlags(command)).action(() =>
    run(command, {}, async (workflows, flags, context) => {
      const options = flags as RecordModelOptions;
      const result = await workflows.recordModel(options, context);
      return { result, summary: recordSummary(result, options.out, workflows), warnings: result.warnings };
    }),
  );
}

export function addProvenance(program: Command): void {
  addRecord(program);
  const verify = program
    .command('verify')
    .summary('prove that a snapshot or a recorded model is unchanged')
    .description(
      'Check every file of a snapshot against its manifest. Given the inputs, also run the recorded policy again and compare. Or check a record, and a model against it. Exits with 1 if anything differs.',
    )
    .argument('[snapshot]', 'a folder that `split`, `benchmark split` or `record` wrote')
    .argument(
      '[input...]',
      'files, folders or globs among which the inputs and blocks are found by hash; for a record, the model',
    )
    .addHelpText('after', VERIFY_EXAMPLES)
    .optionsGroup('Output:')
    .option('--out <dir>', 'keep the snapshot that is made again, if it is the same')
    .option('--force', 'replace an earlier result in --out');
  addCommonFlags(verify).action((snapshot: string, inputs: string[]) =>
    run(verify, { snapshot, inputs }, async (workflows, flags, context) => {
      const options = flags as VerifyOptions;
      const result = await workflows.verifyFiles(options, context);
      const summary =
        'kind' in result
          ? recordVerificationSummary(result, workflows)
          : verifySummary(result, options, workflows);
      return { result, summary, warnings: result.warnings, checkFailed: !result.verified };
    }),
  );

  const diff = program
    .command('diff')
    .summary('show what changed between two snapshots')
    .description(
      'Compare policy, inputs, users and classes, and count the windows that moved between partitions, matched by user and start.',
    )
    .argument('[earlier]', 'a folder that `split` wrote')
    .argument('[later]', 'another')
    .addHelpText('after', '\nExample:\n  chronosplit diff week-1 week-2');
  addCommonFlags(diff).action((earlier: string, later: string) =>
    run(diff, { earlier, later }, async (workflows, flags, context) => {
      const options = flags as DiffFoldersOptions;
      const result = await workflows.diffFolders(options, context);
      return { result, summary: diffSummary(result, options, workflows), warnings: result.warnings };
    }),
  );
}
