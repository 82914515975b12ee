import { FIRST_READING_VERSION, quote } from '@chronosplit/core/internal';
import type { Engine } from '../engine/engine';
import { cutToMicros, pathList, TIMESTAMPTZ } from '../engine/sql';
import type { InputFile } from '../input-files';
import { findHadoopLz4, recompress, WRITES_HADOOP_LZ4 } from './parquet-lz4';
import { StoredSchemas } from './parquet-schemas';
import {
  emptySource,
  type OpenSources,
  positional,
  type ReadOptions,
  type Source,
  type SourceColumn,
  unreadableFile,
} from './source';

/** Without the option, a folder called `label=x` would overwrite the column `label`. */
export const parquetScan = (paths: readonly string[]) =>
  `read_parquet(${pathList(paths)}, hive_partitioning = false)`;

interface SchemaNode {
  name: string;
  type: string | null;
  converted_type: string | null;
  logical_type: string | null;
  num_children: number | null;
  precision: number | null;
  scale: number | null;
}

export interface ParquetCopy {
  file: InputFile;
  path: string;
}

export const openSources: OpenSources = (engine, files, options) =>
  openParquet(
    engine,
    files.map((file) => ({ file, path: file.realPath })),
    options,
  );

/** Columns that the scan offers under these names, unless the file has its own. */
const SCAN_COLUMNS = /^(file_row_number|file_index)$/i;

/** What DuckDB says of the file that pandas or Polars writes for an empty frame. */
const NO_COLUMNS = /Need at least one non-root column/;

interface Footer {
  path: string;
  nodes: SchemaNode[];
  rowCount: number;
  writer: string | null;
}

function readFooters(engine: Engine, paths: readonly string[]): Promise<Footer[]> {
  return engine.rows<Footer>(`
    SELECT file_name AS path, nodes, num_rows AS "rowCount", created_by AS writer
    FROM (SELECT file_name, list({name: name, type: type, converted_type: converted_type, logical_type: logical_type,
            num_children: num_children, precision: precision, scale: scale} ORDER BY column_id) AS nodes
          FROM parquet_schema(${pathList(paths)}) GROUP BY file_name)
    JOIN parquet_file_metadata(${pathList(paths)}) USING (file_name)`);
}

/** The footer of each file that has columns. */
async function readAllFooters(engine: Engine, copies: readonly ParquetCopy[]): Promise<Map<string, Footer>> {
  const paths = copies.map(({ path }) => path);
  // If the query for all files fails, each is asked in turn, so that the error names the one at fault.
  const together = paths.length > 1 ? await readFooters(engine, paths).catch(() => []) : [];
  const footers = new Map(together.map((footer) => [footer.path, footer]));
  for (const { file, path } of copies) {
    try {
      if (!footers.has(path)) footers.set(path, (await readFooters(engine, [path]))[0]);
    } catch (error) {
      if (!NO_COLUMNS.test(String(error))) throw unreadableFile(file.path, 'Parquet', error);
    }
  }
  return footers;
}

export async function openParquet(
  engine: Engine,
  copies: readonly ParquetCopy[],
  options: ReadOptions = {},
): Promise<Source[]> {
  const isCurrent = options.readingVersion !== FIRST_READING_VERSION;
  const footers = await readAllFooters(engine, copies);
  const stored = new StoredSchemas(engine, [...footers.keys()]);
  const suspects = [...footers.values()].filter(({ writer }) => WRITES_HADOOP_LZ4.test(writer ?? ''));
  const inLz4 = await findHadoopLz4(
    engine,
    suspects.map(({ path }) => path),
  );
  const typesBySchema = new Map<string, string[]>();

  const open = async (file: InputFile, { path, nodes, rowCount }: Footer): Promise<Source> => {
    const schema = JSON.stringify(nodes);
    const types = typesBySchema.get(schema) ?? (await describeTypes(engine, path));
    typesBySchema.set(schema, types);
    const trees = topLevel(nodes);
    const scan = inLz4.has(path)
      ? await scanOfLz4(engine, path, trees, types)
      : positional(parquetScan([path]), types.length);
    const columns: SourceColumn[] = [];
    for (const [index, tree] of trees.entries()) {
      // Names come from the schema: DuckDB would call the second of `A` and `a` `a_1`.
      const { name, logical_type } = tree[0];
      const holdsInstants =
        isCurrent && hasOnlyInt96Times(tree) && !(await stored.hasWallClockTimes(path, index));
      const cells = `(SELECT c${index} AS cell FROM ${scan})`;
      columns.push({
        name,
        ...asRead(types[index], holdsInstants),
        ...(logical_type === 'NullType()' && { type: 'NULL' }),
        findLoss: async () => (isCurrent && findTwinFields(tree)) || findLoss(engine, path, tree, cells),
        findArrowColumn: () => stored.column(path, index, name),
      });
    }
    const cast = columns.map(({ cast }, index) => `${cast?.(`c${index}`) ?? `c${index}`} AS c${index}`);
    const isScannable =
      path === file.realPath && !inLz4.has(path) && !columns.some(({ name }) => SCAN_COLUMNS.test(name));
    return {
      file,
      columns,
      relation: columns.some((column) => column.cast) ? `(SELECT ${cast} FROM ${scan})` : scan,
      parquetRows: isScannable ? rowCount : undefined,
    };
  };

  const sources: Source[] = [];
  for (const { file, path } of copies) {
    const footer = footers.get(path);
    // An empty column's type is arbitrary, so it must not decide the table's.
    const isEmpty = !footer || (isCurrent && footer.rowCount === 0);
    try {
      sources.push(isEmpty ? emptySource(file) : await open(file, footer));
    } catch (error) {
      throw unreadableFile(file.path, 'Parquet', error);
    }
  }
  return sources;
}

