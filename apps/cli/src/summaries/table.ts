/** Lays out rows in columns. `align` has an `l` or an `r` for each column. */
export function table(align: string, rows: readonly (readonly string[])[]): string {
  const widths = [...align].map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const pad = (cell: string, column: number) =>
    align[column] === 'r' ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  return rows.map((row) => `  ${row.map(pad).join('  ')}`.trimEnd()).join('\n');
}

const MAX_WIDTH = 110;

/** A table given by columns. If it is too wide, they are shared out among several, each beside `labels`. */
export function wrappedTable(
  labels: readonly string[],
  columns: readonly string[][],
  align: 'l' | 'r',
): string {
  for (let parts = 1; ; parts++) {
    const size = Math.ceil(columns.length / parts);
    const tables = Array.from({ length: Math.ceil(columns.length / size) }, (_, part) => {
      const own = columns.slice(part * size, (part + 1) * size);
      const rows = labels.map((label, row) => [label, ...own.map((column) => column[row])]);
      return table(`l${align.repeat(own.length)}`, rows);
    });
    const text = tables.join('\n\n');
    if (size <= 1 || text.split('\n').every(({ length }) => length <= MAX_WIDTH)) return text;
  }
}
