// What a report says about the folder that it is in, for when the result's JSON file has been deleted.
import type { FileRecord } from '@chronosplit/snapshot/internal';

const OURS = /^<!doctype html>\n<html lang="en">\n<head>\n(<meta .*\n)*<title>.* · chronosplit<\/title>\n/;
const OUTPUT = /^<!-- output ([0-9a-f]{64}) (\w[\w.-]*) -->$/gm;

/** The page, followed by a comment with the hash of each file that was written beside it. */
export function withOutputs(page: string, outputs: readonly FileRecord[]): string {
  return page + outputs.map(({ name, sha256 }) => `<!-- output ${sha256} ${name} -->\n`).join('');
}

/** The files that a report lists. Undefined if the page is not one of ours. */
export function outputsOfReport(page: string): Pick<FileRecord, 'name' | 'sha256'>[] | undefined {
  if (!OURS.test(page)) return undefined;
  return [...page.matchAll(OUTPUT)].map(([, sha256, name]) => ({ name, sha256 }));
}
