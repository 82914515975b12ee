// Paths are relative, so that the page also works below a proxy's prefix.
import type { Dataset, Problem } from '../../resources';

export type Options = Record<string, unknown>;

/** The server's answer was no. Any other error means that there was no answer. */
export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.detail);
  }
}

const UNREACHABLE = 'The server cannot be reached. Check the connection, and try again.';
const RETRY_MS = 1000;
/** A connection that died without a word would otherwise hold a poll for minutes. */
const POLL_TIMEOUT_MS = 15_000;

/** A proxy answers with a page of its own when the server is down or a body is too large. */
function failureOf(status: number, body: unknown): Error {
  if ((body as Problem | null)?.code) return new Refusal(body as Problem);
  return new Error(status === 413 ? 'This is too large for the proxy in front of the server.' : UNREACHABLE);
}

export async function call<Answer>(path: string, request?: RequestInit): Promise<Answer> {
  const response = await fetch(path, request).catch(() => undefined);
  if (response?.status === 204) return undefined as Answer;
  const body = await response?.json().catch(() => undefined);
  if (response?.ok && body !== undefined) return body;
  throw failureOf(response?.status ?? 0, body);
}

export function send<Answer>(method: string, path: string, body: object): Promise<Answer> {
  return call(path, { method, headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) });
}

export const poll = <Answer>(path: string) =>
  call<Answer>(path, { signal: AbortSignal.timeout(POLL_TIMEOUT_MS) });

export const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Repeats a request that is safe to repeat until the server answers it. */
export async function untilAnswered<Answer>(
  request: () => Promise<Answer>,
  signal: AbortSignal,
): Promise<Answer> {
  for (;;) {
    signal.throwIfAborted();
    try {
      return await request();
    } catch (error) {
      if (error instanceof Refusal) throw error;
      await pause(RETRY_MS);
    }
  }
}

/** `fetch` cannot tell how much it has sent. */
export function upload(file: File, onProgress: (fraction: number) => void): Promise<Dataset> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open('POST', `datasets?name=${encodeURIComponent(file.name)}`);
    request.responseType = 'json';
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onerror = () => reject(new Error(`The upload of ${file.name} was cut off. Try again.`));
    request.onload = () =>
      request.status < 300 ? resolve(request.response) : reject(failureOf(request.status, request.response));
    request.send(file);
  });
}
