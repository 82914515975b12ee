import type { Engine } from '../engine/engine';

/** A chunk of stacked cells takes 32 KB for each column. */
export const MAX_STACKED_COLUMNS = 2500;

export function columnGroups<Column>(columns: readonly Column[], size: number): Column[][] {
  return Array.from({ length: Math.ceil(columns.length / size) }, (_, group) =>
    columns.slice(group * size, (group + 1) * size),
  );
}

/** The cells of some columns as one, called `cell`. Each has its column's `position`. */
export const stackCells = (rows: string, cells: readonly string[]) =>
  `(SELECT unnest(range(${cells.length})) AS position, unnest([${cells}]) AS cell FROM ${rows})`;

/**
 * For each of `cells`, the value of an aggregate of `cell` over `rows`, of which there must be some. Stacking the
 * columns has the aggregate planned once, which on a wide table takes longer than running it.
 */
export async function aggregateColumns<Value>(
  engine: Engine,
  rows: string,
  cells: readonly string[],
  aggregate: string,
): Promise<Value[]> {
  const values: Value[] = [];
  for (const some of columnGroups(cells, MAX_STACKED_COLUMNS)) {
    const found = await engine.rows<{ value: Value }>(
      `SELECT ${aggregate} AS value FROM ${stackCells(rows, some)} GROUP BY position ORDER BY position`,
    );
    values.push(...found.map(({ value }) => value));
  }
  return values;
}
