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

export const RANKED_KINDS = ['split', 'benchmark-split', 'benchmark-compare'];

/** Of a snapshot, or of one ranking on a benchmark. */
export async function standingsOf(store: Store, ranked: Run): Promise<SnapshotStandings> {
  if (ranked.kind === 'benchmark-compare')
    return {
      ...benchmarkStandings(await store.readResult<BenchmarkComparison>(ranked)),
      comparison: ranked.id,
    };
  const kind = ranked.kind === 'split' ? 'evaluate' : 'benchmark-compare';
  const { items } = await store.catalogue.page('runs', { where: { kind, status: 'done' } });
  const runs = items.filter(({ options }) => options.snapshot === ranked.id && !options.against);
  if (kind === 'benchmark-compare' && runs.length) return standingsOf(store, runs[0]);
  const models = runs.reverse().map(async (run) => ({
    model: run.id,
    evaluation: await store.readResult<AnyEvaluationSummary>(run),
  }));
  return rankEvaluations(await Promise.all(models));
}
