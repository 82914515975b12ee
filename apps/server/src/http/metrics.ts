import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Runs } from '../jobs/runs';
import type { Run } from '../resources';

export function createMetrics(runs: Runs) {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  new Gauge({
    name: 'chronosplit_runs_active',
    help: 'Runs that are queued or running',
    labelNames: ['status'],
    registers,
    collect() {
      for (const [status, count] of Object.entries(runs.counts)) this.set({ status }, count);
    },
  });
  const ended = new Counter({
    name: 'chronosplit_runs_total',
    help: 'Runs that ended',
    labelNames: ['kind', 'status'],
    registers,
  });
  const runSeconds = new Histogram({
    name: 'chronosplit_run_duration_seconds',
    help: 'How long runs took, without their wait',
    labelNames: ['kind'],
    buckets: [0.5, 1, 2, 5, 15, 60, 300, 1800],
    registers,
  });
  runs.on('finished', ({ kind, status, seconds }: Run) => {
    ended.inc({ kind, status });
    if (seconds !== undefined) runSeconds.observe({ kind }, seconds);
  });
  const requests = new Histogram({
    name: 'chronosplit_request_duration_seconds',
    help: 'How long answers took',
    labelNames: ['method', 'route', 'status'],
    registers,
  });
  return { registry, requests };
}
