import { useState } from 'preact/hooks';
import type { Dataset } from '../../resources';
import { count, formatBytes, formatTime } from '../format';
import { ActionButton } from '../kit/action-button';
import { Card } from '../kit/card';
import { LongList } from '../kit/long-list';
import { openAsOne } from '../state/actions';
import { DeleteButton } from './delete-button';
import { EntryLink } from './entry-link';

export function DatasetList({ title, datasets }: { title: string; datasets: Dataset[] }) {
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const chosen = datasets
    .filter(({ id }) => ticked.has(id))
    .sort((a, b) => a.created.localeCompare(b.created));
  const button = (
    <ActionButton look="small" disabled={chosen.length < 2} action={() => openAsOne(chosen)}>
      Combine ticked files
    </ActionButton>
  );
  return (
    <Card title={title} aside={datasets.length > 1 && button}>
      {datasets.length === 0 && <p class="quiet">Nothing has been uploaded yet.</p>}
      <LongList noun="data sets" items={datasets} textOf={({ name }) => name}>
        {(dataset) => (
          <>
            <input
              type="checkbox"
              aria-label={`Tick ${dataset.name}`}
              checked={ticked.has(dataset.id)}
              onChange={() => setTicked(ticked.symmetricDifference(new Set([dataset.id])))}
            />
            <div>
              <EntryLink id={dataset.id} />
              <p class="quiet">
                {dataset.files && `${count(dataset.files.length, 'file')} · `}
                {formatBytes(dataset.bytes)} · {formatTime(dataset.created)}
              </p>
            </div>
            <DeleteButton entry={dataset} />
          </>
        )}
      </LongList>
    </Card>
  );
}
