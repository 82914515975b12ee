/** Writes a Parquet file's rows in Arrow's streaming format. Arrow is slow to load, so it waits until now. */
export async function parquetToArrowStream(from: string, to: string): Promise<void> {
  await (await import('../formats/arrow-bridge')).parquetToArrowStream(from, to);
}
