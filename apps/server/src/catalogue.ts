import { existsSync, linkSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import {
  DatabaseFile,
  InputError,
  sqlLiteral as literal,
  msg,
  option,
} from '@chronosplit/workflows/internal';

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
  private constructor(private readonly database: DatabaseFile) {}

  static async open<Collections extends Record<string, { id: string }>>(file: string) {
    if (!existsSync(file)) await Catalogue.create(file);
    const catalogue = new Catalogue<Collections>(await openDatabase(file));
    const [version] = await catalogue.database.queryJson<number>(
      'SELECT version::VARCHAR FROM schema_version',
    );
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
    await catalogue.database.queryJson(`${SCHEMA}; CHECKPOINT`).finally(() => catalogue.close());
    // Unlike a rename, this cannot replace a catalogue that another process has just made.
    linkSync(draft, file);
    rmSync(draft);
  }

  async get<Name extends keyof Collections & string>(collection: Name, id: string) {
    const sql = `SELECT entry FROM entries WHERE collection = ${literal(collection)} AND id = ${literal(id)}`;
    return (await this.database.queryJson<Collections[Name]>(sql)).at(0);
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
    const rows = await this.database.queryJson<[number, Collections[Name]]>(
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
    await this.database.queryJson(`BEGIN; ${statements.join('; ')}; COMMIT`);
  }

  async remove(id: string): Promise<void> {
    const from = (table: string) => `DELETE FROM ${table} WHERE id = ${literal(id)}`;
    await this.database.queryJson(`BEGIN; ${from('entries')}; ${from('needs')}; COMMIT`);
  }

  /** The ids of the entries that need `id`. */
  dependents(id: string): Promise<string[]> {
    return this.database.queryJson(
      `SELECT DISTINCT to_json(id)::VARCHAR FROM needs WHERE needed = ${literal(id)} ORDER BY 1`,
    );
  }

  policies<Definition>(): Promise<Definition[]> {
    return this.database.queryJson('SELECT definition FROM policies ORDER BY version');
  }

  close(): void {
    this.database.close();
  }
}

async function openDatabase(file: string): Promise<DatabaseFile> {
  const database = await DatabaseFile.open(file);
  if (database) return database;
  const fix = msg`Stop the other server, or give this one its own ${option('data')}.`;
  throw new InputError('data_folder_in_use', 'Another process has this catalogue open.', fix, { file });
}
