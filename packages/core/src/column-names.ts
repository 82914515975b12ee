import { closest } from 'fastest-levenshtein';
import { InputError, quote, quoteList } from './errors';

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

/** Like `findColumn`, but its absence is an error that suggests a column to give to `flag`. */
export function requireColumn(
  columns: readonly string[],
  name: string,
  flag: string,
  otherwise = '',
): string {
  const found = findColumn(columns, name);
  if (found !== undefined) return found;
  const suggestion = columns.length ? `; the likeliest is ${quote(likeliest(name, columns))}` : '';
  throw new InputError(
    'missing_column',
    `There is no column ${quote(name)}. The columns are ${quoteList(columns, 40) || 'none'}.`,
    `Name the right one with ${flag}${suggestion}.${otherwise && ` ${otherwise}`}`,
  );
}

/** What people call the columns that we look for. */
const SYNONYMS: [wanted: RegExp, found: RegExp][] = [
  [/^userid$/, /user|subject|participant|customer|patient|person|device|case|^u?id$/],
  [/^(bucket)?startts$/, /start|begin|from|time|date|hour|^ts$/],
  [/^(bucket)?endts$/, /end|stop|finish|until/],
  [/^label$/, /label|class|target|activity|category|^y$/],
];

export function likeliest(name: string, candidates: readonly string[]): string {
  const wanted = looseForm(name);
  const loose = candidates.map(looseForm);
  const synonyms = SYNONYMS.find(([pattern]) => pattern.test(wanted))?.[1];
  const related = loose.filter((candidate) => candidate.includes(wanted) || synonyms?.test(candidate));
  return candidates[loose.indexOf(closest(wanted, related.length ? related : loose))];
}

/** The columns that names or globs (`*`, `?`) select, in column order. Each must select something. */
export function selectColumns(
  columns: readonly string[],
  patterns: readonly string[],
  flag: string,
): string[] {
  const selected = new Set(
    patterns.flatMap((pattern) => {
      const isGlob = /[*?]/.test(pattern) && !columns.includes(pattern);
      const matches = isGlob ? columns.filter(globMatcher(pattern)) : [];
      return matches.length ? matches : [requireColumn(columns, pattern, flag)];
    }),
  );
  return columns.filter((column) => selected.has(column));
}

function globMatcher(glob: string): (name: string) => boolean {
  const literal = glob.replace(/[.+^${}()|[\]\\]/g, '\\$&');
  const pattern = new RegExp(`^${literal.replace(/\*+/g, '.*').replaceAll('?', '.')}$`, 'is');
  return (name) => pattern.test(name);
}
