import { useState } from 'preact/hooks';
import type { Run } from '../../resources';
import { formatFigure, formatTime } from '../format';
import { ActionButton } from '../kit/action-button';
import { Card } from '../kit/card';
import { LongList } from '../kit/long-list';
import { startRun } from '../state/actions';
import { Badge } from './badge';
import { EntryLink, nounOf } from './entry-link';
import { snapshotOf } from './sources';

const MAX_FIGURES = 3;

/** Two models get a paired test, and two snapshots their changes. Other runs are only set side by side. */
async function compare(runs: Run[]): Promise<void> {
  const [newer, older] = runs.map(({ id }) => id);
  const areTwo = (wanted: string) => runs.length === 2 && runs.every(({ kind }) => kind === wanted);
  if (areTwo('evaluate')) await startRun('compare', { first: newer, second: older });
  else if (areTwo('split')) await startRun('diff', { earlier: older, later: newer });
  else location.assign(`#/compare/${runs.map(({ id }) => id).join('/')}`);
}

/** `runs` are newest first. */
export function RunList({ title, runs }: { title: string; runs: Run[] }) {
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const chosen = runs.filter(({ id }) => ticked.has(id));
  const button = (
    <ActionButton look="small" disabled={chosen.length < 2} action={() => compare(chosen)}>
      Compare ticked runs
    </ActionButton>
  );
  return (
    <Card title={title} aside={runs.length > 1 && button}>
      {runs.length === 0 && <p class="quiet">Splits, scores and checks will be listed here.</p>}
      <LongList
        noun="runs"
        items={runs}
        textOf={(run) => `${nounOf(run)} ${run.name} ${snapshotOf(run)?.name ?? ''}`}
      >
        {(run) => (
          <>
            <input
              type="checkbox"
              aria-label={`Tick ${nounOf(run)} · ${run.name}`}
              disabled={run.status !== 'done'}
              checked={ticked.has(run.id)}
              onChange={() => setTicked(ticked.symmetricDifference(new Set([run.id])))}
            />
            <RunSummary run={run} />
          </>
        )}
      </LongList>
    </Card>
  );
}

function RunSummary({ run }: { run: Run }) {
  const snapshot = snapshotOf(run);
  const figures = Object.entries(run.figures ?? {})
    .filter(([, value]) => value !== null)
    .slice(0, MAX_FIGURES);
  return (
    <>
      <div>
        <EntryLink id={run.id} withNoun />
        <p class="quiet">
          {snapshot && (
            <>
              on <EntryLink id={snapshot.id} /> ·{' '}
            </>
          )}
          {[
            ...figures.map(([name, value]) => `${name} ${formatFigure(value)}`),
            formatTime(run.created),
          ].join(' · ')}
        </p>
      </div>
      <Badge run={run} />
    </>
  );
}
