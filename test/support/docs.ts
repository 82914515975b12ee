import { chmodSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { CLI } from './cli';

export const ROOT = join(import.meta.dirname, '../..');
export const read = (name) => readFileSync(join(ROOT, name), 'utf8');

export const blocks = (page, language) =>
  Array.from(read(page).matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs')), ([, code]) => code);

/** Gives a scratch folder `chronosplit` and the examples, as the pages assume. `folders` go on the PATH too. */
export function readersShell(path, ...folders) {
  mkdirSync(path('bin'));
  writeFileSync(path('bin/chronosplit'), `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`);
  chmodSync(path('bin/chronosplit'), 0o755);
  symlinkSync(join(ROOT, 'examples'), path('examples'));
  return { PATH: [path('bin'), ...folders, process.env.PATH].join(delimiter) };
}
