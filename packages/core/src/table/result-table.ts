/** A column of results, in the form in which it was computed. */
export type ResultColumn =
  /** Without `values`, the row numbers, counting from `first` or 0. */
  | { kind: 'integer'; values?: Uint32Array; first?: number }
  /** If `nullable`, NaN is null. */
  | { kind: 'number'; values: Float64Array; nullable?: boolean }
  | { kind: 'boolean'; values: Uint8Array }
  /** Microseconds since 1970 UTC, each plus `shift`. NaN is null. */
  | { kind: 'time'; micros: Float64Array; shift?: number }
  /** A negative code, or one that points at null, is null. */
  | { kind: 'text'; codes: Int32Array | Uint8Array; values: readonly (string | null)[] };

export interface ResultTable {
  rowCount: number;
  columns: Record<string, ResultColumn>;
}

export type ResultCell = number | boolean | string | Date | null;

/** One plain object per row. A Date holds milliseconds; `toArrow` keeps microseconds. */
export function toRows({ rowCount, columns }: ResultTable): Record<string, ResultCell>[] {
  const entries = Object.entries(columns);
  return Array.from({ length: rowCount }, (_, row) =>
    Object.fromEntries(entries.map(([name, column]) => [name, cellOf(column, row)])),
  );
}

function cellOf(column: ResultColumn, row: number): ResultCell {
  switch (column.kind) {
    case 'integer':
      return column.values?.[row] ?? (column.first ?? 0) + row;
    case 'number':
      return column.nullable && Number.isNaN(column.values[row]) ? null : column.values[row];
    case 'boolean':
      return column.values[row] !== 0;
    case 'text':
      return column.values[column.codes[row]] ?? null;
    case 'time': {
      const micros = column.micros[row] + (column.shift ?? 0);
      return Number.isNaN(micros) ? null : new Date(Math.floor(micros / 1000));
    }
  }
}
