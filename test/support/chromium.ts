import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The browser on PATH, if there is one. CI insists on it, so that no browser test is skipped there. */
export function findChromium() {
  const found = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
    .find((path) => existsSync(path));
  if (!found && process.env.CHRONOSPLIT_REQUIRE_BROWSER) throw new Error('There is no chromium on PATH');
  return found;
}
