import type { SnapshotDiff, Warning } from '@chronosplit/workflows/internal';
import type { Run } from '../../resources';
import { RunList } from '../entries/run-list';
import { snapshotOf } from '../entries/sources';
import type { SnapshotManifest } from '../form/needs';
import { Card } from '../kit/card';
import { Failure } from '../kit/notice';
import { runOffers, snapshotOffers } from '../offers/for-run';
import { OfferList } from '../offers/offer-list';
import { useFetch } from '../state/hooks';
import { library } from '../state/library';
import { Changes } from './changes';
import { Difference } from './difference';
import { Figures } from './figures';
import { Files } from './files';
import { Findings } from './findings';
import { Report } from './report';
import { Standings } from './standings';

/** All that a finished run has to show. */
export function Result({ run }: { run: Run }) {
  const { id, kind, options } = run;
  const isSnapshot = kind === 'split' || kind === 'benchmark-split';
  const { answer: result, error } = useFetch<{ warnings?: Warning[] }>(`runs/${id}/result`, {
    revision: run.created,
  });
  const snapshot = snapshotOf(run);
  const behind = useFetch<SnapshotManifest>(snapshot && `runs/${snapshot.id}/result`);
  if (!result || behind.isLoading) return <Failure error={error} />;

  const manifest = isSnapshot ? (result as SnapshotManifest) : undefined;
  const offers = manifest ? snapshotOffers(run, manifest) : runOffers(run, behind.answer);
  const later = library.runs.filter((other) => snapshotOf(other)?.id === id || other.options.extend === id);
  return (
    <>
      <Findings run={run} warnings={result.warnings ?? []} />
      {kind === 'compare' || options.against ? <Difference run={run} /> : <Figures run={run} />}
      {kind === 'diff' && <Changes diff={result as SnapshotDiff} />}
      {(isSnapshot || kind === 'benchmark-compare') && <Standings run={run} />}
      {offers.length > 0 && (
        <Card title="Next">
          <OfferList offers={offers} />
        </Card>
      )}
      <Report run={run} />
      <Files run={run} manifest={manifest} />
      {later.length > 0 && <RunList title="Runs on this snapshot" runs={later} />}
    </>
  );
}
