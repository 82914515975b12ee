import {
  type ColumnRequests,
  type Columns,
  isMissingValue,
  isWord,
  sampleRows,
} from '@chronosplit/core/internal';

type Cells = (string | null)[][];

/** What a `MemoryTable` and a `FileTable` both do. */
export interface Table {
  columnNames: readonly string[];
  rowCount: number;
  read<const Requests extends ColumnRequests>(
    requests: Requests,
  ): Columns<Requests> | Promise<Columns<Requests>>;
  readRows(names: readonly string[], rows: readonly number[]): Cells | Promise<Cells>;
}

export interface Feature {
  name: string;
  isNumeric: boolean;
  /** Text that differs in nearly every row, such as an id. */
  isUnique: boolean;
}

const [MIN_UNIQUE_CELLS, MIN_UNIQUE_SHARE] = [100, 0.95];

/**
 * Judges by a fixed sample. A feature is numeric if most of its cells are numbers, so that the `ERR` of a dead sensor
 * counts as missing.
 */
export async function describeFeatures(table: Table, names: readonly string[]): Promise<Feature[]> {
  if (names.length === 0) return [];
  const samples = await table.readRows(names, sampleRows(table.rowCount));
  return names.map((name, index) => {
    const cells = samples[index].filter((cell) => !isMissingValue(cell));
    const isNumeric = 2 * cells.filter(isWord).length <= cells.length;
    const isUnique =
      cells.length >= MIN_UNIQUE_CELLS && new Set(cells).size >= MIN_UNIQUE_SHARE * cells.length;
    return { name, isNumeric, isUnique: isUnique && !isNumeric };
  });
}
