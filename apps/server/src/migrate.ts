import { conclude } from './jobs/conclusions';
import { defaultName, distinctName } from './jobs/names';
import type { Conclusion, Run } from './resources';
import type { Store } from './store';

const UNREADABLE: Conclusion = { tone: 'caution', label: 'result unreadable', warnings: 0 };

/**
 * Gives the runs of an earlier server their names and conclusions. Each run is changed in one step and no file is
 * touched, so a start that is cut short is taken up by the next.
 */
export async function migrateRuns(store: Store): Promise<void> {
  // Oldest first, because a run is named after the runs that it reads.
  const runs = (await store.catalogue.page('runs')).items.reverse();
  for (const run of runs.filter(({ name }) => name === undefined)) {
    run.name = distinctName(await defaultName(store, run), run, runs);
    if (run.status === 'done') run.conclusion = await concludeStored(store, run);
    await store.putRun(run);
  }
}

/** One damaged result must not keep the server from starting. */
function concludeStored(store: Store, run: Run): Promise<Conclusion> {
  return store
    .readResult<object>(run)
    .then((result) => conclude(run.kind, result))
    .catch(() => UNREADABLE);
}
