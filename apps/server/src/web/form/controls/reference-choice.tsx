import type { Reference } from '../../../jobs/kinds';
import { Notice } from '../../kit/notice';
import { Upload } from '../../kit/upload';
import { type Entry, findRun, idsIn, isRun, library, nameOf } from '../../state/library';
import { complaintOf } from '../complaint';
import type { ControlProps } from '../form';
import { JOBS } from '../jobs';

const PREDICTING = ['predict', 'calibrate-apply'];
const RUN_KINDS: Record<Reference, string[]> = {
  table: PREDICTING,
  tables: PREDICTING,
  snapshot: ['split'],
  calibrators: ['calibrate'],
  calibration: ['calibrate'],
  evaluation: ['evaluate'],
  scoring: ['evaluate'],
  record: ['record'],
  model: [],
};
const UPLOADED: Reference[] = ['table', 'tables', 'model', 'record'];

function candidates({ form, field }: ControlProps, reference: Reference): Entry[] {
  const kinds = (field.name === 'snapshot' && JOBS[form.kind].snapshots) || RUN_KINDS[reference];
  const takesRuns = kinds !== PREDICTING || ['predictions', 'against'].includes(field.name);
  const isJson = reference === 'record' || field.name === 'policy';
  return [
    ...library.runs.filter(({ kind, status }) => takesRuns && status === 'done' && kinds.includes(kind)),
    ...library.datasets.filter(
      ({ name, files }) =>
        UPLOADED.includes(reference) &&
        (reference === 'tables' || !files) &&
        (!isJson || /\.json$/i.test(name)),
    ),
  ];
}

/** Runs of different snapshots may share a name, and so may two uploads. */
function describe(entry: Entry, all: readonly Entry[]): string {
  if (isRun(entry)) {
    const snapshot = findRun(entry.options.snapshot);
    return snapshot ? `${entry.name}, on ${snapshot.name}` : entry.name;
  }
  const hasNamesake = all.some(({ id, name }) => name === entry.name && id !== entry.id);
  return hasNamesake ? `${entry.name}, uploaded ${new Date(entry.created).toLocaleString()}` : entry.name;
}

/** Data sets or runs. A file that is not there yet is uploaded on the spot. */
export function ReferenceChoice(props: ControlProps & { reference: Reference }) {
  const { form, field, value, onChange, input, reference } = props;
  const isSeveral = reference === 'tables';
  const chosen = idsIn(value);
  const all = candidates(props, reference);
  const offered = isSeveral ? all.filter(({ id }) => !chosen.includes(id)) : all;
  const set = (ids: string[]) =>
    onChange(isSeveral ? (ids.length ? [...new Set(ids)] : undefined) : ids.at(-1));
  const unread =
    field.name === 'blocks'
      ? form.blocks?.error
      : field.name === JOBS[form.kind].table
        ? form.table?.error
        : undefined;
  const empty =
    isSeveral && chosen.length
      ? 'add another…'
      : (field.otherwise ?? (field.isRequired ? 'choose…' : 'none'));
  return (
    <>
      {isSeveral && chosen.length > 0 && (
        <ul class="chips">
          {chosen.map((id) => (
            <li key={id}>
              {nameOf(id)}
              <button
                type="button"
                class="plain"
                aria-label={`Remove ${nameOf(id)}`}
                onClick={() => set(chosen.filter((each) => each !== id))}
              >
                ×
              </button>
            </li>
          ))}
        </ul>
      )}
      <div class="chooser">
        <select
          {...input}
          value={isSeveral ? '' : (chosen[0] ?? '')}
          onChange={({ currentTarget: { value } }) =>
            set(value ? [...chosen, value] : isSeveral ? chosen : [])
          }
        >
          <option value="">{empty}</option>
          {!isSeveral && chosen.length > 0 && !all.some(({ id }) => id === value) && (
            <option value={chosen[0]}>{nameOf(value)}</option>
          )}
          {offered.map((entry) => (
            <option key={entry.id} value={entry.id}>
              {describe(entry, all)}
            </option>
          ))}
        </select>
        {UPLOADED.includes(reference) && (
          <Upload
            look="button"
            label={`Upload: ${field.label}`}
            multiple={isSeveral}
            onUploaded={(datasets) => set([...chosen, ...datasets.map(({ id }) => id)])}
          >
            Upload
          </Upload>
        )}
      </div>
      {unread && !form.complaint && <Notice tone="caution">{complaintOf(unread, form.kind)?.text}</Notice>}
    </>
  );
}
