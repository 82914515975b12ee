import { InputError, quote, quoteList } from './errors';
import { type Message, msg, option } from './message';
import { likeliestColumn } from './suggestions';

/** The form in which column names are compared. */
export const looseForm = (name: string) => name.normalize('NFC').toLowerCase().replace(/[\s_]/g, '');

/** The column called `name`; failing that, the only one that differs from it in case, spaces or `_`. */
export function findColumn(columns: readonly string[], name: string): string | undefined {
  if (columns.includes(name)) return name;
  const matches = columns.filter((column) => looseForm(column) === looseForm(name));
  if (matches.length > 1) {
    throw new InputError(
      'ambiguous_column',
      `${quote(name)} could be any of the columns ${quoteList(matches)}.`,
      'Name one of them exactly.',
    );
  }
  return matches[0];
}

/** Like `findColumn`, but its absence is an error that suggests a column to give to the option, if one fits. */
export function requireColumn(
  columns: readonly string[],
  name: string,
  optionName: string,
  otherwise: Message = '',
): string {
  const found = findColumn(columns, name);
  if (found !== undefined) return found;
  const guess = likeliestColumn(name, columns, optionName);
  const suggestion = guess === undefined ? '' : `; the likeliest is ${quote(guess)}`;
  throw new InputError(
    'missing_column',
    `There is no column ${quote(name)}. The columns are ${quoteList(columns, 40) || 'none'}.`,
    msg`Name the right one with ${option(optionName)}${suggestion}.${otherwise && msg` ${otherwise}`}`,
  );
}

/** The columns that names or globs (`*`, `?`) select, in column order. Each must select something. */
export function selectColumns(
  columns: readonly string[],
  patterns: readonly string[],
  optionName: string,
): string[] {
  const selected = new Set(
    patterns.flatMap((pattern) => {
      const isGlob = /[*?]/.test(pattern) && !columns.includes(pattern);
      const matches = isGlob ? columns.filter(globMatcher(pattern)) : [];
      return matches.length ? matches : [requireColumn(columns, pattern, optionName)];
    }),
  );
  return columns.filter((column) => selected.has(column));
}

function globMatcher(glob: string): (name: string) => boolean {
  const literal = glob.replace(/[.+^${}()|[\]\\]/g, '\\$&');
  const pattern = new RegExp(`^${literal.replace(/\*+/g, '.*').replaceAll('?', '.')}$`, 'is');
  return (name) => pattern.test(name);
}
