import { useEffect, useState } from 'preact/hooks';
import type { Run } from '../../resources';
import { poll, untilAnswered } from '../state/api';
import { refresh } from '../state/library';

const POLL_SECONDS = 0.5;

/** Follows a run until it ends, across any loss of the connection. */
export function Progress({ run }: { run: Run }) {
  const [{ status, progress }, setLatest] = useState(run);
  useEffect(() => {
    const leaving = new AbortController();
    async function follow() {
      for (let latest = run; latest.status === 'queued' || latest.status === 'running';) {
        latest = await untilAnswered(() => poll<Run>(`runs/${run.id}?wait=${POLL_SECONDS}`), leaving.signal);
        setLatest(latest);
      }
    }
    // Whatever stopped it, the library finds out: the run has ended or is gone, or the session has.
    follow().then(refresh, refresh);
    return () => leaving.abort();
  }, [run.id]);
  const stage = status === 'queued' ? 'Waiting for its turn' : (progress?.stage ?? 'Working');
  return <Working stage={stage} fraction={progress?.fraction} />;
}

export function Working({ stage, fraction }: { stage: string; fraction?: number }) {
  return (
    <div class="card">
      <p role="status">{stage}</p>
      {/* A bar that has had a value cannot be made indeterminate again. */}
      {fraction ? (
        <progress key="known" aria-label={stage} value={fraction} />
      ) : (
        <progress key="unknown" aria-label={stage} />
      )}
    </div>
  );
}
