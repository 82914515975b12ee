import { allFinished } from '../../all-finished';
import type { FileHash } from '../../file-hash';
import { FileWorker, hashFiles } from '../../thread/file-worker';
import type { CopyPlan } from '../copy-plan';
import { type ParquetColumn, ParquetFile } from '../parquet-file';
import { copyTarget, finishCopy } from '../sql-copy';
import {
  type EncodedColumn,
  GroupEncoder,
  type GroupOrder,
  MOST_GROUP_ROWS,
  type PackedGroup,
} from './group-encoder';
import type { PackedColumn } from './packed-columns';

export interface PackJob {
  plan: Pick<CopyPlan, 'format'> & { rowIdColumn?: string };
  columns: readonly PackedColumn[];
  paths: readonly string[];
  onProgress?: (fraction: number) => void;
}

/** Fewer are encoded in less time than a thread takes to start and warm up. */
const CELLS_WORTH_A_THREAD = 8_000_000;
/** One to work on and one to go on with. Any further order is encoded here, so neither thread waits. */
const MOST_LENT = 2;

/** Encodes row groups on this thread and another, and writes them in their turn. */
export class GroupWriter {
  /** Those that are encoded, and wait for an earlier turn. */
  private readonly waiting = new Map<number, PackedGroup[]>();
  private readonly lent = new Set<Promise<void>>();
  private turn = 0;
  private fault?: unknown;

  private constructor(
    private readonly files: readonly ParquetFile[],
    private readonly encoder: GroupEncoder,
    private readonly worker?: FileWorker,
  ) {}

  /** Makes the job's files from the groups that `work` adds. */
  static async use(
    { plan, columns, paths }: PackJob,
    rowCount: number,
    work: (writer: GroupWriter) => Promise<void>,
  ): Promise<FileHash[]> {
    const schema: ParquetColumn[] = [...columns];
    if (plan.rowIdColumn !== undefined) schema.push({ name: plan.rowIdColumn, type: 'BIGINT' });
    const encoded = columns.map(
      (column): EncodedColumn => ({ type: column.type, cells: 'cells' in column ? column.cells : undefined }),
    );
    const groupRows = Math.min(rowCount, MOST_GROUP_ROWS);
    const files: ParquetFile[] = [];
    const write = async (worker?: FileWorker) => {
      void worker?.run('prepareGroups', encoded, groupRows);
      const writer = new GroupWriter(files, await GroupEncoder.open(encoded, groupRows), worker);
      await work(writer).finally(() => writer.settle());
    };
    try {
      for (const path of paths) files.push(new ParquetFile(copyTarget(path, plan.format), schema));
      await (rowCount * columns.length < CELLS_WORTH_A_THREAD ? write() : FileWorker.use(true, write));
      const hashes = await allFinished(files.map((file) => file.finish()));
      if (plan.format === 'parquet') return hashes;
    } finally {
      for (const file of files) await file.close();
    }
    for (const path of paths) await finishCopy(path, plan.format);
    return hashFiles(paths);
  }

  /** Turns count from 0, and come in any order. `onEncoded` is called once the held rows may be overwritten. */
  add(turn: number, order: GroupOrder, onEncoded?: () => void): void {
    const write = (groups: PackedGroup[]) => {
      onEncoded?.();
      this.write(turn, groups);
    };
    const fail = (error: unknown) => {
      this.fault ??= error;
    };
    if (this.worker && this.lent.size < MOST_LENT) {
      const lent = this.worker
        .run('encodeGroups', order)
        .then(write)
        .catch(fail)
        .finally(() => this.lent.delete(lent));
      this.lent.add(lent);
    } else {
      try {
        write(this.encoder.encode(order));
      } catch (error) {
        fail(error);
      }
    }
    if (this.fault) throw this.fault;
  }

  private write(turn: number, groups: PackedGroup[]): void {
    this.waiting.set(turn, groups);
    for (let next = this.waiting.get(this.turn); next; next = this.waiting.get(this.turn)) {
      this.waiting.delete(this.turn++);
      for (const { file, rowCount, chunks } of next) this.files[file].addGroup(rowCount, chunks);
    }
  }

  /** A failure to write is thrown afresh, since the scan that it stopped would blame the input. */
  private async settle(): Promise<void> {
    await Promise.all(this.lent);
    if (this.fault) throw this.fault;
  }
}
