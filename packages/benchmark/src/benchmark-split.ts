import {
  encodeText,
  InputError,
  isArrowTable,
  MemoryTable,
  requireColumn,
  vectorText,
} from '@chronosplit/core/internal';
import type { Table, Vector } from 'apache-arrow';
import { isArrowVector, kindOf, vectorNumbers } from './arrow-types';
import { type BenchmarkOptions, parseBenchmarkOptions } from './options';
import { RowHashes } from './row-hashes';
import { type BenchmarkSplit, requireOnePerRow, splitBenchmarkColumns } from './split-columns';
import type { TargetColumn } from './target';
import type { Task } from './task';
import { looksLikeTimes, refuseWindows } from './time-columns';
import { namesUsers, type UserColumn } from './user-columns';

/** A column's name, an Arrow vector, or an array or typed array with one value per row. */
export type TargetInput = string | Vector | ArrayLike<string | number | bigint | boolean | null | undefined>;

const SAMPLE_SIZE = 200;

/** The rows of scikit-learn's `train_test_split(test_size=0.2, random_state=42)`, stratified if possible. */
export function benchmarkSplit(
  features: Table,
  target: TargetInput,
  options: BenchmarkOptions = {},
): BenchmarkSplit {
  const { task, independentRows } = parseBenchmarkOptions(options);
  if (!isArrowTable(features)) {
    throw new InputError(
      'invalid_table',
      'The features are not an Apache Arrow table.',
      'Build one with tableFromArrays, tableFromJSON or tableFromIPC from apache-arrow.',
    );
  }
  const table = new MemoryTable(features);
  const { columnNames, rowCount } = table;
  refuseWindows(columnNames, independentRows);

  const targetName = typeof target === 'string' ? requireColumn(columnNames, target, 'target') : undefined;
  const column = targetColumn(targetName === undefined ? target : features.getChild(targetName), task);
  requireOnePerRow('target', (column instanceof Float64Array ? column : column.codes).length, rowCount);

  const sampleSize = Math.min(SAMPLE_SIZE, rowCount);
  const sample = Array.from({ length: sampleSize }, (_, i) => Math.floor((i * rowCount) / sampleSize));
  const timeColumns: string[] = [];
  const userColumns: UserColumn[] = [];
  const hashes = new RowHashes(rowCount);
  hashes.addColumn(column);
  for (const name of columnNames) {
    if (name === targetName) continue;
    const vector = features.getChild(name) as Vector;
    hashes.addVector(vector);
    const kind = kindOf(vector);
    if (kind === 'time' || (kind && looksLikeTimes(name, table.readRows([name], sample)[0]))) {
      timeColumns.push(name);
    } else if (kind && kind !== 'binary' && namesUsers(name)) {
      userColumns.push({ name, ...table.read({ codes: { as: 'id', column: name } }) });
    }
  }
  return splitBenchmarkColumns(
    { target: column, targetName, columnNames, timeColumns, userColumns, rowKeys: hashes.keys },
    options,
  );
}

function targetColumn(target: unknown, task: Task | undefined): TargetColumn {
  if (isArrowVector(target)) {
    const kind = kindOf(target);
    if (kind === undefined || kind === 'binary' || kind === 'time') {
      throw invalidTarget(`The target has the type ${target.type}.`);
    }
    // Whole numbers that may be classes go by text, which keeps all 64 bits.
    const asNumbers = kind === 'float' || (kind === 'integer' && task === 'regression');
    return asNumbers ? vectorNumbers(target) : vectorText(target);
  }
  if (!isArray(target)) throw invalidTarget('The target is not a column name, an Arrow vector or an array.');

  let allNumbers = true;
  for (let rowId = 0; rowId < target.length; rowId++) {
    const cell = target[rowId];
    if (cell === null || cell === undefined || typeof cell === 'number') continue;
    allNumbers = false;
    if (typeof cell !== 'string' && typeof cell !== 'boolean' && typeof cell !== 'bigint') {
      throw invalidTarget('This target is not a single text, number or boolean.').at({ rowId });
    }
  }
  return allNumbers ? Float64Array.from(target, (cell) => Number(cell ?? Number.NaN)) : encodeText(target);
}

function isArray(input: unknown): input is ArrayLike<unknown> {
  return Array.isArray(input) || (ArrayBuffer.isView(input) && 'length' in input);
}

function invalidTarget(problem: string): InputError {
  return new InputError(
    'invalid_target',
    problem,
    'Pass a column name, an Arrow vector or an array, holding one text, number or boolean for each row.',
  );
}
