import { useEffect, useState } from 'preact/hooks';
import { call, pause, untilAnswered } from './api';

export interface Fetched<Answer> {
  answer?: Answer;
  error?: Error;
  isLoading?: boolean;
}

interface Fetching {
  /** Fetches again when this changes, and meanwhile keeps the last answer. */
  revision?: string;
  /** For a path that changes as someone types. */
  delayMs?: number;
  /** For answers that never change and are slow to get: where to keep them, by path. */
  cache?: Map<string, unknown>;
}

/** Keeps trying while the server cannot be reached. Without a path it fetches nothing. */
export function useFetch<Answer>(
  path: string | undefined,
  { revision, delayMs = 0, cache }: Fetching = {},
): Fetched<Answer> {
  const [last, setLast] = useState<Fetched<Answer> & { path?: string }>({});
  useEffect(() => {
    if (!path || cache?.has(path)) return undefined;
    const leaving = new AbortController();
    const { signal } = leaving;
    pause(delayMs)
      .then(() => untilAnswered(() => call<Answer>(path, { signal }), signal))
      .then(
        (answer) => {
          cache?.set(path, answer);
          if (!signal.aborted) setLast({ path, answer });
        },
        (error) => signal.aborted || setLast({ path, error }),
      );
    return () => leaving.abort();
  }, [path, revision]);
  if (path && cache?.has(path)) return { answer: cache.get(path) as Answer };
  return last.path === path ? last : { isLoading: path !== undefined };
}

/** Something done for the user, with whether it is under way and why it failed. */
export function useAction() {
  const [{ isBusy, error }, setState] = useState<{ isBusy?: boolean; error?: Error }>({});
  async function attempt(action: () => Promise<unknown>): Promise<void> {
    if (isBusy) return;
    setState({ isBusy: true });
    await action().then(
      () => setState({}),
      (error) => setState({ error }),
    );
  }
  return { attempt, isBusy, error, clear: () => setState({}) };
}
