import { useEffect } from 'preact/hooks';
import type { Run } from '../../resources';
import { EntryHeader } from '../entries/entry-header';
import { forgetDraft } from '../form/draft';
import { JobForm } from '../form/job-form';
import { ActionButton } from '../kit/action-button';
import { Progress } from '../results/progress';
import { reportAddress } from '../results/report';
import { Result } from '../results/result';
import { ScoreNext } from '../results/score-next';
import { formAddress } from '../state/address';
import { call } from '../state/api';
import { refresh } from '../state/library';

/** `next` is where to go on to once the run is done: to its `score`, or its `report`. */
export function RunView({ run, next }: { run: Run; next?: string }) {
  const { id, kind, status, options } = run;
  const isActive = status === 'queued' || status === 'running';
  const settings = formAddress(kind, options);
  useEffect(() => {
    if (next === 'report' && status === 'done') location.replace(reportAddress(run));
  }, [next, status]);
  return (
    <>
      <EntryHeader entry={run}>
        {isActive && (
          <ActionButton
            look="small"
            action={() => call(`runs/${id}/cancel`, { method: 'POST' }).then(refresh)}
          >
            Cancel
          </ActionButton>
        )}
        {status === 'done' && (
          // A draft at that address holds what these settings were once changed to.
          <a class="button small" href={settings} onClick={() => forgetDraft(settings)}>
            Change settings
          </a>
        )}
      </EntryHeader>
      {isActive && <Progress run={run} />}
      {status === 'done' && (next === 'score' ? <ScoreNext run={run} /> : <Result run={run} />)}
      {(status === 'failed' || status === 'cancelled') && (
        <JobForm kind={kind} initial={options} failed={run} />
      )}
    </>
  );
}
