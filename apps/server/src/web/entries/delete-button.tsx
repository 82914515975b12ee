import { useState } from 'preact/hooks';
import { count } from '../format';
import { Dialog } from '../kit/dialog';
import { Failure, Notice } from '../kit/notice';
import { addressOf, pathOf } from '../state/address';
import { call, Refusal } from '../state/api';
import { useAction } from '../state/hooks';
import { type Entry, isRun, refresh } from '../state/library';
import { EntryLink } from './entry-link';

const dependentsIn = (error?: Error) =>
  error instanceof Refusal ? (error.problem.dependents as string[] | undefined) : undefined;

/** A refusal appears in the dialog that asked, with links to what stands in the way. */
export function DeleteButton({ entry }: { entry: Entry }) {
  const [isOpen, setOpen] = useState(false);
  const { attempt, error, clear } = useAction();
  const files = isRun(entry) ? [] : (entry.files ?? []);
  const dependents = dependentsIn(error);

  async function remove() {
    await call(pathOf(entry), { method: 'DELETE' });
    for (const id of files) {
      await call(`datasets/${id}`, { method: 'DELETE' }).catch((error) => {
        if (!dependentsIn(error)) throw error;
      });
    }
    if (location.hash.startsWith(addressOf(entry))) location.replace('#/');
    await refresh();
  }
  return (
    <>
      <button
        type="button"
        class="small"
        aria-label={`Delete ${entry.name}`}
        onClick={() => {
          clear();
          setOpen(true);
        }}
      >
        Delete
      </button>
      {isOpen && (
        <Dialog
          title={`Delete ${entry.name}?`}
          action={dependents ? undefined : 'Delete'}
          onSubmit={() => attempt(remove)}
          onClose={() => setOpen(false)}
        >
          {dependents ? (
            <Notice tone="failure" focusOn={error}>
              It cannot be deleted while these need it:
              <ul>
                {dependents.map((id) => (
                  <li key={id}>
                    <EntryLink id={id} withNoun />
                  </li>
                ))}
              </ul>
            </Notice>
          ) : (
            <>
              <p>
                {files.length > 0 &&
                  `Its ${count(files.length, 'file')} go with it, unless something else needs them. `}
                This cannot be undone.
              </p>
              <Failure error={error} />
            </>
          )}
        </Dialog>
      )}
    </>
  );
}
