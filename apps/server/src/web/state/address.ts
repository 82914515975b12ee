import { useLayoutEffect, useState } from 'preact/hooks';
import type { Options } from './api';
import { type Entry, isRun } from './library';

export const addressOf = (entry: Entry) => `#/${pathOf(entry)}`;
export const pathOf = (entry: Entry) => `${isRun(entry) ? 'runs' : 'datasets'}/${entry.id}`;

/** A form, filled in with these options. */
export const formAddress = (kind: string, options: Options = {}) =>
  `#/new/${kind}/${encodeURIComponent(JSON.stringify(options))}`;

export function optionsIn(encoded = ''): Options {
  try {
    return { ...JSON.parse(decodeURIComponent(encoded)) };
  } catch {
    return {};
  }
}

export function useAddress(): string {
  const [address, setAddress] = useState(location.hash);
  useLayoutEffect(() => addEventListener('hashchange', () => setAddress(location.hash)), []);
  return address;
}
