import { formatCount, formatTime, plural, type Warning } from '@chronosplit/core';
import type { Change, Evaluation } from '@chronosplit/metrics';
import { type Alert, canAlert, FEWEST_WINDOWS, findAlerts } from './alerts';
import type { FoldPlan } from './folds';
import type { FoldSettings } from './options';
import type { FeatureDrift } from './psi';

export type DriftMode = 'retrain' | 'frozen' | 'folds-only';

export interface UserMix {
  total: number;
  unseen: number;
  /** Against the reference: users in both, only here, and only there. Null without a reference. */
  shared: number | null;
  joined: number | null;
  left: number | null;
}

export interface FoldResult {
  start: string;
  end: string;
  /** Where training starts; null when it takes all history. */
  trainStart: string | null;
  trainCount: number;
  evaluationCount: number;
  unseenCount: number;
  partial: boolean;
  users: UserMix;
  /** Evaluated windows, in the order of `classes`. */
  classCounts: number[];
  /** Null when no model was scored on this fold. */
  metrics:
    | (Pick<Evaluation, 'classes' | 'overall' | 'seen' | 'unseen'> & Partial<Pick<Evaluation, 'users'>>)
    | null;
  /** Against the reference, over the users in both. Null up to the reference, and with no such users. */
  change: Change | null;
  alerts: Alert[];
  /** Against the reference. `features` follows the result's `features`; `marked` names those above 0.2. */
  psi: { classMix: number; classMixMarked: boolean; features: number[]; marked: string[] } | null;
}

export interface DriftResult {
  formatVersion: 1;
  mode: DriftMode;
  settings: FoldSettings;
  classes: string[];
  features: Omit<FeatureDrift, 'psi'>[];
  /** An index into `folds`; null when no fold qualifies. */
  reference: number | null;
  alertCount: number;
  folds: FoldResult[];
  warnings: Warning[];
}

/** Says wherever the absence of an alert is no good news. */
export function reviewFolds(
  { schedule }: FoldPlan,
  { mode, folds, reference }: Pick<DriftResult, 'mode' | 'folds' | 'reference'>,
): Warning[] {
  const warnings: Warning[] = [];
  const warn = (code: string, found: FoldResult[], problem: string) => {
    const message = `${formatCount(found.length)} of ${plural(folds.length, 'fold')} ${problem}`;
    if (found.length) warnings.push({ code, message, details: { starts: found.map(({ start }) => start) } });
  };
  const empty = folds.filter((fold) => fold.evaluationCount === 0);
  if (2 * empty.length > folds.length) {
    const cause = mode === 'frozen' ? " outside the model's training set" : '';
    const fix = `The earliest window starts at ${formatTime(schedule.earliest)} and the data end by ${formatTime(schedule.dataEnd)}; if either is a stray time, split again with --since or --until.`;
    warn('mostly_empty_folds', empty, `had no windows${cause}. ${fix}`);
  }
  if (mode !== 'frozen') {
    const untrained = folds.filter((fold) => fold.evaluationCount > 0 && fold.trainCount === 0);
    warn('nothing_to_train', untrained, 'had windows to evaluate but none to train on.');
  }
  if (reference === null) {
    const message = `No full fold has ${FEWEST_WINDOWS} windows to compare, so there is no reference, no PSI and no alert. Try a longer --horizon or a shorter --history.`;
    return [...warnings, { code: 'no_reference', message }];
  }
  if (mode === 'folds-only') return warnings;
  const later = folds.slice(reference + 1).filter((fold) => fold.metrics);
  if (later.length === 0) {
    const message = 'No scored fold comes after the reference, so nothing could raise an alert.';
    warnings.push({ code: 'nothing_after_reference', message });
  }
  warn(
    'folds_not_compared',
    later.filter((fold) => !canAlert(fold.change) && fold.alerts.length === 0),
    `could not be tested against the reference: that takes ${FEWEST_WINDOWS} windows, there and in the reference, from users present in both.`,
  );
  warn(
    'unconfirmed_change',
    later.filter((fold) => fold.alerts.length === 0 && findAlerts(fold.change, '', false).length > 0),
    'got worse by enough to matter, but with so few users or days it may be chance. See whether it lasts.',
  );
  return warnings;
}
