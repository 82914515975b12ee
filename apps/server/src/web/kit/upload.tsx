import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Dataset } from '../../resources';
import { upload } from '../state/api';
import { useAction } from '../state/hooks';
import { refresh } from '../state/library';
import { Failure } from './notice';

interface Props {
  look: 'zone' | 'button';
  label: string;
  multiple: boolean;
  onUploaded(datasets: Dataset[]): unknown;
  children: ComponentChildren;
}

/** The file input covers its label, so the browser itself takes drops, clicks and keys. */
export function Upload({ look, label, multiple, onUploaded, children }: Props) {
  const { attempt, isBusy, error } = useAction();
  const [sent, setSent] = useState({ name: '', fraction: 0 });
  const [isOver, setOver] = useState(false);

  async function uploadAll(files: File[]) {
    const datasets: Dataset[] = [];
    for (const file of files) {
      setSent({ name: file.name, fraction: 0 });
      datasets.push(await upload(file, (fraction) => setSent({ name: file.name, fraction: fraction || 0 })));
    }
    await refresh();
    await onUploaded(datasets);
  }
  return (
    <>
      <label class={`upload ${look}${isOver ? ' over' : ''}`}>
        {children}
        <input
          type="file"
          title=""
          aria-label={label}
          multiple={multiple}
          onDragEnter={() => setOver(true)}
          onDragLeave={() => setOver(false)}
          onDrop={() => setOver(false)}
          onChange={({ currentTarget }) => {
            const files = [...(currentTarget.files ?? [])];
            currentTarget.value = '';
            if (files.length) void attempt(() => uploadAll(files));
          }}
        />
      </label>
      {isBusy && (
        <label class="progress">
          Uploading {sent.name}
          <progress value={sent.fraction} />
        </label>
      )}
      <Failure error={error} />
    </>
  );
}
