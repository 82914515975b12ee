import type { Run } from '../../resources';
import type { SnapshotManifest } from '../form/needs';
import { formatBytes, formatList } from '../format';
import { Card } from '../kit/card';
import { Notice } from '../kit/notice';

/** `manifest` is the run's own, if it is a snapshot. */
export function Files({
  run: { id, files = [], options },
  manifest,
}: {
  run: Run;
  manifest?: SnapshotManifest;
}) {
  const ignored = (options.ignore ?? []) as string[];
  return (
    <Card title="Files">
      {manifest && !options.assignmentsOnly && (
        <Notice tone={ignored.length ? 'caution' : 'neutral'}>
          {ignored.length
            ? `The ignored columns (${formatList(ignored)}) are still in these files.`
            : 'These files keep every column of the data, ignored ones too.'}{' '}
          {manifest.features.length
            ? `Give a model only the features: ${formatList(manifest.features, 12)}.`
            : 'None of their columns is a feature.'}
        </Notice>
      )}
      <ul class="files">
        {files.map(({ name, bytes }) => (
          <li key={name}>
            <a href={`runs/${id}/files/${name}`}>{name}</a> <span class="quiet">{formatBytes(bytes)}</span>
          </li>
        ))}
        <li>
          <a href={`runs/${id}/result`}>The result as JSON</a>
        </li>
      </ul>
    </Card>
  );
}
