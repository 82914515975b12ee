// What a long-running host of the workflows needs besides them.
import { join } from 'node:path';
import { findColumn, parseOptions } from '@chronosplit/core/internal';
import {
  Engine,
  FileTable,
  findInputFiles,
  parquetToArrowStream,
  readOptions,
} from '@chronosplit/io/internal';
import * as z from 'zod';
import { ASSIGNMENTS_FILE } from './snapshot-folder';

export { durationOption, hashJson, parseDuration, parseOptions } from '@chronosplit/core/internal';
export {
  Catalogue,
  confineEngines,
  flush,
  flushTree,
  type Page,
  readOptions,
} from '@chronosplit/io/internal';
export { BUILT_IN_POLICIES, checkVersion } from '@chronosplit/snapshot/internal';
export { checkBenchmarkOptions } from './benchmark/options';
export { checkSplitOptions } from './split/options';

const previewOptions = readOptions.extend({ input: z.string().min(1) });
const PREVIEW_ROWS = 5;
const PREVIEW_CHARACTERS = 200;

export interface Preview {
  rowCount: number;
  columns: { name: string; type: string; examples: (string | null)[] }[];
  /** The columns that `split` takes unless told otherwise. */
  defaults: Partial<Record<'user' | 'time' | 'end' | 'label' | 'session', string>>;
}

/** A table's columns and first cells, for someone who is about to map them. */
export async function previewFile(given: z.input<typeof previewOptions>): Promise<Preview> {
  const options = parseOptions(previewOptions, given);
  const files = await findInputFiles([options.input]);
  return Engine.use(async (engine) => {
    // Cells are shown as they are, and a ragged row is for the split to refuse or set aside.
    const table = await FileTable.open(engine, files, { ...options, naValues: [], dropInvalid: true });
    const { rowCount, columnNames } = table;
    const cells = await table.readRows(columnNames, [...Array(Math.min(rowCount, PREVIEW_ROWS)).keys()]);
    const find = (name: string) => findColumn(columnNames, name);
    return {
      rowCount,
      columns: table.columns.map(({ name, type }, index) => ({
        name,
        type,
        examples: cells[index].map((cell) => cell?.slice(0, PREVIEW_CHARACTERS) ?? null),
      })),
      defaults: {
        user: find('user_id'),
        time: find('bucket_start_ts') ?? find('timestamp'),
        end: find('bucket_end_ts'),
        label: find('label'),
        session: find('session_id'),
      },
    };
  });
}

/** Writes a snapshot's assignments as an Arrow stream. */
export function exportAssignments({ snapshot, out }: { snapshot: string; out: string }): Promise<void> {
  return parquetToArrowStream(join(snapshot, ASSIGNMENTS_FILE), out);
}
export { machineMemory, parseSize, sizeOption } from '@chronosplit/io/internal';
