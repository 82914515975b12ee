import type { Engine } from '../engine/engine';
import type { SqlColumn } from './sql-column';

const GROUP_COLUMNS = 250;

/** DuckDB limits the depth of an expression, and plans a query in a time that grows with the square of its length. */
export function columnGroups<Column>(columns: readonly Column[]): Column[][] {
  return Array.from({ length: Math.ceil(columns.length / GROUP_COLUMNS) }, (_, group) =>
    columns.slice(group * GROUP_COLUMNS, (group + 1) * GROUP_COLUMNS),
  );
}

/** For each column, the value of an aggregate over `rows`. */
export async function aggregateColumns<Value>(
  engine: Engine,
  rows: string,
  columns: readonly SqlColumn[],
  aggregate: (column: SqlColumn) => string,
): Promise<Value[]> {
  const values: Value[] = [];
  for (const some of columnGroups(columns)) {
    const [{ found }] = await engine.rows<{ found: Value[] }>(
      `SELECT [${some.map(aggregate)}] AS found FROM ${rows}`,
    );
    values.push(...found);
  }
  return values;
}
