import type { InputError, OptionRef, RunContext, Warning } from '@chronosplit/workflows/internal';
import type { Command } from 'commander';
import { progressBar } from './progress-bar';
import { withFlags } from './spelling';

export type Workflows = typeof import('@chronosplit/workflows/internal');

export const EXIT = { done: 0, checkFailed: 1, badInput: 2, fault: 3 };

export interface Outcome {
  /** What `--json` prints. */
  result: unknown;
  summary: string;
  warnings: readonly Warning[];
  checkFailed?: boolean;
}

/** Options as a workflow takes them. The workflow checks them, so here they stay untyped. */
export type Options = Record<string, unknown>;

export function addCommonFlags(command: Command): Command {
  return command
    .optionsGroup('General:')
    .option('--config <file>', 'a JSON file of options in camelCase; flags override it')
    .option('--json', 'print one JSON document instead of the summary')
    .helpOption('-h, --help', 'show this help');
}

/** Runs one workflow with the command's flags laid over its config file, and prints the outcome. */
export async function run(
  command: Command,
  positionals: Options,
  work: (workflows: Workflows, options: Options, context: RunContext) => Promise<Outcome>,
): Promise<void> {
  // Loaded only now, so that --help does not wait for DuckDB.
  const workflows = await import('@chronosplit/workflows/internal');
  workflows.relaxCollector();
  const { config, ...flags } = givenFlags(command);
  const fromFile = config ? await workflows.readJsonObject(String(config)) : {};
  const given = Object.entries(positionals).filter(([, value]) => String(value ?? '') !== '');
  const { json, ...options } = { ...fromFile, ...flags, ...Object.fromEntries(given) } as Options;

  const bar = progressBar(process.stderr);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.once(signal, () => {
      bar.clear();
      workflows.removeTemporaryFiles();
      process.kill(process.pid, signal);
    });
  }
  let outcome: Outcome;
  try {
    outcome = await work(workflows, options, { onProgress: bar.update }).finally(bar.clear);
  } catch (error) {
    // An argument has no flag, and a mistake in a config file is corrected under its key.
    const isInConfig = (name: string) =>
      Boolean(config) && (error as InputError).code === 'invalid_options' && !Object.hasOwn(flags, name);
    process.exitCode = await reportError(
      error,
      ({ name, value }) => value === undefined && (Object.hasOwn(positionals, name) || isInConfig(name)),
    );
    return;
  }
  printLine(json ? JSON.stringify(outcome.result, null, 2) : printable(outcome.summary));
  for (const warning of outcome.warnings)
    process.stderr.write(
      `warning [${warning.code}]: ${printable(withFlags(workflows.messageOf(warning), workflows))}\n`,
    );
  process.exitCode = outcome.checkFailed ? EXIT.checkFailed : EXIT.done;
}

/** Leaves out the defaults of `--no-…` flags, which would override the config file. */
function givenFlags(command: Command): Options {
  return Object.fromEntries(
    Object.entries(command.opts()).filter(([name]) => command.getOptionValueSource(name) === 'cli'),
  );
}

/** Prints an error and gives its exit code. Only a fault of ours gets a stack trace. */
export async function reportError(error: unknown, isKey?: (option: OptionRef) => boolean): Promise<number> {
  const {
    name,
    code,
    message: text = String(error),
    parts,
    options = [],
    place,
    stack,
  } = error as Partial<InputError>;
  const message = parts ? withFlags(parts, await import('@chronosplit/workflows/internal'), isKey) : text;
  const isBadInput = name === 'InputError';
  // A machine that cannot load the workflows lacks DuckDB's binary, or has run out of files or memory.
  const isMachine =
    !isBadInput &&
    (await import('@chronosplit/workflows/internal').then(
      ({ isMachineFault }) => isMachineFault(message),
      () => true,
    ));
  const shown = {
    code: isBadInput ? code : isMachine ? 'machine_fault' : 'internal_error',
    message,
    ...place,
    ...(isBadInput && { options, parts }),
  };
  process.stderr.write(
    `error [${shown.code}]: ${printable(isBadInput || isMachine ? message : (stack ?? message))}\n`,
  );
  if (process.argv.includes('--json')) printLine(JSON.stringify({ error: shown }, null, 2));
  return isBadInput ? EXIT.badInput : EXIT.fault;
}

/** Node says nothing when a disk fills up in the middle of a write to standard output, but the next write fails. */
function printLine(text: string): void {
  process.stdout.write(text);
  process.stdout.write('\n');
}

/** A label or file name must not be able to send the terminal commands. */
function printable(text: string): string {
  return text.replace(
    /[^\P{Cc}\n]/gu,
    (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );
}
