import { useMemo } from 'preact/hooks';
import type { Run } from '../../resources';
import { Notice } from '../kit/notice';
import { showRun, submitRun } from '../state/actions';
import type { Options } from '../state/api';
import { useAction, useFetch } from '../state/hooks';
import { findRun, library } from '../state/library';
import { usePreview } from '../state/preview';
import { complaintOf } from './complaint';
import { useDraft } from './draft';
import { FieldList, Fold } from './field-list';
import { fieldsInUse } from './fields';
import type { Form } from './form';
import { JOBS } from './jobs';
import { needsOf, type SnapshotManifest } from './needs';
import { toRequest } from './request';

/** Blocks are read with these options of the data, and otherwise as they are found. */
const BLOCK_LAYOUT = ['encoding', 'escape'];

interface Props {
  kind: string;
  initial: Options;
  /** The run whose settings these are, if it failed. */
  failed?: Run;
}

/** The form of one kind of run, made from its schema. */
export function JobForm({ kind, initial, failed }: Props) {
  const job = JOBS[kind];
  const fresh = { ...job.preset, ...initial };
  // A failed run shows its own settings again once its form has been sent. A form that is opened without its file
  // is for the next file, once it has succeeded.
  const isSpent = (run?: Run) =>
    failed ? run !== undefined : run?.status === 'done' && !(job.table && initial[job.table]);
  const [draft, change] = useDraft(location.hash, fresh, isSpent);
  const { values } = draft;
  const { attempt, isBusy, error } = useAction();
  const snapshot = findRun(values.snapshot);
  const manifest = useFetch<SnapshotManifest>(snapshot && `runs/${snapshot.id}/result`).answer;
  const fields = fieldsInUse(kind, library.schemas[kind], values);
  const tried = failed ?? findRun(draft.run);
  // The same complaint must not take the focus again each time the page is drawn.
  const complaint = useMemo(
    () => complaintOf(isBusy ? undefined : (error ?? tried?.error), kind, values),
    [isBusy, error, tried?.error?.detail, tried?.created],
  );
  const form: Form = {
    kind,
    fields,
    values,
    manifest,
    complaint,
    table: usePreview(job.table && values[job.table], values),
    blocks: usePreview(values.blocks, values, BLOCK_LAYOUT),
    set: (changes) => change((last) => ({ ...last, values: { ...last.values, ...changes } })),
  };

  async function submit() {
    const run = await submitRun(kind, toRequest(fields, values));
    change((last) => ({ ...last, run: run.id }));
    showRun(run);
  }
  const common = job.common.flatMap((name) => fields.filter((field) => field.name === name));
  const folded = Map.groupBy(
    fields.filter((field) => !common.includes(field)),
    ({ section }) => section,
  );
  const needs = needsOf(kind, manifest, values);
  const isPlaced = fields.some(({ name }) => complaint?.fields.includes(name));
  return (
    <form
      class="card"
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        void attempt(submit);
      }}
    >
      {needs && (
        <p class="needs">
          <strong>What it needs.</strong> {needs}
        </p>
      )}
      <FieldList form={form} fields={common} />
      {folded.size > 0 && (
        <div>
          {[...folded].map(([section, its]) => (
            <Fold key={section} form={form} title={section} fields={its} />
          ))}
        </div>
      )}
      {complaint && !isPlaced && (
        <Notice tone="failure" focusOn={complaint}>
          {complaint.text}
        </Notice>
      )}
      <div class="row apart">
        <button type="submit" class="primary" aria-busy={isBusy}>
          {job.title}
        </button>
        <button type="button" class="plain" onClick={() => change(() => ({ values: fresh }))}>
          Undo my changes
        </button>
      </div>
    </form>
  );
}
