import type { Command } from 'commander';
import { addCommonFlags, run } from '../run';
import { demoSummary } from '../summaries/demo';

export function addDemo(program: Command): void {
  const command = program
    .command('demo')
    .summary('try everything on synthetic data')
    .description(
      'Make synthetic data, split it, fit the baseline model, evaluate it, calibrate it and look for drift.',
    )
    .option(
      '--out <dir>',
      'the folder to write; an earlier demo there is replaced (default: chronosplit-demo)',
    )
    .option('--force', 'also replace other chronosplit results in --out');
  addCommonFlags(command).action(() =>
    run(command, {}, async (workflows, options, context) => {
      const result = await workflows.runDemo(options, context);
      const warnings = [...result.manifest.warnings, ...result.calibration.warnings];
      return { result, summary: demoSummary(result, workflows), warnings };
    }),
  );
}
