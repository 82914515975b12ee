// A group is a data set that holds other data sets, and stands for their files.
import { HttpError } from './problem';
import type { Dataset } from './resources';
import { idOf, type Store } from './store';

/** The same files in the same order are the same group, which keeps its name. */
export function makeGroup(store: Store, name: string, ids: string[]) {
  return store.exclusively(async () => {
    const given = await Promise.all(ids.map((id) => store.require('datasets', id)));
    const files = [...new Set(given.flatMap(({ id, files }) => files ?? id))];
    const id = idOf({ files });
    const known = await store.catalogue.get('datasets', id);
    if (known) return { dataset: known, isNew: false };
    const bytes = (await filesOf(store, { files })).reduce((total, file) => total + file.bytes, 0);
    const dataset: Dataset = { id, name, bytes, files, created: new Date().toISOString() };
    await store.putDataset(dataset);
    return { dataset, isNew: true };
  });
}

export function renameGroup(store: Store, id: string, name: string): Promise<Dataset> {
  return store.exclusively(async () => {
    const dataset = await store.require('datasets', id);
    if (!dataset.files) {
      const detail = 'A file keeps its name, which tells its format and is recorded in its snapshots.';
      throw new HttpError(400, 'bad_request', detail);
    }
    await store.putDataset({ ...dataset, name });
    return { ...dataset, name };
  });
}

export function filesOf(store: Store, { files = [] }: Pick<Dataset, 'files'>): Promise<Dataset[]> {
  return Promise.all(files.map((id) => store.require('datasets', id)));
}
