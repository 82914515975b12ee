import {
  canonicalJson,
  FIRST_READING_VERSION,
  normalizeText,
  type Warning,
} from '@chronosplit/core/internal';
import { mergedUserWarnings, userOfFile } from './file-users';
import { refuseCopies } from './input-copies';
import type { InputFile } from './input-files';

/** What is known of a table's files once they are open. The lists are parallel. */
interface OpenedFiles {
  files: readonly InputFile[];
  rowsPerFile: readonly number[];
  /** A folder gives no column that the file has itself. */
  addedColumns: readonly Iterable<readonly [string, string | null]>[];
}

/** Checks a table's files against each other. Those without rows repeat nothing and belong to no user. */
export async function reviewInputs(
  { files, rowsPerFile, addedColumns }: OpenedFiles,
  { userFromFilename, readingVersion }: { userFromFilename?: boolean; readingVersion?: number },
): Promise<Warning[]> {
  // Reading version 1 accepted copies, and `verify` must still reproduce its snapshots.
  if (readingVersion === FIRST_READING_VERSION) return [];
  const parts = files.flatMap((file, index) => {
    const user = userFromFilename ? normalizeText(userOfFile(file)) : null;
    const fromPath = canonicalJson([user, Object.fromEntries(addedColumns[index])]);
    return rowsPerFile[index] > 0 ? { file, fromPath } : [];
  });
  await refuseCopies(parts);
  return userFromFilename ? mergedUserWarnings(parts.map(({ file }) => file)) : [];
}
