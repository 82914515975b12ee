import type { FeatureSample } from '@chronosplit/audit/internal';
import {
  type Mapping,
  sampleRows,
  toWindows,
  type WindowColumns,
  type Windows,
  windowRequests,
} from '@chronosplit/core/internal';
import { type FileHash, type FileTable, type RowRange, userOfFile } from '@chronosplit/io/internal';
import type { InputRecord } from '@chronosplit/snapshot/internal';
import type { ChosenFeatures, FeatureReview } from '@chronosplit/temporal/internal';

export function readWindowColumns(
  table: FileTable,
  mapping: Mapping,
  onProgress?: (fraction: number) => void,
): Promise<WindowColumns> {
  return table.withErrorLocation(async () =>
    withFileUsers(await table.read(windowRequests(mapping), onProgress), table, mapping),
  );
}

export function withFileUsers(
  columns: WindowColumns,
  table: FileTable,
  { userFrom }: Mapping,
  range?: RowRange,
): WindowColumns {
  return userFrom === 'filename'
    ? { ...columns, user: table.perFile(table.files.map(userOfFile), range) }
    : columns;
}

export async function checkWindows(
  table: FileTable,
  columns: WindowColumns,
  mapping: Mapping,
): Promise<Windows> {
  const windows = await table.withErrorLocation(() => toWindows(columns, mapping));
  windows.warnings.unshift(...table.warnings);
  return windows;
}

export async function readFeatureSample(
  table: FileTable,
  features: readonly string[],
): Promise<FeatureSample> {
  const rows = sampleRows(table.rowCount);
  return { features, rows, cells: await table.readRows(features, rows) };
}

/** Reads the cells that a review asks for, until it has chosen. */
export async function runReview(table: FileTable, review: FeatureReview): Promise<ChosenFeatures> {
  let step = review.next();
  while (!step.done) step = review.next(await table.readRows(...step.value));
  return step.value;
}

export function describeInputs(
  role: InputRecord['role'],
  table: FileTable,
  hashes: readonly FileHash[],
  userFromFilename = false,
): InputRecord[] {
  return table.files.map((file, index) => {
    const user = userFromFilename ? userOfFile(file) : undefined;
    const added = table.addedColumns[index];
    const columns = added.length ? Object.fromEntries(added) : undefined;
    const fromPath = user !== undefined || columns ? { user, columns } : undefined;
    return { role, name: file.name, ...hashes[index], rows: table.relation.rowsPerFile[index], fromPath };
  });
}
