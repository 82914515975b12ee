import { JOBS } from '../form/jobs';
import { addressOf } from '../state/address';
import { type Entry, isRun, library } from '../state/library';

export const nounOf = (entry: Entry) => (isRun(entry) ? JOBS[entry.kind].noun : 'Data set');

/** `withNoun` is for a list of several kinds. */
export function EntryLink({ id, withNoun }: { id: string; withNoun?: boolean }) {
  const entry = library.byId.get(id);
  if (!entry) return <span class="quiet">(deleted)</span>;
  return <a href={addressOf(entry)}>{withNoun ? `${nounOf(entry)} · ${entry.name}` : entry.name}</a>;
}
