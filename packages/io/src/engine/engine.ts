import { realpathSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, sep } from 'node:path';
import duckdb, { type Connection, type Database } from '@duckdb/node-bindings';
import { type InputFile, whileUnchanged } from '../input-files';
import { makeScratchFolder } from '../temporary';
import { confinement, confining } from './confinement';
import { type LookedUp, registerLookUp } from './look-up';
import { Sink, type VisitRows } from './sink';
import { Spilling } from './spilling';
import { ChunkColumn } from './vectors';

export interface Statement {
  sql: string;
  /** Called now and then with the fraction done. */
  onProgress?: (fraction: number) => void;
}

/** The rows from `from` up to `to`, as a relation that has a `row_id`. */
export interface RowRange {
  sql: string;
  from: number;
  to: number;
}

const PROGRESS_INTERVAL_MS = 100;

/** DuckDB's threads block while we process their chunks, so a few more threads than cores keep both sides busy. */
const usualThreads = () => availableParallelism() + 4;

/** One run's private DuckDB and scratch folder. */
export class Engine {
  readonly spilling = new Spilling((sql) => this.connected((connection) => execute(connection, sql)));
  private readonly inputs = new Set<InputFile>();
  private names = 0;
  private threads = usualThreads();
  private reproducibleWorks = 0;
  private threadsSet: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly database: Database,
    private readonly scratch: string,
    private readonly removeScratch: () => void,
  ) {}

  /** Opens an engine for `work`, and leaves nothing of it behind. */
  static async use<Result>(
    work: (engine: Engine) => Promise<Result>,
    scratchPrefix?: string,
  ): Promise<Result> {
    const { path: scratch, remove: removeScratch } = makeScratchFolder(scratchPrefix);
    const config = duckdb.create_config();
    const settings = {
      autoinstall_known_extensions: 'false',
      autoload_known_extensions: 'false',
      temp_directory: join(scratch, 'spill'),
      enable_external_file_cache: 'false',
      threads: String(usualThreads()),
    };
    for (const [name, value] of Object.entries(settings)) duckdb.set_config(config, name, value);
    const engine = new Engine(await duckdb.open(':memory:', config), scratch, removeScratch);
    try {
      await engine.run("SET GLOBAL TimeZone = 'UTC'; SET GLOBAL parquet_metadata_cache = true");
      const limits = confinement();
      if (limits) await engine.run(confining(limits));
      return await whileUnchanged(engine.inputs, () => work(engine));
    } finally {
      duckdb.close_sync(engine.database);
      engine.removeScratch();
    }
  }

  /**
   * Makes `use` fail with `input_changed` if one of these files changes. Scratch files are exempt: the run may delete
   * them.
   */
  watch(files: readonly InputFile[]): void {
    const scratch = realpathSync(this.scratch) + sep;
    for (const file of files) if (!file.realPath.startsWith(scratch)) this.inputs.add(file);
  }

  /** A name for a table or type that nothing else in this engine has. */
  newName(): string {
    return `item_${this.names++}`;
  }

  scratchFile(extension: string): string {
    return join(this.scratch, `${this.newName()}${extension}`);
  }

  /** Runs statements on one connection, and gives the number of rows that the last one changed. */
  run(statement: string | Statement): Promise<number> {
    return this.connectedWithRetry(async (connection) =>
      Number(duckdb.rows_changed(await execute(connection, statement))),
    );
  }

  /** A small result, as plain objects. `after` runs first on the same connection, for its temporary tables. */
  rows<Row>(sql: string, after?: Statement): Promise<Row[]> {
    return this.connectedWithRetry(async (connection) => {
      if (after) await execute(connection, after);
      const result = await duckdb.query(
        connection,
        `SELECT to_json(result_row)::VARCHAR FROM (${sql}) result_row`,
      );
      const rows: Row[] = [];
      await drain(result, ([column]) => {
        for (const json of column.texts()) rows.push(JSON.parse(json as string));
      });
      return rows;
    });
  }

  /** Streams a result in order, a few thousand rows at a time. */
  scan({ sql }: Statement, visit: (columns: ChunkColumn[], firstRow: number) => void): Promise<void> {
    return this.connected(async (connection) => {
      // The default buffer is so small that only one thread ever has room to work.
      await duckdb.query(connection, "SET streaming_buffer_size = '32MB'");
      await drain(await duckdb.execute_prepared_streaming(await duckdb.prepare(connection, sql)), visit);
    });
  }

  /** Visits the rows of a range a few thousand at a time, in any order. Throws the error of the earliest. */
  visitRows(
    select: readonly string[],
    { sql, from, to }: RowRange,
    visit: VisitRows,
    onProgress?: (fraction: number) => void,
  ): Promise<void> {
    return this.connected(async (connection) => {
      let rowsSeen = 0;
      const sink = new Sink(from, (columns, firstRow) => {
        rowsSeen += columns[0].length;
        visit(columns, firstRow);
        onProgress?.(rowsSeen / (to - from));
      });
      const name = this.newName();
      sink.register(connection, name);
      try {
        // These operators would merge the remainders of distant chunks, and a chunk must hold consecutive rows.
        await duckdb.query(
          connection,
          `SET enable_caching_operators = false; SELECT count(${name}(row_id, ${select})) FROM ${sql}`,
        );
      } catch (error) {
        if (!sink.failure) throw error;
      } finally {
        sink.release();
      }
      if (sink.failure) throw sink.failure.error;
      if (sink.frontier !== to)
        throw new Error(`only ${sink.frontier - from} of its ${to - from} rows could be decoded`);
    });
  }

  async limitThreads(count: number): Promise<void> {
    this.threads = Math.min(this.threads, count);
    await this.setThreads();
  }

  /** Names a SQL function from a row number to that row's entry in `values`. A join would run on one thread. */
  lookUp(values: LookedUp): Promise<string> {
    return this.connected(async (connection) => registerLookUp(connection, this.newName(), values));
  }

  /** Runs `work` on one DuckDB thread. A parallel COPY cuts row groups by timing, so its bytes vary between runs. */
  async onOneThread<Result>(work: () => Promise<Result>): Promise<Result> {
    this.reproducibleWorks++;
    try {
      await this.setThreads();
      return await work();
    } finally {
      this.reproducibleWorks--;
      await this.setThreads();
    }
  }

  private setThreads(): Promise<unknown> {
    this.threadsSet = this.threadsSet.then(() =>
      this.run(`SET threads = ${this.reproducibleWorks ? 1 : this.threads}`),
    );
    return this.threadsSet;
  }

  /** Retries `work` with more memory if it runs out. It must have no effect when it fails. */
  private connectedWithRetry<Result>(work: (connection: Connection) => Promise<Result>): Promise<Result> {
    return this.spilling.withMemoryRetry(() => this.connected(work));
  }

  private async connected<Result>(work: (connection: Connection) => Promise<Result>): Promise<Result> {
    const connection = await duckdb.connect(this.database);
    try {
      return await work(connection);
    } finally {
      duckdb.disconnect_sync(connection);
    }
  }
}

