import type { ComponentChildren } from 'preact';
import { formatTime } from '../format';
import { Title } from '../kit/title';
import { type Entry, isRun } from '../state/library';
import { Badge } from './badge';
import { DeleteButton } from './delete-button';
import { nounOf } from './entry-link';
import { RenameButton } from './rename-button';
import { Sources } from './sources';

/** `children` are further actions. */
export function EntryHeader({ entry, children }: { entry: Entry; children?: ComponentChildren }) {
  const run = isRun(entry) ? entry : undefined;
  return (
    <div class="heading">
      <p class="quiet">
        {nounOf(entry)} · {formatTime(entry.created)}
      </p>
      <div class="row">
        <Title>{entry.name}</Title>
        {run && <Badge run={run} />}
        <div class="row actions">
          {children}
          {(run || entry.files) && <RenameButton entry={entry} />}
          {run?.status !== 'queued' && run?.status !== 'running' && <DeleteButton entry={entry} />}
        </div>
      </div>
      {run && <Sources run={run} />}
    </div>
  );
}
