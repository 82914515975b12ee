// All data sets and runs, kept up to date. Every name, link and choice on the page is looked up here.

import { useLayoutEffect, useState } from 'preact/hooks';
import type { Page } from '../../catalogue';
import type { Dataset, Run, State } from '../../resources';
import type { Schema } from '../form/schema';
import { call, pause, poll, Refusal } from './api';

export type Entry = Dataset | Run;

interface Library extends State {
  access: 'unknown' | 'granted' | 'needs-token';
  /** Why the server did not answer the last time. */
  outage?: string;
  /** Newest first. */
  datasets: Dataset[];
  runs: Run[];
  byId: Map<string, Entry>;
  /** Of each kind of run's request. */
  schemas: Record<string, Schema>;
}

const POLL_MS = 1500;
const EMPTY = { revision: '', datasets: [], runs: [], byId: new Map() };

export let library: Library = { ...EMPTY, access: 'unknown', hasToken: false, schemas: {} };
let onChange = () => {};

function update(changes: Partial<Library>): void {
  if (Object.entries(changes).every(([name, value]) => library[name as keyof Library] === value)) return;
  library = { ...library, ...changes };
  onChange();
}

/** For the root component, which then renders the whole page anew on each change. */
export function useLibrary(): Library {
  const [, setSeen] = useState(library);
  useLayoutEffect(() => {
    onChange = () => setSeen(library);
  }, []);
  return library;
}

async function listAll<Item>(collection: string): Promise<Item[]> {
  const all: Item[] = [];
  for (let cursor = ''; ;) {
    const { items, next } = await poll<Page<Item>>(`${collection}?limit=1000${cursor}`);
    all.push(...items);
    if (next === null) return all;
    cursor = `&cursor=${next}`;
  }
}

type Operation = { requestBody: { content: Record<string, { schema: Schema }> } };

async function loadSchemas(): Promise<Library['schemas']> {
  const { paths } = await call<{ paths: Record<string, { post: Operation }> }>('openapi.json');
  return Object.fromEntries(
    Object.entries(paths).flatMap(([path, { post }]) => {
      const kind = /^\/runs\/([a-z-]+)$/.exec(path)?.[1];
      return kind ? [[kind, post.requestBody.content['application/json'].schema]] : [];
    }),
  );
}

async function load(): Promise<void> {
  try {
    const state = await poll<State>('state');
    if (state.revision !== library.revision) {
      const [datasets, runs, schemas] = await Promise.all([
        listAll<Dataset>('datasets'),
        listAll<Run>('runs'),
        library.revision ? library.schemas : loadSchemas(),
      ]);
      const byId = new Map([...datasets, ...runs].map((entry) => [entry.id, entry]));
      update({ ...state, datasets, runs, byId, schemas, access: 'granted' });
    }
    update({ outage: undefined });
  } catch (error) {
    if (!(error instanceof Refusal)) update({ outage: 'No connection to the server. Trying again…' });
    else if (error.problem.status !== 401) update({ outage: error.message });
    else update({ ...EMPTY, access: 'needs-token', outage: undefined });
  }
}

let loading = Promise.resolve();

/** One load at a time, so that an old answer never replaces a newer one. */
export function refresh(): Promise<void> {
  loading = loading.then(load);
  return loading;
}

export async function watchLibrary(): Promise<void> {
  for (await refresh(); ; await pause(POLL_MS)) {
    if (!document.hidden && library.access !== 'needs-token') await refresh();
  }
}

export const isRun = (entry: Entry): entry is Run => 'kind' in entry;

export function findRun(id: unknown): Run | undefined {
  const entry = library.byId.get(id as string);
  return entry && isRun(entry) ? entry : undefined;
}

export const nameOf = (id: unknown) => library.byId.get(id as string)?.name ?? '(deleted)';

/** The ids in an option that takes one or several. */
export const idsIn = (value: unknown) => [value ?? []].flat() as string[];
