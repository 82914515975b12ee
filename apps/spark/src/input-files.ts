import { InputError, quote } from '@chronosplit/core/internal';
import { findFolderColumns, refuseTableFormats } from '@chronosplit/workflows/internal';
import type { Cluster } from './cluster';

/** What the glue asks about an input's files. Paths are absolute, and have no scheme. */
export type FilesJob =
  | { command: 'read'; input: string; paths: string[] }
  | { command: 'check-types'; paths: string[]; typedColumns: string[] };

/** The columns that folders give the files, by the CLI's rules: for each, one cell for every path. */
export async function folderCells(
  cluster: Cluster,
  { input, paths }: Extract<FilesJob, { command: 'read' }>,
): Promise<[name: string, cells: (string | null)[]][]> {
  await refuseTableFormats(paths, (folder) => {
    cluster.tell({ do: 'list', folder });
    return cluster.next();
  });
  const root = input.replace(/[^/]*[*?[{].*/s, '');
  const columns = findFolderColumns(paths.map((path) => ({ path, root })));
  const names = new Set(columns.flatMap((ofFile) => [...ofFile.keys()]));
  return [...names].map((name) => [name, columns.map((ofFile) => ofFile.get(name) ?? null)]);
}

/** Plain whole numbers and dates are spelt the same after Spark has given them a type. */
const SURVIVES_TYPING = /^(0|-?[1-9]\d{0,17}|\d{4}-\d\d-\d\d)$/;

/** In a DataFrame that Spark's own reader made, the folder `user_id=004` has become the user 4. */
export function refuseRetyped({ paths, typedColumns }: Extract<FilesJob, { command: 'check-types' }>): void {
  for (const ofFile of findFolderColumns(paths.map((path) => ({ path, root: '/' })))) {
    for (const column of typedColumns) {
      const value = ofFile.get(column);
      if (!value || SURVIVES_TYPING.test(value)) continue;
      throw new InputError(
        'retyped_folder',
        `Spark has made a number or a time of the folder name ${quote(value)}, which the CLI keeps as text.`,
        'Read the files with chronosplit_spark.read, or with spark.sql.sources.partitionColumnTypeInference.enabled set to false.',
        { column },
      );
    }
  }
}
