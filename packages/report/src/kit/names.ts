import { formatCount, hashJson } from '@chronosplit/core/internal';
import { shorten } from './format';

const MAX_NAME_LENGTH = 120;

/**
 * A user's name for a class, user, column, file or model. The page wraps it, so only a very long one is cut.
 * That one ends in a hash of the whole, since two may differ only in the part that was cut.
 */
export function displayName(name: string): string {
  const short = shorten(name, MAX_NAME_LENGTH);
  return short === name ? name : `${short} #${hashJson(name).slice(0, 8)}`;
}

export const quoteName = (name: string): string => JSON.stringify(displayName(name));

/** The first `limit` names, and a count of the rest. */
export function listNames(names: readonly string[], limit: number): string {
  const shown = names.slice(0, limit).map(quoteName).join(', ');
  return names.length > limit ? `${shown} and ${formatCount(names.length - limit)} more` : shown;
}
