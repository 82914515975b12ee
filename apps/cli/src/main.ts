#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { description, version } from '../package.json';
import { addAudit } from './commands/audit';
import { addBenchmark } from './commands/benchmark';
import { addCalibrate } from './commands/calibrate';
import { addDemo } from './commands/demo';
import { addDrift } from './commands/drift';
import { addEvaluate } from './commands/evaluate';
import { addFolds } from './commands/folds';
import { addMonitor } from './commands/monitor';
import { addPredict } from './commands/predict';
import { addProvenance } from './commands/provenance';
import { addServe } from './commands/serve';
import { addSplit } from './commands/split';
import { EXIT, reportError } from './run';
import { usageMessage } from './usage';

const program = new Command('chronosplit')
  .description(`${description}.`)
  .version(version)
  .exitOverride()
  .configureOutput({ outputError: () => {} })
  .addHelpText(
    'after',
    '\nExit codes: 0 done, 1 a check failed, 2 bad input or usage, 3 a fault of ours or the machine.',
  );
for (const add of [
  addDemo,
  addSplit,
  addFolds,
  addPredict,
  addEvaluate,
  addCalibrate,
  addDrift,
  addMonitor,
  addAudit,
  addProvenance,
  addBenchmark,
  addServe,
])
  add(program);

for (const stream of [process.stdout, process.stderr]) {
  let hasFailed = false;
  stream.on('error', ({ code }: NodeJS.ErrnoException) => {
    // A reader that stops early, such as `head`, is no fault.
    if (code === 'EPIPE' || hasFailed) return;
    hasFailed = true;
    if (stream === process.stdout)
      process.stderr.write(`error [machine_fault]: Standard output cannot be written (${code}).\n`);
    process.once('exit', () => {
      process.exitCode = EXIT.fault;
    });
  });
}
// Node's own exit code, 1, would read as a failed check.
process.once('uncaughtException', async (error) => process.exit(await reportError(error)));

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) process.exitCode = await reportError(error);
  else if (error.exitCode === 0) process.exitCode = EXIT.done;
  else if (error.code === 'commander.help') process.exitCode = EXIT.badInput;
  else {
    process.exitCode = await reportError({ name: 'InputError', code: 'usage', message: usageMessage(error) });
  }
}
