// Every check is one entry here. docs/monitoring.md has the rates of alerts that these levels give.
import { formatQuantity, formatShare, quote } from '@chronosplit/core/internal';
import { MIN_PAIRED_USERS } from '@chronosplit/metrics/internal';

export interface Check {
  /** What is watched, as the start of a sentence. */
  subject(feature: string): string;
  format(value: number): string;
  /** 1 if a rise is bad, -1 if a fall is. */
  worse: 1 | -1;
  /** The least change from a level that is worth an alert. */
  largeChange(level: number): number;
  /** Whether a value is so bad already that it could not get much worse, so that the check could not fail. */
  isAtLimit(level: number): boolean;
  /** The relative fold-to-fold variation that all users share, which per-user means cannot reveal. */
  sharedSwing?: number;
  /** The false-alarm rate of one test. Feature checks divide it among the features. */
  significance: number;
  /** The level of the jackknife test over this many users, which must confirm the change. 0.5 disables it. */
  jackknifeSignificance(userCount: number): number;
  /** Whether this many users could reach this value in normal use. It is then a near miss at most. */
  mayBeNormalUse?(value: number, userCount: number): boolean;
}

const ofModel = (userCount: number) => (userCount < MIN_PAIRED_USERS ? 0.5 : 0.025);
/** One user's sensor is often off for a whole week, so more of the users must agree. */
const ofFeature = (userCount: number) => (userCount < MIN_PAIRED_USERS ? 0.025 : 0.002);

const FALLING_SCORE = {
  jackknifeSignificance: ofModel,
  format: (value: number) => value.toFixed(3),
  worse: -1,
  largeChange: (level: number) => 0.1 * level,
  isAtLimit: (level: number) => level <= 0,
  significance: 0.00025,
} as const;

export const LARGE_SHARE_RISE = 0.3;
const RISING_SHARE = {
  jackknifeSignificance: ofFeature,
  format: formatShare,
  worse: 1,
  largeChange: () => LARGE_SHARE_RISE,
  isAtLimit: (level: number) => level > 1 - LARGE_SHARE_RISE,
  significance: 0.00025,
} as const;

export const CHECKS = {
  feature_missing: { ...RISING_SHARE, subject: (name) => `The share of missing cells in ${quote(name)}` },
  feature_constant: {
    ...RISING_SHARE,
    subject: (name) => `The share of the commonest value of ${quote(name)}`,
    // Among a few users a flag swings widely by itself, so it must be all but constant to count as dead.
    mayBeNormalUse: (share, userCount) => userCount < MIN_PAIRED_USERS && share < 0.95,
  },
  feature_stuck: {
    ...RISING_SHARE,
    subject: (name) => `The share of windows where ${quote(name)} is stuck at one value`,
  },
  output_missing: { ...RISING_SHARE, subject: () => 'The share of windows without a prediction' },
  output_constant: { ...RISING_SHARE, subject: () => "The share of the model's commonest output" },
  macro_f1_drop: { ...FALLING_SCORE, subject: () => 'Macro F1' },
  roc_auc_drop: {
    ...FALLING_SCORE,
    subject: () => 'ROC AUC',
    largeChange: (level) => Math.max(0.01, 0.1 * (level - 0.5)),
    significance: 0.00002,
  },
  mae_rise: {
    ...FALLING_SCORE,
    subject: () => 'MAE',
    format: formatQuantity,
    isAtLimit: () => false,
    sharedSwing: 0.025,
    worse: 1,
  },
  estimated_macro_f1_drop: { ...FALLING_SCORE, subject: () => 'Estimated macro F1', significance: 0.00002 },
  reject_rate_rise: {
    ...RISING_SHARE,
    subject: () => 'The reject rate',
    largeChange: () => 0.1,
    isAtLimit: (level) => level > 0.9,
    significance: 0.00001,
    jackknifeSignificance: ofModel,
  },
} satisfies Record<string, Check>;

export type CheckCode = keyof typeof CHECKS;

export const needsLabels = (code: CheckCode) => ['macro_f1_drop', 'roc_auc_drop', 'mae_rise'].includes(code);
