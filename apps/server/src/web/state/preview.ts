import type { Preview } from '@chronosplit/workflows/internal';
import { pathOf } from './address';
import type { Options } from './api';
import { type Fetched, useFetch } from './hooks';
import { idsIn, library } from './library';

/** The options that change which columns a file has. */
export const LAYOUT_OPTIONS = ['inputFormat', 'encoding', 'header', 'sheet', 'separator', 'escape'];
const TYPING_MS = 400;
const cache = new Map<string, Preview>();

/** The columns of the first of these data sets or runs, read as `options` say. */
export function usePreview(ids: unknown, options: Options, layout = LAYOUT_OPTIONS): Fetched<Preview> {
  const entry = library.byId.get(idsIn(ids)[0]);
  const given = layout.filter((name) => options[name] !== undefined && options[name] !== '');
  const query = new URLSearchParams(given.map((name) => [name, String(options[name])]));
  return useFetch(entry && `${pathOf(entry)}/columns?${query}`, {
    delayMs: given.length ? TYPING_MS : 0,
    cache,
  });
}
