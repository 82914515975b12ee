import { FIRST_READING_VERSION } from '@chronosplit/core/internal';
import { formatOf, type ReadOptions, USUAL_MARKS } from '@chronosplit/io/internal';
import type { Manifest } from '@chronosplit/snapshot/internal';
import { snapshotReadOptions } from '../snapshot-folder';

/**
 * How to read a snapshot's partitions so that their sessions are those of the split. A typed partition keeps the
 * text of a session id, so it still has the `NA` that meant "no session" in a CSV file.
 */
export function sessionReadOptions(manifest: Manifest): ReadOptions {
  const { reading, output, inputs, mapping } = manifest;
  if (output.format === 'csv' || mapping.session === null)
    return snapshotReadOptions(manifest, `train.${output.format}`);
  const isSheet = inputs.some(
    ({ role, name }) => role === 'windows' && ['csv', 'xlsx'].includes(reading.inputFormat ?? formatOf(name)),
  );
  const hasUsualMarks = isSheet && (reading.version ?? FIRST_READING_VERSION) !== FIRST_READING_VERSION;
  return {
    naValues: reading.naValues ?? (hasUsualMarks ? USUAL_MARKS : undefined),
    rowIdColumn: output.rowIdColumn,
  };
}
