import { allFinished } from '../../all-finished';
import type { FileHash } from '../../file-hash';
import type { FileTable } from '../../read/file-table';
import { FileWorker, hashFiles } from '../../thread/file-worker';
import type { CopyPlan } from '../copy-plan';
import { ParquetFile } from '../parquet-file';
import { copyTarget, finishCopy } from '../sql-copy';
import { MOST_GROUP_ROWS } from './layout';
import { type Packing, RowPacker } from './row-packer';
import { type EncodedColumn, StretchEncoder } from './stretch-encoder';

interface PackJob extends Packing {
  paths: readonly string[];
  onProgress?: (fraction: number) => void;
}

/** Fewer are encoded in less time than a thread takes to start and warm up. */
const STRETCHES_WORTH_A_THREAD = 6;

/**
 * Copies rows into Parquet files in one scan, which DuckDB decodes on every core. A row's place is known before
 * it comes, so the order in which threads deliver cannot change a byte.
 */
export async function packFiles(
  table: FileTable,
  { format, rowIdColumn }: CopyPlan,
  job: PackJob,
): Promise<FileHash[]> {
  const schema = [...job.columns, { name: rowIdColumn, type: 'BIGINT' } as const];
  const files: ParquetFile[] = [];
  try {
    for (const path of job.paths) files.push(new ParquetFile(copyTarget(path, format), schema));
    if (table.rowCount < STRETCHES_WORTH_A_THREAD * job.stretchRows) await packRows(table, job, files);
    else await FileWorker.use(true, (worker) => packRows(table, job, files, worker));
    const hashes = await allFinished(files.map((file) => file.finish()));
    if (format === 'parquet') return hashes;
  } finally {
    for (const file of files) await file.close();
  }
  for (const path of job.paths) await finishCopy(path, format);
  return hashFiles(job.paths);
}

async function packRows(
  table: FileTable,
  job: PackJob,
  files: ParquetFile[],
  worker?: FileWorker,
): Promise<void> {
  const { engine, rowCount } = table;
  const columns = job.columns.map(
    (column): EncodedColumn => ({
      type: column.type,
      cells: 'cells' in column ? column.cells : undefined,
    }),
  );
  const groupRows = Math.min(rowCount, job.stretchRows, MOST_GROUP_ROWS);
  void worker?.run('prepareStretches', columns, groupRows);
  const packer = new RowPacker(job, rowCount, files, await StretchEncoder.open(columns, groupRows), worker);
  const selects = job.columns.map(({ select }) => select);
  const range = { ...table.range(), sql: `${table.relation.sql} AS source` };
  await table
    .reading(() => engine.visitRows(selects, range, (...rows) => packer.add(...rows), job.onProgress))
    .finally(() => packer.settle());
}
