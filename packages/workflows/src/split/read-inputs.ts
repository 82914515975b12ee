import { basename } from 'node:path';
import {
  type FeatureSample,
  type Mapping,
  sampleRows,
  toWindows,
  type WindowColumns,
  type Windows,
  windowRequests,
} from '@chronosplit/core';
import {
  type BlockMapping,
  type BlockOptions,
  type Blocks,
  blockRequests,
  mapBlockColumns,
  toBlocks,
} from '@chronosplit/exclusion';
import { type FileHash, FileTable, type InputFile, type ReadOptions } from '@chronosplit/io';
import type { InputRecord } from '@chronosplit/snapshot';

const userOfFile = ({ path }: InputFile) => basename(path).split('.')[0];

export function readWindowColumns(
  table: FileTable,
  mapping: Mapping,
  onProgress?: (fraction: number) => void,
): Promise<WindowColumns> {
  return table.locating(async () => {
    const columns = await table.read(windowRequests(mapping), onProgress);
    return mapping.userFrom === 'filename'
      ? { ...columns, user: table.perFile(table.files.map(userOfFile)) }
      : columns;
  });
}

export async function checkWindows(
  table: FileTable,
  columns: WindowColumns,
  mapping: Mapping,
): Promise<Windows> {
  const windows = await table.locating(() => toWindows(columns, mapping));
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

export interface BlockInput {
  table: FileTable;
  mapping: BlockMapping;
  blocks: Blocks;
}

export async function readBlocks(
  windowTable: FileTable,
  files: readonly InputFile[],
  options: BlockOptions & ReadOptions,
  windows: Mapping,
  recorded?: BlockMapping | null,
): Promise<BlockInput> {
  // Only the encoding is shared: blocks are often a small CSV beside windows of another format and layout.
  const table = await FileTable.open(windowTable.engine, files, { encoding: options.encoding });
  return table.locating(async () => {
    const mapping = recorded ?? mapBlockColumns(table.columnNames, options, windows);
    const blocks = toBlocks(
      await table.read(blockRequests(mapping, windows.timezone)),
      mapping,
      windows.dropInvalid,
    );
    blocks.warnings.unshift(...table.warnings);
    return { table, mapping, blocks };
  });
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
