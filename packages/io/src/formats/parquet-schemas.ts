import type { Schema } from 'apache-arrow';
import * as z from 'zod';
import type { Engine } from '../engine/engine';
import { literal, pathList } from '../engine/sql';
import type { ArrowColumn } from './arrow-columns';

const ARROW_KEY = 'ARROW:schema';
const SPARK_KEY = 'org.apache.spark.sql.parquet.row.metadata';

interface Entry {
  path: string;
  key: string;
  value: string | null;
}

interface StoredSchema {
  schema: Schema;
  columns: (ArrowColumn | undefined)[];
}

/** The schemas that pandas, Polars, pyarrow and Spark store in Parquet files. None is read until it is needed. */
export class StoredSchemas {
  private entries?: Promise<Map<string, Entry>>;
  /** By value, which most files of a table share. */
  private readonly decoded = new Map<string, Promise<StoredSchema | undefined>>();
  private readonly levels = new Map<string, Promise<string[][]>>();

  constructor(
    private readonly engine: Engine,
    private readonly paths: readonly string[],
  ) {}

  async column(path: string, index: number, name: string): Promise<ArrowColumn | undefined> {
    const found = (await this.of(path))?.columns[index];
    // A program that rewrites a file may leave the schema of the columns that it had before.
    if (found?.field.name !== name) return undefined;
    return found.signature === 'category' ? { ...found, readLevels: () => this.levelsOf(path, name) } : found;
  }

  async hasWallClockTimes(path: string, index: number): Promise<boolean> {
    const field = (await this.of(path))?.schema.fields[index];
    return field !== undefined && (await import('./arrow-columns')).hasWallClockTimes(field);
  }

  private levelsOf(path: string, name: string): Promise<string[][]> {
    const key = JSON.stringify([path, name]);
    const levels =
      this.levels.get(key) ?? import('./arrow-bridge').then(({ readLevels }) => readLevels(path, name));
    this.levels.set(key, levels);
    return levels;
  }

  private async of(path: string): Promise<StoredSchema | undefined> {
    this.entries ??= this.readEntries();
    const { key, value } = (await this.entries).get(path) ?? {};
    if (!value) return undefined;
    if (!this.decoded.has(value)) this.decoded.set(value, decode(key, value));
    return this.decoded.get(value);
  }

  /** If a file has both schemas, Arrow's comes last and wins. Spark's adds only interval types. */
  private async readEntries(): Promise<Map<string, Entry>> {
    const found = await this.engine.rows<Entry>(
      `FROM (SELECT file_name AS path, key::VARCHAR AS key, try(decode(value)) AS value FROM parquet_kv_metadata(${pathList(this.paths)}))
       WHERE key = ${literal(ARROW_KEY)} OR (key = ${literal(SPARK_KEY)} AND contains(value, '"interval '))
       ORDER BY key = ${literal(ARROW_KEY)}`,
    );
    return new Map(found.map((entry) => [entry.path, entry]));
  }
}

const sparkSchema = z.object({ fields: z.array(z.object({ name: z.string(), type: z.unknown() })) });

/** The rows can be read without a schema that cannot be decoded. */
async function decode(key: string | undefined, value: string): Promise<StoredSchema | undefined> {
  const { arrowColumns, decodeSchema, schemaOfDurations } = await import('./arrow-columns');
  try {
    const schema =
      key === ARROW_KEY
        ? decodeSchema(value)
        : schemaOfDurations(
            sparkSchema.parse(JSON.parse(value)).fields.map(({ name, type }) => ({
              name,
              isDuration: /^interval (day|hour|minute|second)/.test(String(type)),
            })),
          );
    return schema ? { schema, columns: arrowColumns(schema) } : undefined;
  } catch {
    return undefined;
  }
}