async function execute(connection: Connection, statement: string | Statement): Promise<duckdb.Result> {
  if (typeof statement === 'string') return duckdb.query(connection, statement);
  const { sql, onProgress } = statement;
  if (onProgress)
    await duckdb.query(connection, 'SET enable_progress_bar_print = false; SET enable_progress_bar = true');
  const report = () => onProgress?.(Math.max(0, duckdb.query_progress(connection).percentage / 100));
  const timer = onProgress && setInterval(report, PROGRESS_INTERVAL_MS);
  try {
    return await duckdb.execute_prepared(await duckdb.prepare(connection, sql));
  } finally {
    clearInterval(timer);
  }
}

async function drain(
  result: duckdb.Result,
  visit: (columns: ChunkColumn[], firstRow: number) => void,
): Promise<void> {
  const columnsOf = ChunkColumn.reader();
  let firstRow = 0;
  for (let chunk = await duckdb.fetch_chunk(result); chunk;) {
    const length = duckdb.data_chunk_get_size(chunk);
    if (length === 0) break;
    // Fetched while this one is decoded.
    const next = duckdb.fetch_chunk(result);
    const columns = columnsOf(chunk, length);
    try {
      visit(columns, firstRow);
    } finally {
      // A vector does not own its memory, so the chunk is kept alive until here.
      firstRow += duckdb.data_chunk_get_size(chunk);
      chunk = await next;
    }
  }
}
