import { link as hardLink, mkdir, readdir, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError, msg, option as optionNamed } from '@chronosplit/workflows/internal';
import { filesOf } from '../groups';
import type { Dataset } from '../resources';
import type { Store } from '../store';
import { KINDS, type Options, PREDICTIONS_FILE, type Reference, type Work } from './kinds';

export interface Inputs {
  /** With relative paths for ids. */
  options: Options;
  /** For each of those paths, the stored file or folder that it stands for. */
  links: { path: string; stored: string }[];
  needs: string[];
  title: string;
}

const WANTED: Record<Reference, string> = {
  table: 'data set',
  tables: 'data set',
  snapshot: 'finished split',
  calibrators: 'finished calibration',
  calibration: 'finished calibration',
  evaluation: 'finished evaluation',
  scoring: 'finished evaluation',
  record: 'finished record or uploaded model.json',
  model: 'data set',
};

/** The kinds of run whose whole folder a reference stands for. */
const FOLDER_OF: Partial<Record<Reference, string[]>> = {
  snapshot: ['split', 'benchmark-split'],
  calibration: ['calibrate'],
  evaluation: ['evaluate'],
  scoring: ['evaluate'],
  record: ['record'],
};

/** Finds what a request's ids stand for. Each file keeps its name, which manifests and messages record. */
export async function resolveInputs(store: Store, work: Work, request: Options): Promise<Inputs> {
  const links = new Map<string, Inputs['links'][number]>();
  const taken = new Set<string>();
  const needs = new Set<string>();
  let title: string | undefined;

  function pathOf({ id, name, stored }: Located): string {
    let link = links.get(`${id}/${name}`);
    if (!link) {
      // A namesake goes into a numbered folder.
      let top = name;
      for (let number = taken.size; taken.has(top); number++) top = String(number + 1);
      taken.add(top);
      link = { path: top === name ? name : `${top}/${name}`, stored };
      links.set(`${id}/${name}`, link);
    }
    return link.path;
  }

  async function resolve({ references, readsRows }: Work, given: Options): Promise<Options> {
    const options = { ...given };
    for (const [option, reference] of Object.entries(references)) {
      if (given[option] === undefined) continue;
      const paths: string[] = [];
      for (const id of [given[option]].flat() as string[]) {
        const found = await locate(store, option, reference, id);
        paths.push(...found.map(pathOf));
        needs.add(id);
        title ??= found[0].title;
      }
      options[option] = reference === 'tables' ? paths : paths[0];
      if (reference !== 'scoring') continue;
      const evaluation = await store.require('runs', given[option] as string);
      options[option] = { folder: paths[0], options: await resolve(KINDS.evaluate, evaluation.options) };
    }
    if (given.snapshot === undefined || !readsRows?.(given)) return options;
    // A split's data sets cannot be deleted before it is.
    const { assignmentsOnly, inputs } = (await store.require('runs', given.snapshot as string)).options;
    return assignmentsOnly ? { ...options, ...(await resolve(KINDS.split, { inputs })) } : options;
  }

  const options = await resolve(work, request);
  return { options, links: [...links.values()], needs: [...needs], title: title ?? '' };
}

/** A job's working folder. It holds the job's inputs, and nothing else. */
export const inputFolder = (folder: string) => join(folder, 'in');

/** Puts the inputs into a job's folder, where they outlast their deletion from the store. */
export async function linkInputs(folder: string, links: Inputs['links']): Promise<void> {
  await mkdir(inputFolder(folder));
  for (const { stored, path } of links) await linkTree(stored, join(inputFolder(folder), path));
}

/** Hard links copy nothing, and unlike symbolic ones they keep real paths inside the job's folder. */
async function linkTree(stored: string, path: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  if ((await stat(stored)).isFile()) await hardLink(stored, path);
  else for (const name of await readdir(stored)) await linkTree(join(stored, name), join(path, name));
}

/** A stored file or folder, and the data set or run that it belongs to. */
type Located = Record<'id' | 'name' | 'stored' | 'title', string>;

async function locate(store: Store, option: string, reference: Reference, id: string): Promise<Located[]> {
  const isTable = reference === 'table' || reference === 'tables';
  const isUpload = isTable || reference === 'model' || reference === 'record';
  const dataset = isUpload && (await store.catalogue.get('datasets', id));
  if (dataset) {
    const locateFile = (file: Dataset) => ({ ...file, stored: store.blobPath(file), title: dataset.name });
    if (!dataset.files) return [locateFile(dataset)];
    if (reference === 'tables') return (await filesOf(store, dataset)).map(locateFile);
    throw new InputError(
      'invalid_options',
      msg`${optionNamed(option)} takes one file, and not a group.`,
      'Choose one of its files.',
    );
  }

  const run = await store.catalogue.get('runs', id);
  if (run?.status === 'done') {
    const { title, kind } = run;
    const file = (name: string) => [{ id, name, stored: store.runPath(run, 'out', name), title }];
    if (isTable && KINDS[kind].out === PREDICTIONS_FILE) return file(PREDICTIONS_FILE);
    if (reference === 'calibrators' && kind === 'calibrate') return file('calibrators.json');
    if (FOLDER_OF[reference]?.includes(kind)) {
      return [{ id, name: option, stored: store.runPath(run, 'out'), title }];
    }
  }
  throw new InputError(
    'file_not_found',
    msg`For ${optionNamed(option)}, no ${WANTED[reference]} has the id ${id}.`,
    'Choose one from the list of data sets or runs.',
  );
}
