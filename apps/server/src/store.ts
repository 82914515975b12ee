import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, readFile, realpath, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import {
  flush,
  hashJson,
  InputError,
  msg,
  option,
  type PolicyDefinition,
  quoteList,
} from '@chronosplit/workflows/internal';
import pLimit from 'p-limit';
import { Catalogue } from './catalogue';
import { HttpError, notFound } from './problem';
import type { Dataset, Run } from './resources';

type Collections = { datasets: Dataset; runs: Run };
const CATALOGUE_FILE = 'catalogue.duckdb';

export const idOf = (content: object) => hashJson(content).slice(0, 32);

/**
 * The data folder. Files are made durable first and entered in the catalogue second, and are deleted in the
 * opposite order, so a crash can leave only files that nothing names. Opening the folder sweeps those away.
 */
export class Store {
  /** Every change goes through this, so that what it has checked still holds when it commits. */
  readonly exclusively = pLimit(1);
  /** Changes with every entry, so that a client can tell cheaply that its lists are stale. */
  revision = randomUUID();

  private constructor(
    readonly folder: string,
    readonly catalogue: Catalogue<Collections>,
  ) {}

  static async open(data: string): Promise<Store> {
    await mkdir(data, { recursive: true, mode: 0o700 });
    const folder = await realpath(data);
    if (/[[*?]/.test(folder)) {
      // DuckDB would read them as a pattern, and could not be confined to the folder.
      throw new InputError(
        'not_a_data_folder',
        'Its full path has [, * or ? in it.',
        msg`Choose another ${option('data')}.`,
        { file: data },
      );
    }
    const file = join(folder, CATALOGUE_FILE);
    const isUsed = (await readdir(folder)).some((name) => !name.startsWith('.') && name !== 'lost+found');
    if (isUsed && !existsSync(file)) {
      // The sweep would take whatever is here for leftovers.
      const fix = msg`Give ${option('data')} a new or empty folder, or restore the catalogue.`;
      throw new InputError('not_a_data_folder', `This holds files but no ${CATALOGUE_FILE}.`, fix, {
        file: data,
      });
    }
    const store = new Store(folder, await Catalogue.open<Collections>(file));
    const datasets = await store.catalogue.page('datasets');
    const runs = await store.catalogue.page('runs', { where: { status: 'done' } });
    await store.sweep('blobs', new Set(datasets.items.flatMap(({ sha256 }) => sha256 ?? [])));
    await store.sweep('runs', new Set(runs.items.map(({ id }) => id)));
    await store.sweep('work', new Set());
    await flush(folder);
    return store;
  }

  blobPath({ sha256 }: Dataset): string {
    if (!sha256) throw notFound('file: this data set is a group of files');
    return join(this.folder, 'blobs', sha256);
  }

  /** It holds `result.json`, and under `out` what the command would write to --out. */
  runPath({ id }: Run, ...names: string[]): string {
    return join(this.folder, 'runs', id, ...names);
  }

  async require<Name extends keyof Collections>(collection: Name, id: string): Promise<Collections[Name]> {
    const entry = await this.catalogue.get(collection, id);
    if (!entry) throw notFound(collection === 'runs' ? 'run' : 'data set');
    return entry;
  }

  async find(id: string): Promise<Dataset | Run | undefined> {
    return (await this.catalogue.get('datasets', id)) ?? this.catalogue.get('runs', id);
  }

  async readResult<Result>(run: Run): Promise<Result> {
    const json = await readFile(this.runPath(run, 'result.json'), 'utf8').catch((error) => {
      throw error.code === 'ENOENT' ? notFound('file') : error;
    });
    return JSON.parse(json);
  }

  async putDataset(dataset: Dataset): Promise<void> {
    await this.catalogue.put('datasets', dataset, dataset.files ?? [dataset.sha256 as string]);
    this.revision = randomUUID();
  }

  /** A run that came to nothing holds on to nothing. */
  async putRun(run: Run, policy?: PolicyDefinition): Promise<void> {
    await this.catalogue.put('runs', run, run.status === 'done' || isActive(run) ? run.needs : [], policy);
    this.revision = randomUUID();
  }

  /** Lends a private folder on the same disk as the rest. */
  async withWorkFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
    const folder = await mkdtemp(join(this.folder, 'work', 'job-'));
    return work(folder).finally(() => removePath(folder));
  }

  /** Moves what is already on the disk to its lasting place. */
  async publish(from: string, to: string): Promise<void> {
    await rename(from, to);
    await flush(dirname(to));
  }

  delete(collection: keyof Collections, id: string): Promise<void> {
    return this.exclusively(async () => {
      const entry = await this.require(collection, id);
      if ('status' in entry && isActive(entry)) {
        throw new HttpError(409, 'in_use', 'This run has not finished. Cancel it first.');
      }
      const dependents = await this.catalogue.dependents(id);
      if (dependents.length) {
        const names = await Promise.all(
          dependents.map(async (each) => (await this.find(each))?.name ?? each),
        );
        const detail = `This is needed by ${quoteList(names)}, which must be deleted first.`;
        throw new HttpError(409, 'in_use', detail, { dependents });
      }
      await this.catalogue.remove(id);
      this.revision = randomUUID();
      if ('status' in entry) await removePath(this.runPath(entry));
      else if (entry.sha256 && (await this.catalogue.dependents(entry.sha256)).length === 0)
        await removePath(this.blobPath(entry));
    });
  }

  private async sweep(name: string, kept: Set<string>): Promise<void> {
    const folder = join(this.folder, name);
    await mkdir(folder, { recursive: true });
    for (const entry of await readdir(folder)) if (!kept.has(entry)) await removePath(join(folder, entry));
  }
}

export const isActive = ({ status }: Run) => status === 'queued' || status === 'running';

/** It retries because the job of a killed server can go on writing for a moment. */
export const removePath = (path: string) => rm(path, { recursive: true, force: true, maxRetries: 5 });
