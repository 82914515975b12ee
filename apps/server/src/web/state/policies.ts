import type { Options } from './api';

export type Policy = Options & { version: string };

export interface Policies {
  items: Policy[];
  builtIn: Policy[];
}

/** The options of a split under this policy. */
export const policyOptions = ({ version, ...settings }: Policy): Options => ({
  ...settings,
  policyVersion: version,
});
