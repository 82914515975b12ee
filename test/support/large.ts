import { sql } from './files';

const draw = (salt, range) => `(hash(i * 16 + ${salt}) % ${range})::INTEGER`;

/** Synthetic windows in time order, with something for every exclusion rule. `columns` replaces some. */
export function writeWindows(path, rows, users, columns = {}) {
  const all = {
    user_id: `'u' || least(${draw(1, users)}, ${draw(2, users)})`,
    bucket_start_ts: `TIMESTAMPTZ '2026-01-01' + to_minutes(i // 5)`,
    session_id: 'i // 2000',
    label: `if(${draw(3, 50)} = 0, NULL, ['a', 'a', 'b', 'c', 'Mixed/Unknown'][1 + ${draw(4, 5)}])`,
    rejected: `${draw(5, 40)} = 0`,
    hr: `if(${draw(6, 30)} = 0, NULL, 60 + ${draw(7, 40)} / 2)`,
    ...columns,
  };
  const select = Object.entries(all).flatMap(([name, value]) => (value ? `${value} AS ${name}` : []));
  return sql(`COPY (SELECT ${select} FROM range(${rows}) t(i)) TO '${path}'`);
}

/** Blocks of 50 minutes for each user of `writeWindows`, of which some overlap and some leave gaps. */
export function writeBlocks(path, rows, users) {
  return sql(`COPY (
    SELECT 'u' || i % ${users + 1} AS user_id, TIMESTAMPTZ '2026-01-01' + to_minutes(i // ${users + 1} * 50) AS start_ts,
      start_ts + to_seconds(2900 + ${draw(1, 200)}) AS end_ts, ['x', 'y', 'z'][1 + ${draw(2, 3)}] AS label
    FROM range(${Math.ceil(rows / 250) * (users + 1)}) t(i)) TO '${path}'`);
}

/** Probabilities of `a`, `b` and `c` beside `columns`, for each row of `from`, which has a `row_id`. */
export function writePredictions(path, from, columns, salt = 0) {
  return sql(`COPY (
    SELECT ${columns}, ${draw(salt, 70)} / 100 AS p_a, ${draw(salt + 1, 30)} / 100 AS p_b, 1 - p_a - p_b AS p_c
    FROM (SELECT *, row_id AS i FROM ${from})) TO '${path}'`);
}
