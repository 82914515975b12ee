import { rm } from 'node:fs/promises';
import { InputError, MISSING, quote, type TextColumn } from '@chronosplit/core';
import * as z from 'zod';
import { allFinished } from '../engine/engine';
import { identifier, isNestedType, literal, Masks, RowMask, textList } from '../engine/sql';
import type { FileHash } from '../file-hash';
import type { FileTable } from '../read/file-table';
import { hashFiles } from '../thread/file-worker';
import { findNumberTypes } from './number-types';

export const outputFormat = z.enum(['parquet', 'csv', 'jsonl', 'arrow']);
export type OutputFormat = z.input<typeof outputFormat>;

/** Which of a table's columns to copy, and how. */
export interface CopyPlan {
  format: OutputFormat;
  /** Source columns, in order. */
  columns: readonly string[];
  /** Those of them that stay text even if every cell is a number. */
  textColumns: readonly string[];
  rowIdColumn: string;
  /** The name of a further column, whose values `writePartitions` is given. */
  addedColumn?: string;
}

/** Refuses a copy that would lose a name or a value. It is apart from writing so that it can fail early. */
export async function checkCopy(table: FileTable, plan: CopyPlan): Promise<void> {
  const file = table.name;
  const taken = new Map<string, string>();
  for (const name of [...plan.columns, ...(plan.addedColumn ? [plan.addedColumn] : [])]) {
    if (name.toLowerCase() === plan.rowIdColumn.toLowerCase()) {
      const problem = `The name ${quote(name)} is needed for the row numbers that are added to each partition.`;
      throw new InputError(
        'row_id_taken',
        problem,
        'Give them another with --row-id-column, such as --row-id-column split_row_id.',
        { file, column: name },
      );
    }
    const twin = taken.get(name.toLowerCase());
    if (twin !== undefined) {
      const problem = `The partitions cannot have both ${quote(twin)} and ${quote(name)}: column names must differ in more than letter case.`;
      throw new InputError('duplicate_column', problem, 'Rename one, or give --assignments-only.', { file });
    }
    taken.set(name.toLowerCase(), name);
  }
  const copied = new Set(plan.columns);
  for (const { name, type, findLoss } of table.columns.filter((column) => copied.has(column.name))) {
    const hasNoSpelling =
      plan.format === 'csv'
        ? isNestedType(type) || type === 'BLOB'
        : plan.format === 'jsonl' && /\bBLOB\b/.test(type);
    const loss = hasNoSpelling
      ? `${plan.format} has no way to write ${type}`
      : await table.reading(async () => findLoss?.());
    if (!loss) continue;
    const fix = `${hasNoSpelling ? 'Use --format parquet' : 'Convert or drop the column'}, or give --assignments-only and join on row_id.`;
    throw new InputError('lossy_type', `This column cannot be copied unchanged: ${loss}.`, fix, {
      file,
      column: name,
    });
  }
}

export interface PartitionRows {
  /** For each row, an index into `paths`. A row with any other code is not written. */
  partOf: Uint8Array;
  paths: readonly string[];
  added?: TextColumn;
  onProgress?: (fraction: number) => void;
}

/** Copies each row, in source order and with its row number, to the file of its partition. */
export async function writePartitions(
  table: FileTable,
  plan: CopyPlan,
  rows: PartitionRows,
): Promise<FileHash[]> {
  const { engine, rowCount } = table;
  const { partOf, paths, added, onProgress } = rows;
  const retyped =
    plan.format === 'csv' ? [] : plan.columns.filter((name) => !plan.textColumns.includes(name));
  const numberTypes = await findNumberTypes(table, retyped);
  const copied = plan.columns.map((name) => {
    const cast = numberTypes.has(name) ? `::${numberTypes.get(name)}` : '';
    return `${table.column(name).sql}${cast} AS ${identifier(name)}`;
  });

  const members = paths.map(() => new RowMask(rowCount));
  for (let row = 0; row < rowCount; row++) members[partOf[row]]?.add(row);
  const addedBits = added ? bitPlanes(added) : [];
  const targets = paths.map((path) => (plan.format === 'arrow' ? engine.scratchFile('.parquet') : path));
  const done = paths.map(() => 0);
  const statements = targets.map((target, part) => {
    const masks = new Masks();
    const selection = [...copied];
    if (added && plan.addedColumn) {
      const position = addedBits
        .map((mask, bit) => `${masks.bit(mask, 'source.row_id')} * ${2 ** bit}`)
        .join(' + ');
      selection.push(
        `(${textList([null, ...added.values])})[${position} + 1] AS ${identifier(plan.addedColumn)}`,
      );
    }
    selection.push(`source.row_id AS ${identifier(plan.rowIdColumn)}`);
    const query = `SELECT ${selection} FROM ${table.relation.sql} AS source WHERE ${masks.bit(members[part], 'source.row_id')} = 1`;
    const report = (fraction: number) => {
      done[part] = fraction;
      onProgress?.(Math.min(...done));
    };
    const sql = `COPY (${query}) TO ${literal(target)} (${copyOptions(plan.format, table.separator)})`;
    return { sql, parameters: masks.parameters, onProgress: onProgress && report };
  });
  const write = async (path: string, part: number) => {
    await table.reading(() => engine.run(statements[part]));
    if (plan.format === 'arrow') {
      const { parquetToArrowFile } = await import('../formats/arrow-bridge');
      await parquetToArrowFile(targets[part], path);
      await rm(targets[part]);
    }
    return (await hashFiles([path]))[0];
  };
  return engine.reproducibly(() => allFinished(paths.map(write)));
}

function copyOptions(format: OutputFormat, separator = ','): string {
  if (format === 'csv') return `FORMAT csv, HEADER true, DELIMITER ${literal(separator)}`;
  return format === 'jsonl' ? 'FORMAT json' : 'FORMAT parquet, COMPRESSION snappy, WRITE_BLOOM_FILTER false';
}

/** Each row's code plus one, as a mask per bit. Joining on row number would take twice as long as the copy. */
function bitPlanes({ codes, values }: TextColumn): RowMask[] {
  return Array.from({ length: 32 - Math.clz32(values.length | 1) }, (_, bit) => {
    const mask = new RowMask(codes.length);
    for (let row = 0; row < codes.length; row++) if (((codes[row] - MISSING) >> bit) & 1) mask.add(row);
    return mask;
  });
}
