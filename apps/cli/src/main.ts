#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { description, version } from '../package.json';
import { addAudit } from './commands/audit';
import { addBenchmark } from './commands/benchmark';
import { addCalibrate } from './commands/calibrate';
import { addDemo } from './commands/demo';
import { addDrift } from './commands/drift';
import { addEvaluate } from './commands/evaluate';
import { addPredict } from './commands/predict';
import { addProvenance } from './commands/provenance';
import { addServe } from './commands/serve';
import { addSplit } from './commands/split';
import { EXIT, reportError } from './run';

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
  addPredict,
  addEvaluate,
  addCalibrate,
  addDrift,
  addAudit,
  addProvenance,
  addBenchmark,
  addServe,
])
  add(program);

// A reader that stops early, such as `head`, is no fault.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) process.exitCode = reportError(error);
  else if (error.exitCode === 0) process.exitCode = EXIT.done;
  else if (error.code === 'commander.help') process.exitCode = EXIT.badInput;
  else {
    const message = `${error.message.replace(/^error: /, '')}\nSee --help for the commands and their options.`;
    process.exitCode = reportError({ name: 'InputError', code: 'usage', message });
  }
}
