import duckdb, { type Connection, type DataChunk } from '@duckdb/node-bindings';
import { ChunkColumn } from './vectors';

/** Takes some consecutive rows. `firstRow` is the `row_id` of the first. */
export type VisitRows = (columns: ChunkColumn[], firstRow: number) => void;

/**
 * A SQL function that passes its arguments, after the leading `row_id`, to `visit`. It is faster than a streamed
 * result, which buffers each chunk and wakes two threads to pass it on.
 */
export class Sink {
  /** The error of the earliest failing rows, so that it does not depend on thread timing. */
  failure?: { error: unknown; firstRow: number };
  /** The first row not yet visited. It reaches the end only if every chunk was a run of consecutive rows. */
  frontier: number;
  private readonly columnsOf = ChunkColumn.reader();
  private readonly runsAhead = new Map<number, number>();

  constructor(
    firstRow: number,
    private visit: VisitRows | undefined,
  ) {
    this.frontier = firstRow;
  }

  register(connection: Connection, name: string): void {
    const sink = duckdb.create_scalar_function();
    duckdb.scalar_function_set_name(sink, name);
    duckdb.scalar_function_set_varargs(sink, duckdb.create_logical_type(duckdb.Type.ANY));
    duckdb.scalar_function_set_return_type(sink, duckdb.create_logical_type(duckdb.Type.BOOLEAN));
    duckdb.scalar_function_set_volatile(sink);
    // Otherwise a null argument would skip the call.
    duckdb.scalar_function_set_special_handling(sink);
    duckdb.scalar_function_set_function(sink, (info, chunk) => {
      this.take(chunk);
      if (this.failure && this.frontier >= this.failure.firstRow)
        duckdb.scalar_function_set_error(info, 'stopped');
    });
    duckdb.register_scalar_function(connection, sink);
    duckdb.destroy_scalar_function_sync(sink);
  }

  /**
   * Drops the reference to `visit`. DuckDB keeps a function until it closes, which would keep all that `visit`
   * captures.
   */
  release(): void {
    this.visit = undefined;
  }

  private take(chunk: DataChunk): void {
    const length = duckdb.data_chunk_get_size(chunk);
    if (length === 0) return;
    const [ids, ...columns] = this.columnsOf(chunk, length);
    const firstRow = ids.firstWord();
    if (this.failure && firstRow > this.failure.firstRow) return;
    try {
      this.visit?.(columns, firstRow);
    } catch (error) {
      this.failure = { error, firstRow };
    }
    this.runsAhead.set(firstRow, length);
    for (let run = this.runsAhead.get(this.frontier); run; run = this.runsAhead.get(this.frontier)) {
      this.runsAhead.delete(this.frontier);
      this.frontier += run;
    }
  }
}
