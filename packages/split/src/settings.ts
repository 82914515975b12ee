import { durationOption, windowOptions } from '@chronosplit/core/internal';
import * as z from 'zod';

const percent = (least: number) =>
  z
    .int({ error: `expected a whole percentage from ${least} to 99` })
    .min(least)
    .max(99);

const EXPECTED_HOLDOUT = 'expected a whole percentage from 10 to 20, or a list of users as text';
const EXPECTED_CUTS = 'expected two times, when validation and test begin, such as 2026-02-01,2026-03-01';

export const splitOptions = z.strictObject({
  strategy: z.enum(['per-user', 'global-time']).optional(),
  boundary: z.enum(['window', 'session']).optional(),
  /** Null for a policy whose cuts are given as times. */
  ratios: z
    .strictObject(
      { train: percent(1), validation: percent(0), test: percent(1) },
      { error: 'expected three percentages: train, validation and test' },
    )
    .refine(({ train, validation, test }) => train + validation + test === 100, {
      error: 'must add up to 100',
    })
    .nullable()
    .optional(),
  /** When validation and test begin, for every user. */
  cuts: z
    .array(windowOptions.shape.since.unwrap(), { error: EXPECTED_CUTS })
    .length(2, { error: EXPECTED_CUTS })
    .optional(),
  /** A percentage of users, or the users themselves. */
  holdout: z
    .union([z.int({ error: EXPECTED_HOLDOUT }).min(10).max(20), z.array(z.string())], {
      error: EXPECTED_HOLDOUT,
    })
    .optional(),
  seed: z.int().optional(),
  gap: durationOption.optional(),
  /** Whether a window with a truth and a reason is kept out of training only, or out of everything. */
  exclusion: z.strictObject({ scope: z.enum(['train', 'all']) }).optional(),
});

export interface SplitSettings extends Required<Omit<z.input<typeof splitOptions>, 'cuts'>> {
  /** Two ISO 8601 times, in place of `ratios`. */
  cuts?: string[];
}

export const DEFAULT_SPLIT: SplitSettings = {
  strategy: 'per-user',
  boundary: 'window',
  ratios: { train: 70, validation: 15, test: 15 },
  holdout: 15,
  seed: 42,
  gap: '0s',
  exclusion: { scope: 'train' },
};
