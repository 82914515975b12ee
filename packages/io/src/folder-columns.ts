import { dirname, resolve, sep } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';

export type FolderColumns = Map<string, string | null>;

interface Partition {
  key: string;
  value: string | null;
  isBelowRoot: boolean;
}

/**
 * The columns that `key=value` folders give each file. Its `root` is the folder that was named, or that holds
 * the named file or starts the glob. Folders below it count, and others, such as `lr=0.1`, do not. But a shell
 * expands `user_id=*` to many roots, so the folders also count from the first key that differs between files.
 */
export function findFolderColumns(files: readonly { path: string; root: string }[]): FolderColumns[] {
  const partitions = files.map(({ path, root }) => partitionsOf(path, root));
  const firstValues: FolderColumns = new Map();
  const keys = new Set<string>();
  for (const ofFile of partitions) {
    for (const { key, value, isBelowRoot } of new Map(ofFile.map((each) => [each.key, each])).values()) {
      if (!firstValues.has(key)) firstValues.set(key, value);
      if (isBelowRoot || firstValues.get(key) !== value) keys.add(key);
    }
  }
  return partitions.map((ofFile) => {
    const first = ofFile.findIndex(({ key }) => keys.has(key));
    return new Map(first < 0 ? [] : ofFile.slice(first).map(({ key, value }) => [key, value]));
  });
}

function partitionsOf(path: string, root: string): Partition[] {
  const rootDepth = foldersOf(root).length;
  return foldersOf(dirname(path)).flatMap((folder, depth) => {
    const [, key, text] = /^([^=]+)=(.*)$/s.exec(folder) ?? [];
    if (!key) return [];
    // Hive, Spark and Arrow percent-encode these names, and have this word for null.
    const value = text === '__HIVE_DEFAULT_PARTITION__' ? null : percentDecode(text);
    return { key: percentDecode(key), value, isBelowRoot: depth >= rootDepth };
  });
}

const foldersOf = (path: string) => resolve(path).split(sep).filter(Boolean);
