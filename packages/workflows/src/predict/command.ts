import { spawn } from 'node:child_process';
import { InputError, msg, option, parseDuration, quote } from '@chronosplit/core/internal';
import { split } from 'shlex';
import { onExit } from 'signal-exit';

export type Placeholder = 'train' | 'validation' | 'input' | 'output' | 'manifest';
const PLACEHOLDER = /\{(train|validation|input|output|manifest)\}/g;

const KEPT_BYTES = 4000;
const KEPT_LINES = 20;
const MAX_TIMER_MS = 2 ** 31 - 1;
/** How long to wait for output from a process that left the group and still holds the pipes. */
const DRAIN_MS = 1000;

/** Splits a command into arguments by a shell's quoting rules. Nothing is expanded. */
export function parseCommand(command: string): string[] {
  const invalid = (problem: string) =>
    new InputError(
      'invalid_model',
      problem,
      msg`Give ${option('model', 'baseline')}, or a command such as 'python model.py {train} {input} {output}'.`,
    );
  let words: string[];
  try {
    words = split(command);
  } catch (error) {
    throw invalid(`The model command cannot be split into arguments: ${(error as Error).message}.`);
  }
  if (!words[0] || !mentions(words, 'output')) {
    throw invalid(`The model command ${quote(command)} needs a program and the placeholder {output}.`);
  }
  return words;
}

export function mentions(words: readonly string[], placeholder: Placeholder): boolean {
  return words.some((word) => word.includes(`{${placeholder}}`));
}

/** Runs the command to its end and gives the last of what it printed. Its process group never outlives it. */
export async function runCommand(
  words: readonly string[],
  paths: Record<Placeholder, string>,
  timeout?: string,
): Promise<string> {
  const [program, ...args] = words.map((word) =>
    word.replace(PLACEHOLDER, (_, name: Placeholder) => paths[name]),
  );
  // A process group of its own lets one signal reach all that the command starts.
  const child = spawn(program, args, { detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const stopAll = () => {
    try {
      if (child.pid) process.kill(-child.pid, 'SIGKILL');
    } catch {
      // The group has ended already, or the system has no process groups.
      child.kill('SIGKILL');
    }
  };
  const forget = onExit(stopAll);
  const streams = [child.stdout, child.stderr];
  let kept = Buffer.alloc(0);
  for (const stream of streams) {
    stream.on('data', (chunk: Buffer) => {
      kept = Buffer.concat([kept, chunk]).subarray(-KEPT_BYTES);
    });
  }

  let isLate = false;
  const giveUp = () => {
    isLate = true;
    stopAll();
  };
  let timer = timeout && setTimeout(giveUp, Math.min(parseDuration(timeout) / 1000, MAX_TIMER_MS));
  child.on('exit', () => {
    stopAll();
    clearTimeout(timer);
    timer = setTimeout(() => streams.map((stream) => stream.destroy()), DRAIN_MS);
  });
  try {
    await new Promise((resolve, reject) => child.on('close', resolve).on('error', reject));
  } catch (error) {
    throw new InputError(
      'model_not_started',
      `The program ${quote(program)} cannot be started (${(error as NodeJS.ErrnoException).code}).`,
      'Check its path. No shell runs the command, so ~, $NAME and NAME=value mean nothing in it.',
    );
  } finally {
    clearTimeout(timer);
    forget();
  }

  const printed = kept
    .toString()
    .trimEnd()
    .split(/\r\n?|\n/)
    .slice(-KEPT_LINES)
    .join('\n');
  if (isLate) {
    const problem = `The model command was stopped after ${timeout}.`;
    throw withOutput(
      new InputError('model_timeout', problem, msg`Raise ${option('modelTimeout')} if it needs longer.`),
      printed,
    );
  }
  if (child.exitCode === 0) return printed;
  const ending = child.signalCode ? `was ended by ${child.signalCode}` : `exited with code ${child.exitCode}`;
  throw withOutput(
    new InputError('model_failed', `The model command ${ending}.`, 'Correct it and run again.'),
    printed,
  );
}

export function withOutput({ data: { code, problem, fix } }: InputError, printed: string): InputError {
  const shown = printed.replaceAll('\t', '  ').replace(/^/gm, '  | ');
  return new InputError(
    code,
    problem,
    printed ? msg`${fix} Its output ended with:\n${shown}` : msg`${fix} It printed nothing.`,
  );
}
