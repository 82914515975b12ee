import { MISSING, SPLITS, type Split } from '@chronosplit/core';
import type { FileTable, RowRange } from '@chronosplit/io';
import { type Counted, type Floats, lacksUsers, RowMatcher, truthWarnings } from '@chronosplit/metrics';
import type { Manifest } from '@chronosplit/snapshot';
import { assignmentColumns, decodeAssignments } from '../snapshot-folder';
import {
  collect,
  inFile,
  type PredictionFile,
  type Predictions,
  placeByRow,
  type WantedRows,
  withValuesInUse,
} from './read-predictions';
import { countModels, labelledRows, rowsOfSplit } from './score';

/** What a first pass learns of a file of predictions. */
interface Surveyed {
  file: PredictionFile;
  ignored: number;
  /** For each value of the prediction column, 1 if a scored row has it. */
  isUsed: Uint8Array;
  /** For each slice of the snapshot, the run of the file's rows that holds all its predictions. */
  runs: Record<'from' | 'to', number>[];
}

export interface PartsJob {
  /** The snapshot's assignments. */
  table: FileTable;
  manifest: Manifest;
  split: Split;
  /** The model, and any second one. */
  files: PredictionFile[];
  sliceRows: number;
  onProgress?: (fraction: number) => void;
}

/** Counts predictions a slice of the snapshot at a time. Counts add up exactly, so the result is that of the whole. */
export async function countInParts(job: PartsJob): Promise<Counted & { ignored: number }> {
  const { table, manifest, split, sliceRows } = job;
  const choose = (name: string | null) => +(name === split);
  const { isWanted } = await table.read({
    isWanted: { as: 'choice', column: 'split', among: SPLITS, choose },
  });
  const models: Surveyed[] = [];
  for (const file of job.files)
    models.push(await inFile(file.table, () => survey(file, isWanted, sliceRows)));
  const plan = await table.plan(assignmentColumns(manifest));

  const countAll = async (byDay: boolean) => {
    let counted: Counted | undefined;
    for (const [index, slice] of table.ranges(sliceRows).entries()) {
      if (!isWanted.subarray(slice.from, slice.to).includes(1)) continue;
      const assignments = decodeAssignments(await table.collect(plan, { range: slice }), manifest);
      const wanted = {
        rows: rowsOfSplit(assignments, split),
        rowCount: slice.to - slice.from,
        truth: assignments.truth,
      };
      const parts: Predictions[] = [];
      for (const model of models)
        parts.push(await readPart(model, model.runs[index], slice, wanted, isWanted));
      const settings = { ...manifest.policy, against: parts[1], earlier: counted, byDay };
      counted = await countModels(labelledRows(assignments, wanted.rows), parts[0], settings);
      job.onProgress?.(slice.to / table.rowCount);
    }
    if (!counted) truthWarnings(0, 0);
    return counted as Counted;
  };
  const counted = await countAll(false);
  // That a cohort has too few users to resample shows only now, and is rare with this many rows.
  return { ...(lacksUsers(counted.counts) ? await countAll(true) : counted), ignored: models[0].ignored };
}

async function survey(file: PredictionFile, isWanted: Uint8Array, sliceRows: number): Promise<Surveyed> {
  const { table, plan } = file;
  const matcher = new RowMatcher(isWanted);
  const isUsed = new Uint8Array(plan.values.prediction?.length ?? 0);
  const runs = Array.from({ length: Math.ceil(isWanted.length / sliceRows) }, () => ({
    from: table.rowCount,
    to: 0,
  }));
  const columns = plan.columns.filter(({ key }) => key === 'id' || key === 'prediction');
  const idsAndPredictions: typeof plan = { ...plan, columns };
  await table.scan(idsAndPredictions, ({ id, prediction }, firstRow) => {
    const rows = matcher.match(id as Floats);
    for (let i = 0; i < rows.length; i++) {
      if (rows[i] === MISSING) continue;
      if (prediction && prediction[i] !== MISSING) isUsed[prediction[i]] = 1;
      const run = runs[Math.floor(rows[i] / sliceRows)];
      run.from = Math.min(run.from, firstRow + i);
      run.to = Math.max(run.to, firstRow + i + 1);
    }
  });
  return { file, isUsed, runs, ...matcher.finish() };
}

function readPart(
  { file, isUsed, ignored }: Surveyed,
  run: Surveyed['runs'][number],
  { from, to }: RowRange,
  wanted: WantedRows,
  isWanted: Uint8Array,
): Promise<Predictions> {
  const match = (ids: Floats) => {
    const rows = new Int32Array(ids.length);
    for (let i = 0; i < rows.length; i++)
      rows[i] = ids[i] >= from && ids[i] < to && isWanted[ids[i]] ? ids[i] - from : MISSING;
    return rows;
  };
  const placing = { ...placeByRow(file, wanted, match), range: file.table.range(run.from, run.to) };
  return inFile(file.table, async () => ({
    ...withValuesInUse(await collect(file, placing), isUsed),
    ignored,
  }));
}
