import { FIRST_READING_VERSION, InputError } from '@chronosplit/core/internal';
import type { Engine } from '../engine/engine';
import { identifier, literal, pathList } from '../engine/sql';
import { LONG_DECIMAL, quoteLongDecimals } from './json-numbers';
import { plainUtf8 } from './plain-text';
import { emptySource, type OpenSources, positional, type Source, unreadableFile } from './source';

/** The types of JSON values as `json_group_structure` gives them. `JSON` stands for a mix. */
type Structure = string | Structure[] | { [key: string]: Structure };

const SCAN_OPTIONS = "format = 'auto', hive_partitioning = false, compression = 'uncompressed'";

/** Types come from every row of every file, and text stays text: DuckDB's own sampling retypes it. */
export const openSources: OpenSources = async (engine, files, options) => {
  const isCurrent = options.readingVersion !== FIRST_READING_VERSION;
  const paths: string[] = [];
  // Always decoded, since DuckDB refuses a byte order mark.
  for (const file of files) paths.push(await plainUtf8(engine, file, options.encoding, true));
  const blame = (error: unknown) => {
    const index = Math.max(
      0,
      paths.findIndex((path) => String(error).includes(path)),
    );
    const message = (error as Error).message.replace(` in file "${paths[index]}"`, '');
    throw unreadableFile(files[index].path, 'JSON Lines', new Error(message));
  };
  let found = await survey(engine, paths).catch(blame);
  if (isCurrent && found.hasLongDecimals) {
    for (const [index, path] of paths.entries()) paths[index] = await quoteLongDecimals(engine, path);
    found = await survey(engine, paths).catch(blame);
  }
  const { structure, hasLongIntegers } = found;
  if (structure === null) return files.map(emptySource);
  if (typeof structure === 'string' || Array.isArray(structure)) {
    throw new InputError(
      'unreadable_file',
      'Its rows are not all JSON objects.',
      'Write one object per line.',
      {
        file: files[0].path,
      },
    );
  }

  const columns: Source['columns'] = [];
  for (const [name, value] of Object.entries(structure)) {
    const isChecked = hasLongIntegers && (isCurrent || typeof value === 'string');
    const values = isChecked ? member(objectsIn(paths), name) : undefined;
    columns.push({ name, type: value === 'JSON' ? 'VARCHAR' : await sqlType(engine, value, values) });
  }
  return files.map((file, index) => ({ file, columns, relation: scan(paths[index], columns) }));
};

function scan(path: string, columns: Source['columns']): string {
  if (canNameFields(columns.map(({ name }) => name))) {
    const declared = columns.map(({ name, type }) => `${identifier(name)}: ${literal(type)}`).join(', ');
    return positional(
      `read_json(${pathList([path])}, ${SCAN_OPTIONS}, records = true, columns = {${declared}})`,
      columns.length,
    );
  }
  const cells = columns.map(
    ({ name, type }) => `from_json_strict(${valueAt(name)}, ${literal(JSON.stringify(type))})`,
  );
  return positional(`(SELECT ${cells} FROM ${objectsIn([path])})`, columns.length);
}

/** DuckDB needs names that are not empty, and that differ in more than case. */
const canNameFields = (keys: readonly string[]) =>
  new Set(keys.filter(Boolean).map((key) => key.toLowerCase())).size === keys.length;

const objectsIn = (paths: readonly string[]) =>
  `(${paths.map((path) => `FROM read_json_objects(${pathList([path])}, ${SCAN_OPTIONS})`).join(' UNION ALL ')})`;

/** A float holds any whole number of 15 digits. */
const LONG_INTEGER = '-?\\d{16,}';

async function survey(engine: Engine, paths: readonly string[]) {
  const any = (pattern: string) => `bool_or(regexp_matches(json, ${literal(pattern)}))`;
  // On several threads, the order in which keys are met would vary.
  const [found] = await engine.onOneThread(() =>
    engine.rows<{ structure: Structure | null; hasLongIntegers: boolean; hasLongDecimals: boolean }>(
      `SELECT json_group_structure(json) AS structure, ${any(LONG_DECIMAL)} AS "hasLongDecimals",
         ${any(`[:,\\[]\\s*${LONG_INTEGER}\\s*[,}\\]]`)} AS "hasLongIntegers" FROM ${objectsIn(paths)}`,
    ),
  );
  return found;
}

const valueAt = (key: string) =>
  `json_extract(json, ${literal(`/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`)})`;

/** From a relation of JSON objects, one of their values under a key. */
const member = (objects: string, key: string) => `(SELECT ${valueAt(key)} AS json FROM ${objects})`;

/** Given the relation of the `values` themselves, numbers that the type would not hold are kept as text. */
async function sqlType(engine: Engine, structure: Structure, values?: string): Promise<string> {
  if (Array.isArray(structure)) {
    const items = values && `(SELECT unnest(json_extract(json, '$[*]')) AS json FROM ${values})`;
    return `${await sqlType(engine, structure[0], items)}[]`;
  }
  if (typeof structure === 'object') {
    const keys = Object.keys(structure);
    if (keys.length === 0 || !canNameFields(keys)) return 'JSON';
    const fields: string[] = [];
    for (const key of keys)
      fields.push(
        `${identifier(key)} ${await sqlType(engine, structure[key], values && member(values, key))}`,
      );
    return `STRUCT(${fields.join(', ')})`;
  }
  if (structure === 'NULL') return 'VARCHAR';
  const type = structure === 'UBIGINT' || structure === 'HUGEINT' ? 'BIGINT' : structure;
  const mayOverflow = values && (type === 'BIGINT' || type === 'DOUBLE');
  return mayOverflow && (await overflows(engine, values, type)) ? 'VARCHAR' : type;
}

async function overflows(engine: Engine, values: string, type: string): Promise<boolean> {
  const found = await engine.rows(`SELECT 1 FROM (SELECT json::VARCHAR AS cell FROM ${values})
    WHERE regexp_full_match(cell, '${LONG_INTEGER}')
      AND try_cast(try_cast(cell AS ${type}) AS HUGEINT)::VARCHAR IS DISTINCT FROM cell LIMIT 1`);
  return found.length > 0;
}
