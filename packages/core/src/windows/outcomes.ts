/** Where a row ends up. Its code is its index. */
export const SPLITS = ['train', 'validation', 'test', 'excluded'] as const;
export type Split = (typeof SPLITS)[number];
export const TRAIN = 0;
export const VALIDATION = 1;
export const TEST = 2;
export const EXCLUDED = 3;

/** Why a window does not train. Its code is its index; code 0 is an eligible window. */
export const REASONS = [
  null,
  'out_of_range',
  'invalid',
  'unlabeled',
  'multiple_blocks',
  'partial_block',
  'rejected',
  'missing_critical',
  'short_session',
  'purged',
  'before_test_period',
] as const;
export type Reason = NonNullable<(typeof REASONS)[number]>;

export const ELIGIBLE = 0;
export const reasonCode = (reason: Reason): number => REASONS.indexOf(reason);

export function perSplit<Value>(value: (code: number) => Value): Record<Split, Value> {
  return { train: value(TRAIN), validation: value(VALIDATION), test: value(TEST), excluded: value(EXCLUDED) };
}
