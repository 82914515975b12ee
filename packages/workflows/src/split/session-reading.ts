import { FIRST_READING_VERSION } from '@chronosplit/core';
import type { ReadOptions } from '@chronosplit/io';
import type { Manifest } from '@chronosplit/snapshot';
import { snapshotReading } from '../snapshot-folder';

const USUAL_MARKS = ['NA', 'N/A', 'n/a', '#N/A', 'NaN', 'nan', 'null', 'NULL', '\\N'];
const SHEET_NAME = /\.((csv|tsv|tab|psv|txt)(\.gz)?|xls[xm])$/i;

/**
 * How to read a snapshot's partitions so that their sessions are those of the split. A typed partition keeps the
 * text of a session id, so it still has the `NA` that meant "no session" in a CSV file.
 */
export function sessionReading(manifest: Manifest): ReadOptions {
  const { reading, output, inputs, mapping } = manifest;
  if (output.format === 'csv' || mapping.session === null)
    return snapshotReading(manifest, `train.${output.format}`);
  const isSheet = reading.inputFormat
    ? ['csv', 'xlsx'].includes(reading.inputFormat)
    : inputs.some(({ role, name }) => role === 'windows' && SHEET_NAME.test(name));
  const hasUsualMarks = isSheet && (reading.version ?? FIRST_READING_VERSION) !== FIRST_READING_VERSION;
  return {
    naValues: reading.naValues ?? (hasUsualMarks ? USUAL_MARKS : undefined),
    rowIdColumn: output.rowIdColumn,
  };
}
