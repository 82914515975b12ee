import { join } from 'node:path';
import type { FastifyBaseLogger } from 'fastify';
import pLimit from 'p-limit';
import { HttpError, notFound } from '../problem';
import type { Settings } from '../settings';
import type { Store } from '../store';
import { linkInputs, resolveInputs } from './inputs';
import { LOOKUPS, type Options } from './kinds';
import { runInChild } from './process';
import { queueFull } from './runs';

export type LookUp = <Answer>(
  kind: string,
  options: Options,
  signal: AbortSignal,
  answer: (kept: string) => Promise<Answer>,
) => Promise<Answer>;

/** Lookups have a queue of their own, so that seeing a file's columns never waits for a long split. */
export function createLookUp(store: Store, settings: Settings, log: FastifyBaseLogger): LookUp {
  const limit = pLimit(settings.workers);
  return (kind, given, signal, answer) => {
    if (limit.activeCount + limit.pendingCount >= settings.workers + settings.queue) throw queueFull();
    return limit(() =>
      store.withWorkFolder(async (folder) => {
        // Unlike a run, a lookup does not keep its input from being deleted, which may happen while it waits.
        const options = await store.exclusively(async () => {
          const { options, links } = await resolveInputs(store, LOOKUPS[kind], given).catch((error) => {
            throw error.code === 'file_not_found' ? notFound('data set or run any more') : error;
          });
          await linkInputs(folder, links);
          return options;
        });
        const ending = await runInChild({ kind, folder, options, knownVersions: [] }, settings, signal);
        if ('outcome' in ending) return answer(join(folder, 'kept'));
        const { problem, trace } = ending;
        if (trace) log.error({ kind, trace }, 'lookup failed');
        throw new HttpError(problem.status, problem.code, problem.detail, problem);
      }),
    );
  };
}
