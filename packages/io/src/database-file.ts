import duckdb, { type Database } from '@duckdb/node-bindings';
import { ChunkColumn } from './engine/vectors';

export { literal as sqlLiteral } from './engine/sql';

/** A DuckDB database on disk, for a few small tables. Its queries can reach no other file. */
export class DatabaseFile {
  private constructor(private readonly database: Database) {}

  /** Creates the file if need be. Undefined if another process has it open. */
  static async open(file: string): Promise<DatabaseFile | undefined> {
    const config = duckdb.create_config();
    const settings = { threads: '1', autoload_known_extensions: 'false', enable_external_access: 'false' };
    for (const [name, value] of Object.entries(settings)) duckdb.set_config(config, name, value);
    try {
      return new DatabaseFile(await duckdb.open(file, config));
    } catch (error) {
      if ((error as Error).message.includes('Could not set lock')) return undefined;
      throw error;
    }
  }

  /** Runs `sql`, and parses its first column as JSON. Each call has its own connection, whose end rolls back a failed change. */
  async queryJson<Value>(sql: string): Promise<Value[]> {
    const connection = await duckdb.connect(this.database);
    try {
      const result = await duckdb.query(connection, sql);
      const values: Value[] = [];
      for (let chunk = await duckdb.fetch_chunk(result); chunk; chunk = await duckdb.fetch_chunk(result)) {
        const length = duckdb.data_chunk_get_size(chunk);
        if (length === 0) break;
        for (const json of new ChunkColumn(duckdb.data_chunk_get_vector(chunk, 0), length).texts()) {
          values.push(JSON.parse(json as string));
        }
      }
      return values;
    } finally {
      duckdb.disconnect_sync(connection);
    }
  }

  close(): void {
    duckdb.close_sync(this.database);
  }
}
