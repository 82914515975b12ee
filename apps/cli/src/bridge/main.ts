// One run for the Python client. It reads a request as one line of JSON, and writes events in the same way.
// The client keeps standard input open: when that closes, it was interrupted or has died, and the run stops.
import { rmSync } from 'node:fs';
import { createInterface } from 'node:readline';
import {
  InputError,
  isMachineFault,
  type Progress,
  relaxCollector,
  removeTemporaryFiles,
  type Warning,
} from '@chronosplit/workflows/internal';
import { COMMANDS, QUERIES } from './commands';
import { fromKeywords } from './options';
import { inPython } from './spelling';

interface Request {
  name: string;
  options: Record<string, unknown>;
}
type Ending = { result: unknown; passed: boolean; warnings: Warning[] } | { error: object };

/** The client's folder for the tables of this run. */
const [scratch] = process.argv.slice(2);

const send = (event: Ending | { progress: Progress }) => process.stdout.write(`${JSON.stringify(event)}\n`);

async function perform({ name, options }: Request): Promise<Ending> {
  const context = { onProgress: (progress: Progress) => void send({ progress }) };
  if (name in QUERIES)
    return { result: await QUERIES[name](options as never, context), passed: true, warnings: [] };
  const {
    schema,
    run,
    describe,
    warningsOf = (own: { warnings: Warning[] }) => own.warnings,
  } = COMMANDS[name];
  const result = (await run(fromKeywords(schema, options) as never, context)) as never;
  const warnings = warningsOf(result).map(({ code, details, ...text }) => ({
    code,
    details,
    ...inPython(text),
  }));
  return { result, passed: describe?.(result).passed ?? true, warnings };
}

function failure(error: unknown): Ending {
  if (error instanceof InputError)
    return { error: { isInput: true, code: error.code, place: error.place, ...inPython(error) } };
  const { message = String(error), stack = message } = error as Error;
  return {
    error: isMachineFault(message)
      ? { code: 'machine_fault', message }
      : { code: 'internal_error', message: stack },
  };
}

function stop(): void {
  removeTemporaryFiles();
  rmSync(scratch, { recursive: true, force: true });
  // A signal, because it also ends a model's command and does not wait for DuckDB's threads.
  for (const signal of SIGNALS) process.off(signal, stop);
  process.kill(process.pid, 'SIGTERM');
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
for (const signal of SIGNALS) process.on(signal, stop);
process.stdout.on('error', stop);
relaxCollector();

const input = createInterface({ input: process.stdin }).once('close', stop);
input.once('line', async (line) => {
  send(await perform(JSON.parse(line)).catch(failure));
  input.off('close', stop);
  process.stdin.destroy();
});
