import type { Run } from '../../resources';
import { count } from '../format';

const STATES = {
  queued: 'waiting',
  running: 'running',
  done: 'done',
  failed: 'could not run',
  cancelled: 'cancelled',
};

export function Badge({ run: { status, conclusion } }: { run: Run }) {
  if (!conclusion) {
    const tone = status === 'failed' ? 'failure' : status === 'running' ? 'busy' : 'neutral';
    return <span class={`badge ${tone}`}>{STATES[status]}</span>;
  }
  const { tone, label, warnings } = conclusion;
  return <span class={`badge ${tone}`}>{warnings ? `${label}, ${count(warnings, 'warning')}` : label}</span>;
}
