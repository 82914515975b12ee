import type { Engine } from '../engine/engine';
import { pathList } from '../engine/sql';
import type { InputFile } from '../input-files';
import { type OpenSources, positional, type Source, type SourceColumn, unreadableFile } from './source';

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

export const openSources: OpenSources = (engine, files) =>
  openParquet(
    engine,
    files.map((file) => ({ file, path: file.realPath })),
  );

/** Columns that the scan offers under these names, unless the file has its own. */
const SCAN_COLUMNS = /^(file_row_number|file_index)$/i;

interface Footer {
  path: string;
  nodes: SchemaNode[];
  rowCount: number;
  groupCount: number;
}

function readFooters(engine: Engine, paths: readonly string[]): Promise<Footer[]> {
  return engine.rows<Footer>(`
    SELECT file_name AS path, nodes, num_rows AS "rowCount", num_row_groups AS "groupCount"
    FROM (SELECT file_name, list({name: name, type: type, converted_type: converted_type, logical_type: logical_type,
            num_children: num_children, precision: precision, scale: scale} ORDER BY column_id) AS nodes
          FROM parquet_schema(${pathList(paths)}) GROUP BY file_name)
    JOIN parquet_file_metadata(${pathList(paths)}) USING (file_name)`);
}

export async function openParquet(engine: Engine, copies: readonly ParquetCopy[]): Promise<Source[]> {
  // If the query for all files fails, each is asked in turn, so that the error names the one at fault.
  const together =
    copies.length > 1
      ? await readFooters(
          engine,
          copies.map(({ path }) => path),
        ).catch(() => [])
      : [];
  const footers = new Map(together.map((footer) => [footer.path, footer]));
  const typesBySchema = new Map<string, string[]>();
  const sources: Source[] = [];
  for (const { file, path } of copies) {
    try {
      const { nodes, rowCount, groupCount } = footers.get(path) ?? (await readFooters(engine, [path]))[0];
      const schema = JSON.stringify(nodes);
      const types = typesBySchema.get(schema) ?? (await describeTypes(engine, path));
      typesBySchema.set(schema, types);

      const relation = positional(parquetScan([path]), types.length);
      // Names come from the schema: DuckDB would call the second of `A` and `a` `a_1`.
      const columns = topLevel(nodes).map((tree, index): SourceColumn => {
        const { name, logical_type } = tree[0];
        const type = logical_type === 'NullType()' ? 'NULL' : types[index];
        return {
          name,
          type,
          findLoss: () => findLoss(engine, path, tree, `(SELECT c${index} AS cell FROM ${relation})`),
        };
      });
      const isScannable = path === file.realPath && !columns.some(({ name }) => SCAN_COLUMNS.test(name));
      const parquetRows = isScannable ? rowCount : undefined;
      sources.push({
        file,
        columns,
        relation,
        parquetRows,
        groupBytes: file.bytes / Math.max(1, groupCount),
      });
    } catch (error) {
      throw unreadableFile(file.path, 'Parquet', error);
    }
  }
  return sources;
}

async function describeTypes(engine: Engine, path: string): Promise<string[]> {
  const columns = await engine.rows<{ column_type: string }>(`FROM (DESCRIBE FROM ${parquetScan([path])})`);
  return columns.map((column) => column.column_type);
}

/** The schema is a tree in depth-first order. This gives each column's node followed by those below it. */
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
