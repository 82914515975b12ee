import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import { checkVersion, type PolicyDefinition, type Progress } from '@chronosplit/workflows/internal';
import type { FastifyBaseLogger } from 'fastify';
import { HttpError, problemOf, traceOf } from '../problem';
import type { Run } from '../resources';
import type { Settings } from '../settings';
import { idOf, isActive, removePath, type Store } from '../store';
import { linkInputs, resolveInputs } from './inputs';
import { KINDS, type Options } from './kinds';
import { defaultName, distinctName } from './names';
import { type Outcome, runInChild } from './process';

/** A job that may be what kills the server is not tried for ever. */
const MAX_INTERRUPTIONS = 3;

interface Live {
  run: Run;
  stop: AbortController;
  progress?: Progress;
  /** Set once it has a worker. */
  working?: Promise<void>;
}

export const queueFull = () =>
  new HttpError(429, 'queue_full', 'Too many jobs are waiting. Try again shortly.');

/** The queue of runs. It emits `finished`, and a run's id, when that run ends. */
export class Runs extends EventEmitter {
  /** Queued and running, oldest first. */
  private readonly live = new Map<string, Live>();
  /** A job's folder is cleared after its run has ended, so that nobody waits for that. */
  private readonly unsettled = new Set<Promise<void>>();
  private isClosing = false;

  constructor(
    private readonly store: Store,
    private readonly settings: Settings,
    private readonly version: string,
    private readonly log: FastifyBaseLogger,
  ) {
    super();
    this.setMaxListeners(0);
  }

  get counts(): { queued: number; running: number } {
    const running = [...this.live.values()].filter(({ working }) => working).length;
    return { running, queued: this.live.size - running };
  }

  /** Takes up what the last server left unfinished. */
  resume(): Promise<void> {
    return this.store.exclusively(async () => {
      for (const status of ['running', 'queued']) {
        const { items } = await this.store.catalogue.page('runs', { where: { status } });
        for (const run of items.reverse().filter(({ id }) => !this.live.has(id))) {
          const interruptions = run.interruptions + Number(status === 'running');
          const detail = `The server died ${interruptions} times while running this. Send it again to retry.`;
          const error = problemOf(new HttpError(500, 'interrupted', detail));
          if (interruptions < MAX_INTERRUPTIONS)
            await this.enqueue({ ...run, status: 'queued', interruptions });
          else await this.store.putRun({ ...run, status: 'failed', interruptions, error });
        }
      }
    });
  }

  /** The same request is the same run. One that failed or was cancelled starts again. */
  submit(kind: string, options: Options): Promise<Run> {
    const id = idOf({ kind, options, version: this.version });
    return this.store.exclusively(async () => {
      const known = await this.store.catalogue.get('runs', id);
      if (known && (isActive(known) || (known.status === 'done' && !KINDS[kind].isRepeated))) return known;
      const { needs, title } = await resolveInputs(this.store, KINDS[kind], options);
      if (this.live.size >= this.settings.workers + this.settings.queue) throw queueFull();
      const created = new Date().toISOString();
      const about = { id, kind, title, options };
      const { items } = await this.store.catalogue.page('runs', { where: { kind } });
      const name = distinctName(known?.name ?? (await defaultName(this.store, about)), about, items);
      const run: Run = { ...about, name, status: 'queued', needs, created, interruptions: 0 };
      await this.enqueue(run);
      return run;
    });
  }

  rename(id: string, name: string): Promise<Run> {
    return this.store.exclusively(async () => {
      const run = { ...(await this.store.require('runs', id)), name };
      await this.store.putRun(run);
      // What is saved when it ends is made from this.
      const live = this.live.get(id);
      if (live) live.run.name = name;
      return this.withProgress(run);
    });
  }

  withProgress(run: Run): Run {
    return run.status === 'running' ? { ...run, progress: this.live.get(run.id)?.progress } : run;
  }

  /** A run as it is when it ends, or after `seconds`. */
  async get(id: string, seconds = 0): Promise<Run> {
    if (seconds > 0 && this.live.has(id) && !this.isClosing) {
      await new Promise<void>((resolve) => {
        const wake = () => {
          clearTimeout(timer);
          this.off(id, wake);
          resolve();
        };
        const timer = setTimeout(wake, 1000 * seconds);
        this.on(id, wake);
      });
    }
    return this.withProgress(await this.store.require('runs', id));
  }

