import {
  type AnyEvaluationSummary,
  type BenchmarkComparison,
  benchmarkStandings,
  rankEvaluations,
  type Standings,
} from '@chronosplit/workflows/internal';
import type { Run } from './resources';
import type { Store } from './store';

/** Of a split, each `model` is the id of an evaluate run. A benchmark has those of its latest `comparison`, by name. */
export type SnapshotStandings = Standings & { comparison?: string };

export async function standingsOf(store: Store, snapshot: Run): Promise<SnapshotStandings> {
  const kind = snapshot.kind === 'split' ? 'evaluate' : 'benchmark-compare';
  const { items } = await store.catalogue.page('runs', { where: { kind, status: 'done' } });
  const runs = items.filter(({ options }) => options.snapshot === snapshot.id && !options.against);
  if (kind === 'benchmark-compare' && runs.length) {
    const comparison = await store.readResult<BenchmarkComparison>(runs[0]);
    return { ...benchmarkStandings(comparison), comparison: runs[0].id };
  }
  const models = runs.reverse().map(async (run) => ({
    model: run.id,
    evaluation: await store.readResult<AnyEvaluationSummary>(run),
  }));
  return rankEvaluations(await Promise.all(models));
}
