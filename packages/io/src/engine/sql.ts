export function literal(text: string | null): string {
  if (text === null) return 'NULL::VARCHAR';
  const quoted = `'${text.replaceAll("'", "''")}'`;
  // The query is a C string, which a NUL would end.
  return text.includes('\0') ? `(${quoted.replaceAll('\0', "' || chr(0) || '")})` : quoted;
}

export function identifier(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function textList(texts: readonly (string | null)[]): string {
  return `[${texts.map(literal).join(', ')}]::VARCHAR[]`;
}

/** DuckDB takes every path for a glob, and would read `g1.csv` for `g[1].csv`. */
export function pathList(paths: readonly string[]): string {
  return textList(paths.map((path) => path.replace(/[[*?]/g, '[$&]')));
}

export const isIntegerType = (type: string) => /^U?(TINYINT|SMALLINT|INTEGER|BIGINT)$/.test(type);
export const isFloatType = (type: string) => type === 'DOUBLE' || type === 'FLOAT';
export const isNestedType = (type: string) => /^(STRUCT|MAP|UNION)\(|\]$/.test(type);
export const TIMESTAMPTZ = 'TIMESTAMP WITH TIME ZONE';

/** One bit for each row, which lets a query pick rows that were chosen in TypeScript. */
export class RowMask {
  /** DuckDB's BIT layout: a byte that counts padding bits, then the bits from the highest down. */
  readonly bytes: Uint8Array;

  constructor(rowCount: number) {
    this.bytes = new Uint8Array(2 + (rowCount >>> 3));
  }

  add(row: number): void {
    this.bytes[1 + (row >>> 3)] |= 0x80 >>> (row & 7);
  }
}

/** Collects the masks of one query and writes the SQL that reads them. */
export class Masks {
  readonly parameters: Uint8Array[] = [];

  /** An expression that is 1 where `mask` has the row, else 0. */
  bit(mask: RowMask, row: string): string {
    return `get_bit($${this.parameters.push(mask.bytes)}, (${row})::INTEGER)`;
  }
}
