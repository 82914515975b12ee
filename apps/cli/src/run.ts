import type { RunContext, Warning } from '@chronosplit/workflows';
import type { Command } from 'commander';
import { progressBar } from './progress-bar';

export type Workflows = typeof import('@chronosplit/workflows');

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
  const workflows = await import('@chronosplit/workflows');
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
  const outcome = await work(workflows, options, { onProgress: bar.update }).finally(bar.clear);
  process.stdout.write(`${json ? JSON.stringify(outcome.result, null, 2) : printable(outcome.summary)}\n`);
  for (const { code, message } of outcome.warnings)
    process.stderr.write(`warning [${code}]: ${printable(message)}\n`);
  process.exitCode = outcome.checkFailed ? EXIT.checkFailed : EXIT.done;
}

/** Leaves out the defaults of `--no-…` flags, which would override the config file. */
function givenFlags(command: Command): Options {
  return Object.fromEntries(
    Object.entries(command.opts()).filter(([name]) => command.getOptionValueSource(name) === 'cli'),
  );
}

/** Prints an error and gives its exit code. Only a fault of ours gets a stack trace. */
export function reportError(error: unknown): number {
  const {
    name,
    code,
    message = String(error),
    place,
    stack,
  } = error as Error & { code?: string; place?: object };
  const isBadInput = name === 'InputError';
  const isMachine =
    /ENOSPC|EDQUOT|EFBIG|EMFILE|ENOMEM|EACCES|EROFS|^(IO|Out of Memory) Error|allocation failed/.test(
      message,
    );
  const shown = {
    code: isBadInput ? code : isMachine ? 'machine_fault' : 'internal_error',
    message,
    ...place,
  };
  process.stderr.write(
    `error [${shown.code}]: ${printable(isBadInput || isMachine ? message : (stack ?? message))}\n`,
  );
  if (process.argv.includes('--json')) process.stdout.write(`${JSON.stringify({ error: shown }, null, 2)}\n`);
  return isBadInput ? EXIT.badInput : EXIT.fault;
}

/** A label or file name must not be able to send the terminal commands. */
function printable(text: string): string {
  return text.replace(
    /[^\P{Cc}\n]/gu,
    (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );
}
