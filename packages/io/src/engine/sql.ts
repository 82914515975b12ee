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
export const hasNestedFloats = (type: string) => isNestedType(type) && /\b(DOUBLE|FLOAT)\b/.test(type);
export const TIMESTAMPTZ = 'TIMESTAMP WITH TIME ZONE';

/** From nanoseconds to an instant, as Arrow cuts them. DuckDB's cast would round, and serves only for infinity. */
export const cutToMicros = (sql: string) =>
  `coalesce(make_timestamptz(epoch_ns(${sql}) // 1000), ${sql}::${TIMESTAMPTZ})`;
