import type { AuditFilesOptions } from '@chronosplit/workflows/internal';
import type { Command } from 'commander';
import { addReadingFlags, addWindowFlags, INPUTS_FLAG, list } from '../flags';
import { addCommonFlags, run } from '../run';
import { auditSummary } from '../summaries/audit';

const EXAMPLES = `
Examples:
  chronosplit audit --train train.csv --test test.csv --user subject --time ts --window 30s
  chronosplit audit --train train/ --validation val/ --test test/ --holdout-users u3,u8 --out audit
  chronosplit audit --train train.csv --test test.csv --user patient --disjoint-users
  chronosplit audit --snapshot snapshot`;

export function addAudit(program: Command): void {
  const command = program
    .command('audit')
    .summary("check any tool's split for leaks")
    .description(
      'Check a split for leaks, with a count and example rows for each. Exits 1 if it finds an error.',
    )
    .addHelpText('after', EXAMPLES)
    .optionsGroup('The split:')
    .option('--train <input...>', 'files, folders or globs, in any format that split reads')
    .option('--validation <input...>', 'the same; optional')
    .option('--test <input...>', 'the same')
    .option('--snapshot <dir>', 'instead: a folder that split wrote, with its columns and held-out users')
    .option(...INPUTS_FLAG)
    .option('--holdout-users <a,b>', 'users who must not be in train or validation', list)
    .option('--holdout-from <path>', 'take those users from a snapshot folder or its manifest')
    .option(
      '--disjoint-users',
      'the split is by user: anyone in two partitions is an error; needs no time column',
    )
    .optionsGroup('Output:')
    .option('--out <dir>', 'also write audit.json and report.html to this folder')
    .option('--force', 'replace an earlier result in --out');
  addReadingFlags(addWindowFlags(command)).option(
    '--drop-invalid',
    'leave out and count rows with no user or no readable time, instead of stopping',
  );
  addCommonFlags(command).action(() =>
    run(command, {}, async (workflows, flags, context) => {
      const options = flags as AuditFilesOptions;
      const result = await workflows.auditFiles(options, context);
      const summary = auditSummary(result, options.out, workflows);
      return { result, summary, warnings: result.warnings, checkFailed: !result.passed };
    }),
  );
}
