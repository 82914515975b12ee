// Copies to Parquet in one scan, which DuckDB decodes on every core. Which rows make a row group is settled
// before they come, so the order in which threads deliver them cannot change a byte.
import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { gather, groupRows } from '@chronosplit/core';
import type { VisitRows } from '../../engine/sink';
import type { FileHash } from '../../file-hash';
import type { FileTable } from '../../read/file-table';
import { type GroupOrder, MOST_GROUP_ROWS } from './group-encoder';
import { GroupWriter, type PackJob } from './group-writer';
import { HeldRows } from './held-rows';
import { type PackedColumn, rowsWithin } from './packed-columns';

/** Each thread that decodes keeps a stretch open, and more would only wait for the two that encode. */
const MOST_DECODING_THREADS = 4;
/** What one stretch of rows may take. A few are held at once. */
const STRETCH_BYTES = 32 << 20;
/** Shorter stretches would make row groups too small to read well. */
const SHORTEST_STRETCH = 1 << 13;
/** A column of so many rows fits the processor's cache. */
const CACHED_GROUP_ROWS = 1 << 17;

/** What later threads decode waits, encoded, for the first one's row group. That must be a small part of the budget. */
function decodingThreads({ engine, relation }: FileTable): number {
  const mostAhead = Math.floor(
    (engine.spilling.share ?? Number.POSITIVE_INFINITY) / 8 / (relation.groupBytes || 1),
  );
  return Math.min(availableParallelism(), MOST_DECODING_THREADS, 1 + mostAhead);
}

async function scan(
  table: FileTable,
  { columns }: PackJob,
  visit: VisitRows,
  onProgress?: (fraction: number) => void,
) {
  await table.engine.limitThreads(decodingThreads(table));
  const selects = columns.map(({ select }) => select);
  const range = { ...table.range(), sql: `${table.relation.sql} AS source` };
  return table.reading(() => table.engine.visitRows(selects, range, visit, onProgress));
}

export function fitsInStretches({ rowCount }: FileTable, columns: readonly PackedColumn[]): boolean {
  return rowsWithin(STRETCH_BYTES, columns) >= Math.min(SHORTEST_STRETCH, rowCount);
}

/** Each stretch of source rows is held until all of it has come, and makes a row group of each file. */
export function packByPart(table: FileTable, job: PackJob, partOf: Uint8Array): Promise<FileHash[]> {
  const { rowCount } = table;
  // Long stretches share dictionaries best, but with only a few, decoding and encoding would not overlap.
  const wanted = Math.max(CACHED_GROUP_ROWS, Math.ceil(rowCount / 16));
  const stretchRows = Math.min(wanted, rowsWithin(STRETCH_BYTES, job.columns), MOST_GROUP_ROWS);
  const open = new Map<number, HeldRows>();
  // Fresh memory costs more to touch than rows do to copy.
  const spare: HeldRows[] = [];
  const makeRoom = () => spare.pop() ?? new HeldRows(job.columns, Math.min(stretchRows, rowCount));
  return GroupWriter.use(job, rowCount, (writer) => {
    const visit: VisitRows = (chunks, firstRow) => {
      const endRow = firstRow + chunks[0].length;
      for (let stretch = Math.floor(firstRow / stretchRows); stretch * stretchRows < endRow; stretch++) {
        const [from, to] = [stretch * stretchRows, Math.min((stretch + 1) * stretchRows, rowCount)];
        const held = open.get(stretch) ?? makeRoom().expect(from, to);
        open.set(stretch, held);
        if (!held.add(chunks, firstRow)) continue;
        open.delete(stretch);
        const groups = groupByPart(partOf.subarray(from, to), from, job);
        writer.add(stretch, { columns: held.cells, groups }, () => spare.push(held));
      }
    };
    return scan(table, job, visit, job.onProgress);
  });
}

function groupByPart(partOf: Uint8Array, firstRow: number, { plan, paths }: PackJob): GroupOrder['groups'] {
  const { rows: slots, offsets } = groupRows(new Int32Array(partOf), 256);
  const rows = plan.rowIdColumn === undefined ? undefined : slots.slice();
  for (let i = 0; rows && i < rows.length; i++) rows[i] += firstRow;
  return paths
    .map((_, file) => {
      const range = [offsets[file], offsets[file + 1]];
      return { file, slots: slots.subarray(...range), rows: rows?.subarray(...range) };
    })
    .filter((group) => group.slots.length > 0);
}

/** Holds the whole table, and then takes each file's rows from it. */
export function packInOrder(
  table: FileTable,
  job: PackJob,
  rowsOfFiles: readonly Int32Array[],
): Promise<FileHash[]> {
  const { rowCount } = table;
  const groups = rowsOfFiles.flatMap((all, file) =>
    Array.from({ length: Math.ceil(all.length / CACHED_GROUP_ROWS) }, (_, index) => ({
      file,
      rows: all.subarray(index * CACHED_GROUP_ROWS, (index + 1) * CACHED_GROUP_ROWS),
    })),
  );
  const slotOf = slotsByGroup(
    groups.map(({ rows }) => rows),
    rowCount,
  );
  const held = new HeldRows(job.columns, rowCount, slotOf).expect(0, rowCount);
  return GroupWriter.use(job, rowCount, async (writer) => {
    await scan(
      table,
      job,
      (...rows) => void held.add(...rows),
      (done) => job.onProgress?.(done / 2),
    );
    for (const [turn, { file, rows }] of groups.entries()) {
      // Sending a view to another thread would copy all that it is a view of.
      const group = { file, rows: rows.slice(), slots: gather(slotOf, rows) };
      writer.add(turn, { columns: held.cells, groups: [group] });
      job.onProgress?.((1 + (turn + 1) / groups.length) / 2);
      // Lets the other thread's groups arrive.
      await setImmediate();
    }
  });
}

/** Holds each group's rows together, in source order: cells fetched from all over memory cost ten times as much. */
function slotsByGroup(groups: readonly Int32Array[], rowCount: number): Int32Array {
  const slotOf = new Int32Array(rowCount).fill(groups.length);
  const nextSlot = new Int32Array(groups.length + 1);
  groups.forEach((rows, group) => {
    for (let i = 0; i < rows.length; i++) slotOf[rows[i]] = group;
    nextSlot[group + 1] = nextSlot[group] + rows.length;
  });
  for (let row = 0; row < rowCount; row++) slotOf[row] = nextSlot[slotOf[row]]++;
  return slotOf;
}
