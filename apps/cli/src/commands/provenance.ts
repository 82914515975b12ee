import type { DiffFoldersOptions, VerifyOptions } from '@chronosplit/workflows';
import type { Command } from 'commander';
import { addCommonFlags, run } from '../run';
import { diffSummary, verifySummary } from '../summaries/provenance';

const VERIFY_EXAMPLES = `
Examples:
  chronosplit verify snapshot
  chronosplit verify snapshot logs/ labels.csv
  chronosplit verify snapshot logs/ labels.csv --out rebuilt`;

export function addProvenance(program: Command): void {
  const verify = program
    .command('verify')
    .summary('prove that a snapshot is unchanged, and make it again from its inputs')
    .description(
      'Check every file of a snapshot against its manifest. Given the inputs, also run the recorded policy again and compare. Exits with 1 if anything differs.',
    )
    .argument('[snapshot]', 'a folder that `split` or `benchmark split` wrote')
    .argument('[input...]', 'files, folders or globs among which the inputs and blocks are found by hash')
    .addHelpText('after', VERIFY_EXAMPLES)
    .optionsGroup('Output:')
    .option('--out <dir>', 'keep the snapshot that is made again, if it is the same')
    .option('--force', 'replace an earlier result in --out');
  addCommonFlags(verify).action((snapshot: string, inputs: string[]) =>
    run(verify, { snapshot, inputs }, async (workflows, flags, context) => {
      const options = flags as VerifyOptions;
      const result = await workflows.verifySnapshot(options, context);
      const summary = verifySummary(result, options, workflows);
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
