// The kinds of run that are also commands, for the Python bridge. `compare` reads earlier runs, which only a server has.
import { KINDS as ALL_KINDS } from './kinds';

export type { Kind } from './kinds';

export const KINDS = Object.fromEntries(Object.entries(ALL_KINDS).filter(([name]) => name !== 'compare'));
