import type { Warning } from '@chronosplit/core/internal';
import type { AnyEvaluation, Change, Evaluation } from '@chronosplit/metrics/internal';
import type { CheckCode } from './alerts/checks';
import type { Alert } from './alerts/messages';
import type { Estimate } from './estimate';
import type { FeatureDrift } from './features/feature-monitor';
import type { WindowCounts } from './folds';
import type { FoldSettings } from './options';

export type DriftMode = 'retrain' | 'frozen' | 'folds-only' | 'log';
export type Verdict = 'alert' | 'untested' | 'clear';

export interface UserMix {
  total: number;
  unseen: number;
  /** Against the reference: users in both, only here, and only there. Null without a reference. */
  shared: number | null;
  joined: number | null;
  left: number | null;
}

export interface FoldResult<Scores extends AnyEvaluation = Evaluation> {
  start: string;
  end: string;
  /** Where training starts; null when it takes all history. */
  trainStart: string | null;
  trainCount: number;
  windowCount: number;
  /** The share of those that have a label; null if there are none. */
  labelled: number | null;
  /** The windows that have both a label and a prediction, and those of them from unseen users. */
  evaluationCount: number;
  unseenCount: number;
  partial: boolean;
  users: UserMix;
  /** Evaluated windows, in the order of `classes`. */
  classCounts: number[];
  /** Measured against labels; null when no window of this fold was. */
  metrics: (Pick<Scores, 'classes' | 'overall' | 'seen' | 'unseen'> & Partial<Pick<Scores, 'users'>>) | null;
  /** Of the predicted windows, labelled or not; null for a model that cannot reject. */
  rejectRate: number | null;
  /** From the probabilities alone; null without them. */
  estimated: Estimate | null;
  /** Against the reference, over the users in both. Null up to the reference, and with no such users. */
  change: Change | null;
  /** Those that could be made. */
  checks: CheckCode[];
  alerts: Alert[];
  /** Large changes that may be chance. */
  nearMisses: Alert[];
  /** Against the reference. `features` follows the result's `features`. */
  psi: { classMix: number | null; classMixMarked: boolean; features: number[]; marked: string[] } | null;
}

/** Its scores have a classifier's type unless another is asked for. `task` tells which they are. */
export interface DriftResult<Scores extends AnyEvaluation = Evaluation> {
  formatVersion: 1;
  mode: DriftMode;
  task: Scores['task'];
  /** Null for folds only. */
  verdict: Verdict | null;
  /** The index of the fold that must have been checked for the verdict to be `clear`. */
  latest: number | null;
  settings: FoldSettings & { alertsFrom: string | null };
  windows: WindowCounts;
  classes: string[];
  features: Omit<FeatureDrift, 'folds'>[];
  /** The index of the fold that PSI and `change` compare with; null when no fold qualifies. */
  reference: number | null;
  alertCount: number;
  folds: FoldResult<Scores>[];
  warnings: Warning[];
}

export type AnyDriftResult = DriftResult<AnyEvaluation>;
export type AnyFoldResult = FoldResult<AnyEvaluation>;
