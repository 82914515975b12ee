import { InputError } from '@chronosplit/core';
import type { Engine } from '../engine/engine';
import { identifier, literal, pathList } from '../engine/sql';
import { emptyFile } from '../input-files';
import { plainUtf8 } from './plain-text';
import { type OpenSources, positional, type Source, unreadableFile } from './source';

/** The types of JSON values as `json_group_structure` gives them. `JSON` stands for a mix. */
type Structure = string | Structure[] | { [key: string]: Structure };

const SCAN_OPTIONS = "format = 'auto', hive_partitioning = false, compression = 'uncompressed'";

/** Types come from every row of every file, and text stays text: DuckDB's own sampling retypes it. */
export const openSources: OpenSources = async (engine, files, options) => {
  const paths: string[] = [];
  // Always decoded, since DuckDB refuses a byte order mark.
  for (const file of files) paths.push(await plainUtf8(engine, file, options.encoding, true));
  const blame = (error: unknown) => {
    const index = Math.max(
      0,
      paths.findIndex((path) => String(error).includes(path)),
    );
    const message = (error as Error).message.replace(` in file "${paths[index]}"`, '');
    return unreadableFile(files[index].path, 'JSON Lines', new Error(message));
  };
  const objects = paths.map((path) => `FROM read_json_objects(${pathList([path])}, ${SCAN_OPTIONS})`);
  // On several threads, the order in which keys are met would vary.
  const types = await engine
    .reproducibly(() => findTypes(engine, `(${objects.join(' UNION ALL ')})`, files[0].path))
    .catch((error) => {
      throw error instanceof InputError ? error : blame(error);
    });

  const columns = [...types].map(([name, type]) => ({ name, type }));
  const declared = columns.map(({ name, type }) => `${identifier(name)}: ${literal(type)}`).join(', ');
  return files.map((file, index): Source => {
    const scan = `read_json(${pathList([paths[index]])}, ${SCAN_OPTIONS}, records = true, columns = {${declared}})`;
    return { file, columns, relation: positional(scan, columns.length) };
  });
};

/** A float holds any whole number of 15 digits. */
const LONG_INTEGER = '-?\\d{16,}';

async function findTypes(engine: Engine, objects: string, file: string): Promise<Map<string, string>> {
  const [{ structure, hasLongIntegers }] = await engine.rows<{
    structure: Structure | null;
    hasLongIntegers: boolean;
  }>(
    `SELECT json_group_structure(json) AS structure,
       bool_or(regexp_matches(json, ${literal(`[:,\\[]\\s*${LONG_INTEGER}\\s*[,}\\]]`)})) AS "hasLongIntegers" FROM ${objects}`,
  );
  if (structure === null) throw emptyFile(file);
  if (typeof structure === 'string' || Array.isArray(structure)) {
    throw new InputError(
      'unreadable_file',
      'Its rows are not all JSON objects.',
      'Write one object per line.',
      { file },
    );
  }
  const types = new Map<string, string>();
  for (const [name, value] of Object.entries(structure)) {
    const type = value === 'JSON' ? 'VARCHAR' : sqlType(value);
    const mayOverflow = hasLongIntegers && (type === 'BIGINT' || type === 'DOUBLE');
    types.set(name, mayOverflow && (await overflows(engine, objects, name, type)) ? 'VARCHAR' : type);
  }
  return types;
}

/** Whether a column has a whole number that `type` cannot hold. Such a column is kept as text. */
async function overflows(engine: Engine, objects: string, name: string, type: string): Promise<boolean> {
  const pointer = literal(`/${name.replaceAll('~', '~0').replaceAll('/', '~1')}`);
  const found =
    await engine.rows(`SELECT 1 FROM (SELECT json_extract_string(json, ${pointer}) AS cell FROM ${objects})
    WHERE regexp_full_match(cell, '${LONG_INTEGER}')
      AND try_cast(try_cast(cell AS ${type}) AS HUGEINT)::VARCHAR IS DISTINCT FROM cell LIMIT 1`);
  return found.length > 0;
}

function sqlType(structure: Structure): string {
  if (Array.isArray(structure)) return `${sqlType(structure[0])}[]`;
  if (typeof structure === 'object') {
    const fields = Object.entries(structure).map(([key, value]) => `${identifier(key)} ${sqlType(value)}`);
    return fields.length ? `STRUCT(${fields.join(', ')})` : 'JSON';
  }
  if (structure === 'UBIGINT' || structure === 'HUGEINT') return 'BIGINT';
  return structure === 'NULL' ? 'VARCHAR' : structure;
}
