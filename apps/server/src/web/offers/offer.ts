import type { Options } from '../state/api';

/** A job that can be done next, with the options that are known already. */
export interface Offer {
  kind: string;
  options: Options;
  /** In place of the job's own. */
  title?: string;
  about?: string;
  /** It needs nothing more, so it starts without a form. */
  isReady?: boolean;
}
