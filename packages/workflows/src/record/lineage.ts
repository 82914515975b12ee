// Gathers the records and stamps of the models that a command scores, for `checkLineage`.
import { realpathSync } from 'node:fs';
import { command, InputError, MISSING, msg, option, optionalColumn, quote } from '@chronosplit/core/internal';
import type { FileTable } from '@chronosplit/io/internal';
import {
  type CheckedLineage,
  checkLineage,
  type Manifest,
  type ModelEvidence,
  type ModelRecord,
  NO_EVIDENCE,
  parseStamp,
  RowDigest,
  STAMP_COLUMN,
  type Stamp,
  shortHash,
  sourcesOf,
} from '@chronosplit/snapshot/internal';
import * as z from 'zod';
import { findRowIdColumn, withFileLocation } from '../evaluate/read-predictions';
import { assignmentColumns } from '../snapshot-folder';
import { fileIn, RECORD_FILE, readRecord } from './read-record';

export const lineageOptions = z.strictObject({
  record: z.string().min(1).optional(),
  dropTrained: z.boolean().optional(),
});

/** Reads the records that are named. `inputs` are for `writeOutput`, so that `--force` replaces none of them. */
export async function readRecords(...paths: (string | undefined)[]) {
  const records: (ModelRecord | undefined)[] = [];
  for (const path of paths) records.push(path === undefined ? undefined : await readRecord(path));
  return { records, inputs: paths.flatMap((path) => (path ? realpathSync(fileIn(path, RECORD_FILE)) : [])) };
}

/** A model whose predictions are to be scored. */
export interface ScoredModel {
  /** Its predictions, which may be stamped. */
  table?: FileTable;
  record?: ModelRecord;
}

export interface SnapshotLineageJob {
  /** The snapshot's `assignments.parquet`. */
  assignments: FileTable;
  manifest: Manifest;
  /** By `row_id`, 1 for the rows to score. */
  isScored: Uint8Array;
  /** The model, and any second one. */
  models: readonly ScoredModel[];
  options: { dropTrained?: boolean; rowIdColumn?: string };
}

/** Checks some rows of a snapshot against what their models trained on. It holds a byte for each row and model. */
export async function checkSnapshotLineage(job: SnapshotLineageJob): Promise<CheckedLineage> {
  const { assignments, manifest, isScored, options } = job;
  const models: ModelEvidence[] = [];
  for (const { table, record } of job.models)
    models.push({
      record,
      stamps: table && (await withFileLocation(table, () => readStampsById(table, job))),
    });
  const { assignmentDigest, mapping } = manifest;
  return checkLineage({
    models,
    dropTrained: options.dropTrained,
    rowCount: isScored.length,
    async open() {
      const { label: _, ...requests } = assignmentColumns(manifest);
      const plan = await assignments.plan(requests);
      return {
        scope: { users: plan.values.user, ...sourcesOf(mapping), snapshot: { assignmentDigest } },
        scan: (visit) =>
          assignments.scan(plan, (batch, firstRow) =>
            visit(
              { ...batch, isScored: isScored.subarray(firstRow, firstRow + batch.split.length) },
              firstRow,
            ),
          ),
      };
    },
  });
}

async function readStampsById(table: FileTable, { assignments, manifest, options }: SnapshotLineageJob) {
  if (!table.columnNames.includes(STAMP_COLUMN)) return undefined;
  const id = findRowIdColumn(table.columnNames, options.rowIdColumn, manifest);
  const { stamps, ...evidence } = await scanStamps(table, assignments.rowCount, { id });
  const foreign = stamps.filter(({ snapshot }) => snapshot !== shortHash(manifest.id));
  const ownRows = foreign.length ? await digestRows(assignments) : undefined;
  const stray = foreign.find(({ rows }) => rows !== ownRows);
  if (!stray) return evidence;
  throw new InputError(
    'other_snapshot',
    `These predictions were made for the snapshot ${quote(stray.snapshot)}, which has other rows than ${quote(shortHash(manifest.id))} or has them in another order, so their row_ids cannot be trusted here.`,
    msg`Give that snapshot, or have the model predict this one's rows and check it with ${option('record')}. If you have renumbered the rows, remove the column ${STAMP_COLUMN}.`,
  );
}

const DIGEST_PART_ROWS = 1_000_000;

async function digestRows(assignments: FileTable): Promise<string> {
  const plan = await assignments.plan({
    user: { as: 'text', column: 'user' },
    start: { as: 'time', column: 'start' },
  });
  const digest = new RowDigest();
  for (const range of assignments.ranges(DIGEST_PART_ROWS)) {
    const { user, start } = await assignments.collect(plan, { range });
    digest.add(user, start.micros, range.from);
  }
  return digest.finish();
}

/** The stamps of a table in its own order, or with its row `i` moved to `positions[i]`. */
export async function readStamps(table: FileTable, positions?: Int32Array): Promise<ModelEvidence['stamps']> {
  if (!table.columnNames.includes(STAMP_COLUMN)) return undefined;
  return withFileLocation(table, () => scanStamps(table, table.rowCount, { positions }));
}

async function scanStamps(
  table: FileTable,
  rowCount: number,
  { id, positions }: { id?: string; positions?: Int32Array },
) {
  const plan = await table.plan({
    stamp: { as: 'text', column: STAMP_COLUMN },
    id: optionalColumn('number', id),
  });
  const stamps = plan.values.stamp.map((value): Stamp => {
    const stamp = parseStamp(value);
    if (stamp) return stamp;
    const fix = msg`Keep the column as ${command('predict')} wrote it, or remove it.`;
    throw new InputError('invalid_stamp', 'This is not a stamp.', fix, { column: STAMP_COLUMN, value });
  });
  const exposure = new Uint8Array(rowCount).fill(NO_EVIDENCE);
  await table.scan(plan, ({ stamp, id }, firstRow) => {
    for (let i = 0; i < stamp.length; i++) {
      // A typed array ignores an id that is no row, which is for the matching of rows to refuse.
      const row = id ? id[i] : (positions?.[firstRow + i] ?? firstRow + i);
      if (stamp[i] !== MISSING) exposure[row] = stamps[stamp[i]].exposure;
    }
  });
  const fitted = stamps.filter((stamp) => stamp.exposure !== NO_EVIDENCE);
  return { stamps, exposure, fittedOn: [...new Set(fitted.map(({ snapshot }) => snapshot))].sort() };
}
