import {
  conflictingOptions,
  durationOption,
  msg,
  option,
  parseDuration,
  quote,
  windowOptions,
} from '@chronosplit/core/internal';
import * as z from 'zod';
import { meanLength, spellPeriod } from './periods';

const period = z
  .string({ error: 'expected a duration such as 12h, 7d or 1mo' })
  .refine((text) => meanLength(text) > 0, {
    error: ({ input }) =>
      `${quote(String(input))} is not a duration above 0; write one such as 12h, 7d or 1mo`,
  });

export const foldOptions = z.strictObject({
  history: period.default('14d').describe('How much data comes before the first fold'),
  step: period
    .default('7d')
    .describe('How far each fold starts after the one before. 1mo is a calendar month'),
  horizon: period.default('7d').describe('How long each fold evaluates'),
  lookback: durationOption
    .refine((text) => parseDuration(text) !== 0, 'expected a duration above 0')
    .optional()
    .describe('Train on only this much history. Default: all of it'),
  gap: durationOption.optional().describe("Time left empty before each fold. Default: the split's gap"),
});
export type FoldOptions = z.input<typeof foldOptions>;

/** A log has no history, and its horizon is its step unless it is given. */
export const logFoldOptions = foldOptions
  .pick({ step: true })
  .extend({ horizon: period.optional().describe('How long each fold evaluates. Default: the step') });

export const resultOptions = z.strictObject({
  perUser: z.boolean().optional().describe("Add each user's metrics to each fold"),
  alertsFrom: windowOptions.shape.since.describe('Folds that end by this time raise no alert'),
});

export interface FoldSettings {
  history: string;
  step: string;
  horizon: string;
  lookback: string | null;
  gap: string;
}

/** A window is scored once for each fold that holds it, so this bounds the work per row. */
const MAX_OVERLAP = 31;

/** Fills in the defaults and gives each duration one spelling. */
export function foldSettings(options: z.output<typeof foldOptions>, splitGap = '0'): FoldSettings {
  const { history, step, horizon, lookback, gap = splitGap } = options;
  if (meanLength(horizon) > MAX_OVERLAP * meanLength(step)) {
    throw conflictingOptions(
      `With a step of ${step} and a horizon of ${horizon}, a window would be in more than ${MAX_OVERLAP} folds.`,
      msg`Give a longer ${option('step')} or a shorter ${option('horizon')}.`,
    );
  }
  if (lookback && parseDuration(lookback) <= parseDuration(gap)) {
    throw conflictingOptions(
      `A lookback of ${lookback} lies within the gap of ${gap}, so nothing could train.`,
      msg`Give a longer ${option('lookback')}.`,
    );
  }
  return {
    history: spellPeriod(history),
    step: spellPeriod(step),
    horizon: spellPeriod(horizon),
    lookback: lookback ? spellPeriod(lookback) : null,
    gap: spellPeriod(gap),
  };
}
