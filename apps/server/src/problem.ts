import { STATUS_CODES } from 'node:http';
import { type InputError, isMachineFault } from '@chronosplit/workflows/internal';
import type { Problem } from './resources';

/** A refusal with an HTTP status of its own. */
export class HttpError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    readonly more: object = {},
  ) {
    super(message);
  }
}

export const notFound = (what: string) => new HttpError(404, 'not_found', `There is no such ${what}.`);

const CONFLICTS = ['policy_version_conflict'];

/** An RFC 9457 document. The text of an unforeseen error can hold paths or cells, so it is left out. */
export function problemOf(error: unknown): Problem {
  if (error instanceof HttpError) return problem(error.status, error.code, error.message, error.more);
  const {
    name,
    message,
    code,
    place,
    options,
    parts,
    statusCode = 500,
  } = error as InputError & { statusCode?: number };
  if (name === 'InputError')
    return problem(CONFLICTS.includes(code) ? 409 : 422, code, message, { ...place, options, parts });
  if (statusCode < 500) return problem(statusCode, statusCode === 413 ? 'too_large' : 'bad_request', message);
  return isMachineFault(message)
    ? problem(507, 'machine_fault', 'The server is out of disk or memory, or cannot write its data folder.')
    : problem(500, 'internal_error', "This is a fault of chronosplit. The server's log says where.");
}

function problem(status: number, code: string, detail: string, more: object = {}): Problem {
  return { type: 'about:blank', title: STATUS_CODES[status] ?? '', status, code, detail, ...more };
}

/** For the log: where an error arose, without its text. */
export function traceOf(error: unknown): object {
  const { name, code, stack = '', message = '' } = error as NodeJS.ErrnoException;
  const frames = stack.slice(stack.indexOf(message) + message.length).split('\n');
  return {
    name,
    code,
    frames: frames.filter((line) => line.startsWith('    at ')).map((line) => line.trim()),
  };
}
