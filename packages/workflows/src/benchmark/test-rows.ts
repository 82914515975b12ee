import { gather, indexAll, recode, type TextColumn } from '@chronosplit/core/internal';
import type { Engine } from '@chronosplit/io/internal';
import { checkQuantities, classMatcher } from '@chronosplit/metrics/internal';
import { openSnapshotTable } from '../snapshot-folder';
import { type BenchmarkManifest, benchmarkPartFile, DUPLICATES_FILE } from './manifest';

export interface TestRows {
  /** Their `row_id`s, in the order of the test file. */
  rows: Int32Array;
  /** Numbers, or codes into the manifest's classes. */
  truth: Float64Array | TextColumn;
  isDuplicate?: Uint8Array;
}

export async function readTestRows(
  engine: Engine,
  folder: string,
  manifest: BenchmarkManifest,
): Promise<TestRows> {
  const { target, classes, output, counts } = manifest;
  const open = (name: string) => openSnapshotTable(engine, folder, manifest, [name]);
  const table = await open(benchmarkPartFile(manifest, 'test'));
  const { ids, truth } = await table.read({
    ids: { as: 'number', column: output.rowIdColumn },
    truth: { as: classes ? 'text' : 'number', column: target },
  });
  const rows = new Int32Array(ids);
  if (truth instanceof Float64Array) await table.withErrorLocation(() => checkQuantities(truth, 'target'));
  const test = { rows, truth: truth instanceof Float64Array ? truth : toClasses(truth, classes ?? []) };
  if (!manifest.duplicateTestCount) return test;

  const duplicates = await (await open(DUPLICATES_FILE)).read({ ids: { as: 'number', column: 'row_id' } });
  const flags = new Uint8Array(counts.total);
  for (const rowId of duplicates.ids) flags[rowId] = 1;
  return { ...test, isDuplicate: gather(flags, rows) };
}

/** The file keeps each cell's own spelling, such as `1.0` for the class `1`. */
function toClasses({ codes, values }: TextColumn, classes: string[]): TextColumn {
  const match = classMatcher(classes);
  const labels = values.map((text) => match(text) ?? text.replace(/^\+|\.0*$/g, ''));
  return { values: classes, codes: recode(codes, indexAll(labels, classes)) };
}
