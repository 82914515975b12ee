import { canonicalJson, formatCount, InputError, quote } from '@chronosplit/core/internal';
import { allFinished } from '../all-finished';
import type { Engine } from '../engine/engine';
import { describeFile } from '../input-files';
import { FileTable } from './file-table';

/** How the first file's table differs from the second's, if it does. Encodings and compression do not count. */
export async function tableDifference(
  engine: Engine,
  paths: readonly [string, string],
): Promise<string | undefined> {
  const orEmpty = async (path: string) => {
    const file = describeFile(path);
    if (file.bytes === 0) return undefined;
    try {
      return await FileTable.open(engine, [file]);
    } catch (error) {
      if (error instanceof InputError && error.code === 'empty_input') return undefined;
      throw error;
    }
  };
  const [found, expected] = await allFinished([orEmpty(paths[0]), orEmpty(paths[1])]);
  const counts = [found, expected].map((table) => formatCount(table?.rowCount ?? 0));
  if (counts[0] !== counts[1]) return `it has ${counts[0]} rows, not ${counts[1]}`;
  if (!found || !expected) return undefined;
  if (canonicalJson(found.columnNames) !== canonicalJson(expected.columnNames)) return 'it has other columns';

  const differs = found.columns.map((_, at) => `a.c${at}::VARCHAR IS DISTINCT FROM b.c${at}::VARCHAR`);
  const [first] = await engine.rows<{ row_id: number; at: number }>(
    `SELECT a.row_id, list_position([${differs}], true) - 1 AS "at"
     FROM ${found.relation.sql} a JOIN ${expected.relation.sql} b USING (row_id)
     WHERE ${differs.join(' OR ')} ORDER BY a.row_id LIMIT 1`,
  );
  return (
    first && `data row ${first.row_id + 1} has another value in column ${quote(found.columnNames[first.at])}`
  );
}
