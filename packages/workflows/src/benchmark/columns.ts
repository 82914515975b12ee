import {
  looksLikeTimes,
  namesUsers,
  type TargetColumn,
  type Task,
  type UserColumn,
} from '@chronosplit/benchmark/internal';
import {
  conflictingOptions,
  featureColumn,
  InputError,
  msg,
  option,
  parseDecimal,
  quote,
  requireColumn,
  selectColumns,
} from '@chronosplit/core/internal';
import { columnKind, type FileTable, holdsOnlyNumbers } from '@chronosplit/io/internal';
import type { BenchmarkManifest } from './manifest';

export function mapBenchmarkColumns(
  table: FileTable,
  options: BenchmarkManifest['options'],
): { target: string; features: string[] } {
  const names = table.columnNames;
  const target = requireColumn(names, options.target, 'target');
  const kind = columnKind(table, target);
  if (kind === 'time' || kind === 'compound') {
    throw new InputError(
      'invalid_target',
      `The target has the type ${table.column(target).type}.`,
      msg`Give ${option('target')} a column of text, numbers or booleans.`,
      { file: table.name, column: target },
    );
  }
  if (options.features?.includes(target)) {
    throw conflictingOptions(
      `The target ${quote(target)} cannot be a feature.`,
      msg`Remove it from ${option('features')}.`,
    );
  }
  const left = new Set([target, ...selectColumns(names, options.ignore ?? [], 'ignore')]);
  const chosen = options.features ? selectColumns(names, options.features, 'features') : names;
  return { target, features: chosen.filter((name) => !left.has(name)) };
}

const FIRST_ROWS = 200;

const firstRows = ({ rowCount }: FileTable) => [...Array(Math.min(FIRST_ROWS, rowCount)).keys()];

/** Quantities are read as numbers, which spares a string for each value. Classes keep their spelling. */
export async function readTargetColumn(
  table: FileTable,
  column: string,
  task: Task | undefined,
  onProgress?: (fraction: number) => void,
): Promise<TargetColumn> {
  const isFraction = (cell: string | null) => Math.abs(parseDecimal(cell ?? '') % 1) > 0;
  const isQuantity = task
    ? task === 'regression'
    : (await table.readRows([column], firstRows(table)))[0].some(isFraction);
  const isNumeric = isQuantity && (await holdsOnlyNumbers(table, column));
  const target =
    isNumeric || task === 'regression'
      ? featureColumn(column, isNumeric)
      : ({ as: 'text', column, role: 'target' } as const);
  return (await table.read({ target }, onProgress)).target;
}

const TIME_SAMPLE = 200;

/** `cells` holds a sample of each of the columns. */
export function findTimeColumns(
  table: FileTable,
  names: readonly string[],
  cells: readonly (string | null)[][],
): string[] {
  return names.filter((name, index) => {
    const kind = columnKind(table, name);
    if (kind === 'time' || kind === 'compound') return kind === 'time';
    const filled = cells[index].filter((cell) => cell !== null);
    const step = Math.ceil(filled.length / TIME_SAMPLE);
    return looksLikeTimes(
      name,
      filled.filter((_, row) => row % step === 0),
    );
  });
}

/** Those of `names` that say whose row it is. */
export async function readUserColumns(table: FileTable, names: readonly string[]): Promise<UserColumn[]> {
  const columns: UserColumn[] = [];
  for (const name of names.filter(namesUsers)) {
    if (['time', 'compound'].includes(columnKind(table, name))) continue;
    columns.push({ name, ...(await table.read({ codes: { as: 'id', column: name } })) });
  }
  return columns;
}
