import { InputError, looseForm, quote, quoteList, type Warning } from '@chronosplit/core/internal';
import { isFloatType, isIntegerType } from '../engine/sql';
import { duplicateColumn, type Source, type SourceColumn } from '../formats/source';

/** Gives a column the spelling that an earlier file has for it, unless some file has both spellings. */
export function alignNames(sources: Source[]): Source[] {
  if (sources.length === 1) return sources;
  const spellings = new Map<string, string | null>();
  for (const { columns } of sources) {
    const own = new Set<string>();
    for (const { name } of columns) {
      const form = looseForm(name);
      if (own.has(form)) spellings.set(form, null);
      else if (!spellings.has(form)) spellings.set(form, name);
      own.add(form);
    }
  }
  const respell = (column: SourceColumn) => ({
    ...column,
    name: spellings.get(looseForm(column.name)) ?? column.name,
  });
  return sources.map((source) => ({ ...source, columns: source.columns.map(respell) }));
}

/** The columns of all files, matched by name, then those that only `key=value` folders give. */
export function mergeColumns(sources: readonly Source[]): { columns: SourceColumn[]; warnings: Warning[] } {
  const found = new Map<string, { type: string; file: string; parts: SourceColumn[] }>();
  for (const { file, columns } of sources) {
    const names = new Set<string>();
    for (const column of columns) {
      if (names.has(column.name)) throw duplicateColumn(column.name, file.path);
      names.add(column.name);
      const earlier = found.get(column.name) ?? { type: column.type, file: file.path, parts: [] };
      const type = commonType(earlier.type, column.type);
      if (!type) {
        throw new InputError(
          'conflicting_types',
          `It is ${column.type} here but ${earlier.type} in ${earlier.file}.`,
          'Save the files in one format, with one type for this column.',
          { file: file.path, column: column.name },
        );
      }
      earlier.parts.push(column);
      found.set(column.name, { ...earlier, type });
    }
  }
  for (const { file } of sources) {
    for (const name of file.folderColumns.keys()) {
      if (!found.has(name)) found.set(name, { type: 'VARCHAR', file: file.path, parts: [] });
    }
  }

  const columns = [...found].map(([name, { type, parts }]) => ({
    name,
    type: type === 'NULL' ? 'INTEGER' : type,
    parts,
    async findLoss() {
      for (const part of parts) {
        const loss = await part.findLoss?.();
        if (loss) return loss;
      }
      return undefined;
    },
  }));
  return { columns, warnings: [...absentColumns(sources, [...found.keys()]), ...titleLines(sources)] };
}

/** A type for both, if there is one. Whole numbers join floats, as when pandas saved a file that had gaps. */
function commonType(a: string, b: string): string | undefined {
  if (a === b || b === 'NULL') return a;
  if (a === 'NULL') return b;
  const both = (is: (type: string) => boolean) => is(a) && is(b);
  if (both(isIntegerType)) return 'BIGINT';
  if (both((type) => isIntegerType(type) || isFloatType(type))) return 'DOUBLE';
  return both((type) => type === 'TIMESTAMP' || type === 'TIMESTAMP_NS') ? 'TIMESTAMP_NS' : undefined;
}

function absentColumns(sources: readonly Source[], names: string[]): Warning[] {
  for (const { file, columns } of sources) {
    const present = new Set([...columns.map(({ name }) => name), ...file.folderColumns.keys()]);
    const absent = names.filter((name) => !present.has(name));
    if (absent.length === 0) continue;
    const message = `The files do not all have the same columns: ${quote(file.name)} lacks ${quoteList(absent)}, which are empty for its rows.`;
    return [{ code: 'columns_differ', message, details: { file: file.name, columns: absent } }];
  }
  return [];
}

function titleLines(sources: readonly Source[]): Warning[] {
  const titled = sources.filter((source) => source.titleLines?.length);
  if (titled.length === 0) return [];
  const [{ file, titleLines: lines = [] }] = titled;
  const others = titled.length > 1 ? ` and ${titled.length - 1} more files` : '';
  const message = `Passed over text above the header in ${quote(file.name)}${others}: ${quoteList(lines, 3)}.`;
  return [{ code: 'title_skipped', message, details: { files: titled.length } }];
}
