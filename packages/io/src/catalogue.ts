import { existsSync, linkSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError, msg, option } from '@chronosplit/core/internal';
import duckdb, { type Connection, type Database } from '@duckdb/node-bindings';
import { literal } from './engine/sql';
import { ChunkColumn } from './engine/vectors';

const SCHEMA_VERSION = 1;
const SCHEMA = `
  CREATE TABLE schema_version AS SELECT ${SCHEMA_VERSION} AS version;
  CREATE TABLE entries (position BIGINT, collection VARCHAR, id VARCHAR, entry VARCHAR);
  CREATE TABLE needs (id VARCHAR, needed VARCHAR);
  CREATE TABLE policies (version VARCHAR, definition VARCHAR)`;

export interface PageRequest {
  limit?: number;
  /** The `next` of the page before. */
  cursor?: number;
  /** Only entries whose fields have these values. */
  where?: Record<string, string | undefined>;
}

export interface Page<Entry> {
  items: Entry[];
  next: number | null;
}

/** A durable record of JSON entries, what each needs, and policy versions. One process has it at a time. */
export class Catalogue<Collections extends Record<string, { id: string }>> {
  private constructor(private readonly database: Database) {}

  static async open<Collections extends Record<string, { id: string }>>(file: string) {
    if (!existsSync(file)) await Catalogue.create(file);
    const catalogue = new Catalogue<Collections>(await openDatabase(file));
    const [version] = await catalogue.values<number>('SELECT version::VARCHAR FROM schema_version');
    if (version === SCHEMA_VERSION) return catalogue;
    catalogue.close();
    const problem = `This catalogue has schema ${version}, and this chronosplit knows schema ${SCHEMA_VERSION}.`;
    throw new InputError('newer_format', problem, 'Upgrade chronosplit.', { file });
  }

  /** Under another name, so that a crash leaves a whole catalogue or none. */
  private static async create(file: string): Promise<void> {
    const draft = join(dirname(file), `.${basename(file)}.${process.pid}`);
    for (const stale of [draft, `${draft}.wal`]) rmSync(stale, { force: true });
    const catalogue = new Catalogue(await openDatabase(draft));
    await catalogue.values(`${SCHEMA}; CHECKPOINT`).finally(() => catalogue.close());
    // Unlike a rename, this cannot replace a catalogue that another process has just made.
    linkSync(draft, file);
    rmSync(draft);
  }

  async get<Name extends keyof Collections & string>(collection: Name, id: string) {
    const sql = `SELECT entry FROM entries WHERE collection = ${literal(collection)} AND id = ${literal(id)}`;
    return (await this.values<Collections[Name]>(sql)).at(0);
  }

  /** Newest first. Entries added or removed meanwhile do not shift later pages. */
  async page<Name extends keyof Collections & string>(
    collection: Name,
    { limit = 2 ** 31, cursor, where = {} }: PageRequest = {},
  ): Promise<Page<Collections[Name]>> {
    const conditions = [`collection = ${literal(collection)}`];
    if (cursor !== undefined) conditions.push(`position < ${cursor}`);
    for (const [field, value] of Object.entries(where)) {
      if (value !== undefined) conditions.push(`(entry ->> ${literal(field)}) = ${literal(value)}`);
    }
    const rows = await this.values<[number, Collections[Name]]>(
      `SELECT concat('[', position, ',', entry, ']') FROM entries WHERE ${conditions.join(' AND ')}
      ORDER BY position DESC LIMIT ${limit + 1}`,
    );
    return {
      items: rows.slice(0, limit).map(([, entry]) => entry),
      next: rows.length > limit ? rows[limit - 1][0] : null,
    };
  }

  /** Adds or replaces an entry, with what it needs and a policy version that it brings, all or nothing. */
  async put<Name extends keyof Collections & string>(
    collection: Name,
    entry: Collections[Name],
    needs: readonly string[],
    policy?: { version: string },
  ): Promise<void> {
    const [id, json] = [entry.id, JSON.stringify(entry)].map(literal);
    const statements = [
      `UPDATE entries SET entry = ${json} WHERE id = ${id}`,
      `INSERT INTO entries SELECT (SELECT coalesce(max(position), 0) + 1 FROM entries), ${literal(collection)}, ${id}, ${json}
        WHERE NOT EXISTS (FROM entries WHERE id = ${id})`,
      `DELETE FROM needs WHERE id = ${id}`,
    ];
    if (needs.length) statements.push(`INSERT INTO needs SELECT ${id}, unnest([${needs.map(literal)}])`);
    if (policy) {
      const version = literal(policy.version);
      statements.push(`INSERT INTO policies SELECT ${version}, ${literal(JSON.stringify(policy))}
        WHERE NOT EXISTS (FROM policies WHERE version = ${version})`);
    }
    await this.values(`BEGIN; ${statements.join('; ')}; COMMIT`);
  }

  async remove(id: string): Promise<void> {
    const from = (table: string) => `DELETE FROM ${table} WHERE id = ${literal(id)}`;
    await this.values(`BEGIN; ${from('entries')}; ${from('needs')}; COMMIT`);
  }

  /** The ids of the entries that need `id`. */
  dependents(id: string): Promise<string[]> {
    return this.values(
      `SELECT DISTINCT to_json(id)::VARCHAR FROM needs WHERE needed = ${literal(id)} ORDER BY 1`,
    );
  }

  policies<Definition>(): Promise<Definition[]> {
    return this.values('SELECT definition FROM policies ORDER BY version');
  }

  close(): void {
    duckdb.close_sync(this.database);
  }

  /** Parses a column of JSON texts. Each call has its own connection, whose end rolls back a failed change. */
  private async values<Value>(sql: string): Promise<Value[]> {
    const connection: Connection = await duckdb.connect(this.database);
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
}

async function openDatabase(file: string): Promise<Database> {
  const config = duckdb.create_config();
  const settings = { threads: '1', autoload_known_extensions: 'false', enable_external_access: 'false' };
  for (const [name, value] of Object.entries(settings)) duckdb.set_config(config, name, value);
  return duckdb.open(file, config).catch((error: Error) => {
    if (!error.message.includes('Could not set lock')) throw error;
    const fix = msg`Stop the other server, or give this one its own ${option('data')}.`;
    throw new InputError('data_folder_in_use', 'Another process has this catalogue open.', fix, { file });
  });
}
