import { InputError, msg, option } from '@chronosplit/core/internal';
import type { Engine } from '../engine/engine';
import type { InputFile } from '../input-files';
import { ARFF_FIX } from './other-formats';
import type { InputFormat, OpenSources, ReadOptions, Source } from './source';

interface Format {
  extension: RegExp;
  /** A reader is loaded only when needed: Arrow's takes longer to load than a small split does to run. */
  load: () => Promise<{ openSources: OpenSources }>;
}

const FORMATS: Record<InputFormat, Format> = {
  parquet: { extension: /\.(parquet|parq|pq)$/i, load: () => import('./parquet') },
  csv: { extension: /\.(csv|tsv|tab|psv|txt)(\.gz)?$/i, load: () => import('./csv') },
  jsonl: { extension: /\.(jsonl|ndjson|json)(\.gz)?$/i, load: () => import('./json') },
  arrow: { extension: /\.(arrows?|arrow_file|feather|ipc)$/i, load: () => import('./arrow') },
  xlsx: { extension: /\.xls[xm]$/i, load: () => import('./xlsx') },
};

export async function openSources(
  engine: Engine,
  files: readonly InputFile[],
  options: ReadOptions,
): Promise<Source[]> {
  const byFormat = new Map<InputFormat, InputFile[]>();
  for (const file of files) {
    const format = options.inputFormat ?? formatOf(file.path);
    if (!byFormat.get(format)?.push(file)) byFormat.set(format, [file]);
  }
  const sources = new Map<InputFile, Source>();
  for (const [format, alike] of byFormat) {
    const reader = await FORMATS[format].load();
    for (const source of await reader.openSources(engine, alike, options)) sources.set(source.file, source);
  }
  return files.map((file) => sources.get(file) as Source);
}

export function formatOf(file: string): InputFormat {
  const format = (Object.keys(FORMATS) as InputFormat[]).find((name) => FORMATS[name].extension.test(file));
  if (format) return format;
  if (/\.arff$/i.test(file))
    throw new InputError('unknown_format', 'ARFF files are not read.', ARFF_FIX, { file });
  throw new InputError(
    'unknown_format',
    'Its extension is not one of .parquet, .csv, .tsv, .jsonl, .arrow, .feather or .xlsx.',
    msg`Name its format with ${option('inputFormat')} (${Object.keys(FORMATS).join(', ')}), or use a glob that leaves it out.`,
    { file },
  );
}
