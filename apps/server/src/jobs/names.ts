import type { Run } from '../resources';
import type { Store } from '../store';

type Unnamed = Pick<Run, 'id' | 'kind' | 'options' | 'title'>;

/** A run is named after what it is about: its data, or its model. Its kind is shown beside that. */
export async function defaultName(store: Store, { kind, options, title }: Unnamed): Promise<string> {
  async function of(option: string): Promise<string> {
    const [first, ...more] = [options[option]].flat() as string[];
    // The inputs of a failed run may be gone.
    const { name = title } = (await store.find(first)) ?? {};
    return more.length ? `${name} and ${more.length} more` : name;
  }
  const has = (option: string) => options[option] !== undefined;
  if (kind === 'predict') return 'Baseline';
  if (kind === 'calibrate-apply') return `${await of('predictions')}, calibrated`;
  if (kind === 'compare') return `${await of('first')} against ${await of('second')}`;
  if (kind === 'diff') return `${await of('earlier')} to ${await of('later')}`;
  if (kind === 'record') return (options.name as string | undefined) ?? of('model');
  if (kind === 'verify') return of(has('record') ? 'record' : 'snapshot');
  if (kind === 'benchmark-compare') return of('predictions');
  if (kind === 'drift' && has('model')) return `Baseline, ${options.frozen ? 'frozen' : 'retrained'}`;
  if (options.foldsOnly) return 'Folds only';
  if (has('against')) return `${await of('predictions')} against ${await of('against')}`;
  if (has('extend')) return `${await of('inputs')}, extended`;
  if (has('train') && has('test')) return `${await of('train')} and ${await of('test')}`;
  const subject = ['predictions', 'inputs', 'snapshot'].find(has);
  return subject ? of(subject) : title;
}

/** Numbers a name that another run of the same kind and snapshot has. Failed runs give theirs up. */
export function distinctName(name: string, run: Unnamed, others: readonly Run[]): string {
  const taken = new Set(
    others
      .filter(
        ({ id, kind, options }) =>
          id !== run.id && kind === run.kind && options.snapshot === run.options.snapshot,
      )
      .filter(({ status }) => status !== 'failed' && status !== 'cancelled')
      .map((other) => other.name),
  );
  let distinct = name;
  for (let number = 2; taken.has(distinct); number++) distinct = `${name} (${number})`;
  return distinct;
}