async function scanOfLz4(
  engine: Engine,
  path: string,
  trees: SchemaNode[][],
  types: string[],
): Promise<string> {
  const paths = await recompress(
    engine,
    path,
    trees.filter(hasInt96).map(([{ name }]) => name),
  );
  const cells = types.map((type, index) => `c${index}::${type} AS c${index}`);
  return `(SELECT ${cells} FROM ${positional(parquetScan(paths), types.length)})`;
}

async function describeTypes(engine: Engine, path: string): Promise<string[]> {
  const columns = await engine.rows<{ column_type: string }>(`FROM (DESCRIBE FROM ${parquetScan([path])})`);
  return columns.map((column) => column.column_type);
}

/** The schema is a tree in depth-first order. This gives each child of its root, followed by the nodes below it. */
function topLevel([, ...nodes]: SchemaNode[]): SchemaNode[][] {
  const trees: SchemaNode[][] = [];
  let pending = 0;
  for (const node of nodes) {
    if (pending === 0) trees.push([]);
    else pending--;
    pending += node.num_children ?? 0;
    trees.at(-1)?.push(node);
  }
  return trees;
}

const hasInt96 = (tree: SchemaNode[]) => tree.some(({ type }) => type === 'INT96');
const hasOnlyInt96Times = (tree: SchemaNode[]) =>
  hasInt96(tree) && !tree.some(({ logical_type }) => logical_type?.startsWith('Timestamp'));

const replaceType = (within: string, type: string, by: string) =>
  within.replace(new RegExp(`(?<=^|[ (])${type}(?=[,)[]|$)`, 'g'), by);

/**
 * Instants are microseconds whatever unit a file has, so that files agree, and a column of nulls gets a type that
 * a table can hold. Spark and Hive store UTC instants as INT96, which DuckDB takes for times with no zone.
 */
function asRead(scanned: string, holdsInt96Instants: boolean): Pick<SourceColumn, 'type' | 'cast'> {
  let type = replaceType(replaceType(scanned, 'TIMESTAMPTZ_NS', TIMESTAMPTZ), '"NULL"', 'INTEGER');
  if (holdsInt96Instants) type = replaceType(type, 'TIMESTAMP', TIMESTAMPTZ);
  if (type === scanned) return { type };
  if (scanned === 'TIMESTAMPTZ_NS') return { type, cast: cutToMicros };
  // The engine's zone is UTC, so both keep the instant. The first needs no calendar.
  return {
    type,
    cast: (sql) => (type === TIMESTAMPTZ ? `make_timestamptz(epoch_us(${sql}))` : `${sql}::${type}`),
  };
}

/** DuckDB renames the second of two fields whose names differ only in case. */
function findTwinFields(tree: SchemaNode[]): string | undefined {
  const fields = topLevel(tree);
  const names = new Map<string, string>();
  for (const [{ name }] of fields) {
    const twin = names.get(name.toLowerCase());
    if (twin !== undefined)
      return `it has the fields ${quote(twin)} and ${quote(name)}, and one would be renamed`;
    names.set(name.toLowerCase(), name);
  }
  return fields.map(findTwinFields).find(Boolean);
}

const WIDEST_DECIMAL = 38;

async function findLoss(
  engine: Engine,
  path: string,
  tree: SchemaNode[],
  cells: string,
): Promise<string | undefined> {
  if (tree.some(({ precision }) => (precision ?? 0) > WIDEST_DECIMAL)) {
    return `decimals of more than ${WIDEST_DECIMAL} digits would be rounded`;
  }
  const isCutToMicros = ({ type, logical_type }: SchemaNode) =>
    type === 'INT96' || /isAdjustedToUTC=1.*NANOS=Nano/.test(logical_type ?? '');
  if (!tree.some(isCutToMicros)) return undefined;
  // pandas and Spark store nanoseconds by default, but seldom use them.
  const { usesNanoseconds } = await import('./arrow-bridge');
  const overflowing = tree[0].type === 'INT96' ? await overflowingNanoseconds(engine, cells) : undefined;
  return (await usesNanoseconds(path, tree[0].name, overflowing))
    ? 'its nanoseconds would be cut to microseconds'
    : undefined;
}

/** Times such as 9999-12-31 do not fit 64 bits of nanoseconds. This gives what they wrap around to. */
async function overflowingNanoseconds(engine: Engine, cells: string): Promise<Set<bigint>> {
  const found = await engine.rows<{ micros: string }>(
    `SELECT DISTINCT epoch_us(cell)::VARCHAR AS micros FROM ${cells} WHERE abs(epoch_us(cell)) > ${2n ** 63n / 1000n}`,
  );
  return new Set(found.map(({ micros }) => BigInt.asIntN(64, BigInt(micros) * 1000n)));
}
