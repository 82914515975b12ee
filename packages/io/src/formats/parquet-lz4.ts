// Spark's `lz4` is Hadoop's framing of LZ4, which DuckDB does not read.
import type { Engine } from '../engine/engine';
import { pathList } from '../engine/sql';

/** Listing every column chunk is slow, so only the files of writers that use the codec are asked. */
export const WRITES_HADOOP_LZ4 = /^(parquet-mr|fastparquet)/;

export async function findHadoopLz4(engine: Engine, paths: readonly string[]): Promise<Set<string>> {
  if (paths.length === 0) return new Set();
  const found = await engine.rows<{ path: string }>(
    `SELECT DISTINCT file_name AS path FROM parquet_metadata(${pathList(paths)}) WHERE compression = 'LZ4'`,
  );
  return new Set(found.map(({ path }) => path));
}

/** Gives the paths of copies that DuckDB can read. Their INT96 columns become 64 bits of nanoseconds. */
export async function recompress(
  engine: Engine,
  path: string,
  int96Columns: readonly string[],
): Promise<string[]> {
  const { rewriteRowGroups, usesNanoseconds } = await import('./arrow-bridge');
  for (const column of int96Columns) {
    // A time that overflows wraps around to one that is no whole microsecond.
    if (await usesNanoseconds(path, column))
      throw new Error(
        `in an LZ4 file, the times of ${column} must be whole microseconds from 1678 to 2261. Save it with snappy or zstd`,
      );
  }
  return rewriteRowGroups(path, () => engine.scratchFile('.parquet'));
}
