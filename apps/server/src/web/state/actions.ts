import type { Dataset, Run } from '../../resources';
import { addressOf } from './address';
import { type Options, send } from './api';
import { refresh } from './library';

export async function submitRun(kind: string, options: Options): Promise<Run> {
  const run = await send<Run>('POST', `runs/${kind}`, options);
  await refresh();
  return run;
}

/** A run that only makes predictions goes on to score them. */
export function showRun(run: Run): void {
  location.assign(addressOf(run) + (run.kind === 'predict' ? '/score' : ''));
}

export const startRun = (kind: string, options: Options) => submitRun(kind, options).then(showRun);

/** Opens one data set, or the group that several make. */
export async function openAsOne(datasets: Dataset[]): Promise<void> {
  let [dataset] = datasets;
  const files = [...new Set(datasets.map(({ id }) => id))];
  if (files.length > 1) {
    const name = `${dataset.name.slice(0, 150)} and ${files.length - 1} more`;
    dataset = await send<Dataset>('POST', 'datasets/groups', { name, files });
    await refresh();
  }
  location.assign(addressOf(dataset));
}
