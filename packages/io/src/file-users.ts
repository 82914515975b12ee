import { basename } from 'node:path';
import {
  messageFields,
  msg,
  normalizeText,
  option,
  plural,
  quote,
  quoteList,
  type Warning,
} from '@chronosplit/core/internal';
import type { InputFile } from './input-files';

/** The user under `userFromFilename`. */
export const userOfFile = ({ path }: InputFile) => basename(path).split('.')[0];

/** Warns when several files give one user: they may be that user's days, or different people with the same file name. */
export function mergedUserWarnings(files: readonly InputFile[]): Warning[] {
  const namesOf = new Map<string, string[]>();
  for (const file of files) {
    const user = normalizeText(userOfFile(file));
    if (!namesOf.get(user)?.push(file.name)) namesOf.set(user, [file.name]);
  }
  const merged = [...namesOf].filter(([, names]) => names.length > 1);
  if (merged.length === 0) return [];
  const [[user, names]] = merged;
  const distinct = [...new Set(names)];
  const which = distinct.length > 1 ? quoteList(distinct) : `all named ${quote(names[0])}`;
  const others = merged.length > 1 ? `, and so it is for ${plural(merged.length - 1, 'more user')}` : '';
  const message = msg`${option('userFromFilename')} makes one user, ${quote(user)}, of ${plural(names.length, 'file')} (${which})${others}. If they are of different users, make their names differ before the first dot.`;
  return [
    {
      code: 'files_share_user',
      ...messageFields(message),
      details: { user, files: names.length, users: merged.length },
    },
  ];
}
