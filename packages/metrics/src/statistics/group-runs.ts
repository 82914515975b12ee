import { BLOCK_ROWS } from './statistic';

const inGroupOrder = new Int32Array(BLOCK_ROWS);

/** The rows of a block, group by group. A run is valid until the next call. */
export function runsOfGroups(group: Int32Array, size: number, groupCount: number): [number, Int32Array][] {
  const ends = new Int32Array(groupCount + 1);
  const rows = inGroupOrder;
  for (let i = 0; i < size; i++) if (group[i] >= 0) ends[group[i] + 1]++;
  for (let code = 1; code < groupCount; code++) ends[code] += ends[code - 1];
  for (let i = 0; i < size; i++) if (group[i] >= 0) rows[ends[group[i]]++] = i;
  const runs: [number, Int32Array][] = [];
  for (let code = 0, from = 0; code < groupCount; from = ends[code++])
    if (ends[code] > from) runs.push([code, rows.subarray(from, ends[code])]);
  return runs;
}
