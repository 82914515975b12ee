import { formatTime, plural, quoteList } from '@chronosplit/core/internal';
import type { Interval } from '@chronosplit/metrics/internal';
import { CHECKS, type Check, type CheckCode } from './checks';
import type { Finding } from './run-check';

export interface Alert {
  code: CheckCode;
  /** For a check of one feature. */
  feature?: string;
  message: string;
  /** Before the change and after it, over the users who were compared. */
  reference: number;
  current: number;
  /** Of the change for one user, at the level of the test. It excludes 0 in an alert, and not in a near miss. */
  interval: Interval;
}

export interface FoldFacts {
  start: number;
  /** What one fold is called, such as `week`. */
  period: string;
  hasUsers: boolean;
  /** The features that moved, most first. Null if none is watched. */
  moved: readonly string[] | null;
}

export const formatStart = (start: number) => formatTime(start).replace('T00:00:00Z', '');

export function toAlert(finding: Finding, { start, period, hasUsers, moved }: FoldFacts): Alert {
  const { code, feature, folds, isGradual, unitCount, reference, current, interval } = finding;
  const { subject, format, worse }: Check = CHECKS[code];
  const change = `${worse > 0 ? 'rose' : 'fell'}${isGradual ? ' gradually' : ''} from ${format(reference)} to ${format(current)}`;
  const when = `in the ${folds > 1 ? `${plural(folds, period)} ending with the ` : ''}${period} of ${formatStart(start)}`;
  const who = hasUsers ? `, for the same ${unitCount > 1 ? plural(unitCount, 'user') : 'user'}` : '';
  const message = `${subject(feature ?? '')} ${change} ${when}${who}.${feature ? '' : featuresSentence(moved)}`;
  return { code, ...(feature !== undefined && { feature }), message, reference, current, interval };
}

function featuresSentence(moved: FoldFacts['moved']): string {
  if (moved === null) return '';
  if (moved.length === 0) return ' No feature moved.';
  return ` ${moved.length > 1 ? 'The features that moved are' : 'The feature that moved is'} ${quoteList(moved, 5)}.`;
}
