import { Fragment } from 'preact';
import type { Run } from '../../resources';
import { fieldsOf } from '../form/fields';
import { findRun, idsIn, library } from '../state/library';
import { EntryLink } from './entry-link';

const MAX_LINKS = 5;

/** The snapshot of a run, or of the first run that it reads. */
export function snapshotOf({ options }: Run): Run | undefined {
  const read = findRun(options.first ?? options.calibrators ?? options.record);
  return findRun(options.snapshot) ?? (read && snapshotOf(read));
}

/** Links to what a run reads, and to the snapshot and data behind that. */
export function Sources({ run }: { run: Run }) {
  const sources = new Map(
    fieldsOf(run.kind, library.schemas[run.kind])
      .filter(({ name, shape }) => shape.is === 'reference' && run.options[name])
      .map(({ name, label }) => [name, { label, ids: idsIn(run.options[name]) }]),
  );
  const snapshot = snapshotOf(run);
  if (snapshot && !sources.has('snapshot'))
    sources.set('snapshot', { label: 'Snapshot', ids: [snapshot.id] });
  if (snapshot && !sources.has('inputs'))
    sources.set('inputs', { label: 'Data', ids: idsIn(snapshot.options.inputs) });
  return (
    <ul class="sources" aria-label="Made from">
      {[...sources].map(([name, { label, ids }]) => (
        <li key={name}>
          {label}:{' '}
          {ids.slice(0, MAX_LINKS).map((id, index) => (
            <Fragment key={id}>
              {index > 0 && ', '}
              <EntryLink id={id} />
            </Fragment>
          ))}
          {ids.length > MAX_LINKS && ` and ${ids.length - MAX_LINKS} more`}
        </li>
      ))}
    </ul>
  );
}