  async cancel(id: string): Promise<Run> {
    const live = await this.store.exclusively(async () => {
      const live = this.live.get(id);
      live?.stop.abort('cancelled');
      if (live && !live.working) await this.finish({ ...live.run, status: 'cancelled' });
      return live;
    });
    await live?.working;
    return this.get(id);
  }

  /** Lets running jobs finish within the grace period. The rest stay queued for the next start. */
  async close(): Promise<void> {
    this.isClosing = true;
    const timer = setTimeout(() => {
      for (const { stop } of this.live.values()) stop.abort('queued');
    }, this.settings.shutdownGrace);
    await Promise.all(this.unsettled);
    clearTimeout(timer);
    for (const id of this.live.keys()) this.emit(id);
  }

  private async enqueue(run: Run): Promise<void> {
    await this.store.putRun(run);
    this.live.set(run.id, { run, stop: new AbortController() });
    this.startWaiting();
  }

  private startWaiting(): void {
    let free = this.isClosing ? 0 : this.settings.workers - this.counts.running;
    for (const live of this.live.values()) {
      if (live.working || live.stop.signal.aborted || free-- <= 0) continue;
      const working = this.work(live).catch((error) =>
        this.log.error({ trace: traceOf(error) }, 'run not recorded'),
      );
      live.working = working;
      this.unsettled.add(working);
      void working.then(() => this.unsettled.delete(working));
    }
  }

  private async work(live: Live): Promise<void> {
    const { store } = this;
    const { run } = live;
    const { signal } = live.stop;
    const began = performance.now();
    const timed = (): Run => ({ ...run, seconds: Math.round(performance.now() - began) / 1000 });
    let isFinished = false;
    try {
      await store.exclusively(() => this.store.putRun({ ...run, status: 'running' }));
      const { options, links } = await resolveInputs(store, KINDS[run.kind], run.options);
      const knownVersions = await store.catalogue.policies<PolicyDefinition>();
      await store.withWorkFolder(async (folder) => {
        await linkInputs(folder, links);
        const task = { kind: run.kind, folder, options, knownVersions };
        const ending = await runInChild(task, this.settings, signal, (progress) => {
          live.progress = progress;
        });
        await store.exclusively(async () => {
          if ('outcome' in ending) await this.commit(timed(), folder, ending.outcome);
          else await this.finish({ ...timed(), status: 'failed', error: ending.problem }, ending.trace);
          isFinished = true;
        });
      });
    } catch (error) {
      if (isFinished) throw error;
      const problem = problemOf(error);
      await store
        .exclusively(() =>
          signal.aborted
            ? this.finish({ ...run, status: signal.reason })
            : this.finish(
                { ...timed(), status: 'failed', error: problem },
                problem.status >= 500 ? traceOf(error) : undefined,
              ),
        )
        .catch((error) => {
          // With a full disk even this fails. The worker is freed, and the next start takes the run up again.
          this.release(run.id);
          throw error;
        });
    }
  }

  private async commit(run: Run, folder: string, { policy, ...outcome }: Outcome): Promise<void> {
    const { store } = this;
    // Another job may have given this version other settings meanwhile.
    if (policy) checkVersion(policy, await store.catalogue.policies(), 'the catalogue');
    await removePath(store.runPath(run));
    await store.publish(join(folder, 'kept'), store.runPath(run));
    await this.finish({ ...run, status: 'done', ...outcome }, undefined, policy);
  }

  private async finish(run: Run, trace?: object, policy?: PolicyDefinition): Promise<void> {
    await this.store.putRun(run, policy);
    const { id, kind, status, seconds, error } = run;
    this.log[trace ? 'error' : 'info'](
      { run: id, kind, status, seconds, code: error?.code, trace },
      'run ended',
    );
    this.emit('finished', run);
    this.release(id);
  }

  private release(id: string): void {
    this.live.delete(id);
    this.emit(id);
    this.startWaiting();
  }
}
