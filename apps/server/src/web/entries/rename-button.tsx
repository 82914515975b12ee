import { useState } from 'preact/hooks';
import { Dialog } from '../kit/dialog';
import { Failure } from '../kit/notice';
import { pathOf } from '../state/address';
import { send } from '../state/api';
import { useAction } from '../state/hooks';
import { type Entry, refresh } from '../state/library';

export function RenameButton({ entry }: { entry: Entry }) {
  const [name, setName] = useState<string>();
  const { attempt, error, clear } = useAction();
  async function rename(close: () => void) {
    if (!name?.trim()) throw new Error('Give it a name.');
    await send('PATCH', pathOf(entry), { name });
    await refresh();
    close();
  }
  return (
    <>
      <button
        type="button"
        class="small"
        onClick={() => {
          clear();
          setName(entry.name);
        }}
      >
        Rename
      </button>
      {name !== undefined && (
        <Dialog
          title="Rename"
          action="Save"
          onSubmit={(close) => attempt(() => rename(close))}
          onClose={() => setName(undefined)}
        >
          <label class="field">
            Name
            <input
              type="text"
              maxLength={200}
              value={name}
              onFocus={({ currentTarget }) => currentTarget.select()}
              onInput={({ currentTarget }) => setName(currentTarget.value)}
            />
          </label>
          <Failure error={error} />
        </Dialog>
      )}
    </>
  );
}
