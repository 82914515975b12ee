import { dirname, join } from 'node:path';
import { InputError } from '@chronosplit/core/internal';

/** Each keeps a log, in a folder at the table's root, that says which of its files and rows still count. */
const TABLE_FORMATS = [
  { name: 'a Delta Lake', logFolder: '_delta_log' },
  { name: 'an Apache Hudi', logFolder: '.hoodie' },
  { name: 'an Apache Iceberg', logFolder: 'metadata', logFile: /^v?\d.*\.metadata\.json(\.gz)?$/ },
];

/** The names in a folder, or null if there is no such folder that can be read. */
export type ListFolder = (folder: string) => Promise<string[] | null>;

/** Refuses Parquet files, given by absolute path, that lie anywhere below the root of such a table. */
export async function refuseTableFormats(paths: readonly string[], list: ListFolder): Promise<void> {
  const folders = new Set<string>();
  for (const path of paths.filter((path) => path.endsWith('.parquet')))
    for (let folder = dirname(path); !folders.has(folder); folder = dirname(folder)) folders.add(folder);
  for (const folder of folders) {
    for (const { name, logFolder, logFile } of TABLE_FORMATS) {
      const names = await list(join(folder, logFolder));
      if (!names || (logFile && !names.some((each) => logFile.test(each)))) continue;
      throw new InputError(
        'table_format',
        `This is ${name} table (it has ${logFolder}). Its Parquet files also hold rows that were deleted or replaced.`,
        'Read it with a tool that knows the format, save it as plain Parquet outside this folder, and name that.',
        { file: folder },
      );
    }
  }
}
