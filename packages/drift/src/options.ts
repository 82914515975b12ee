import { conflictingOptions, durationOption, formatDuration, parseDuration } from '@chronosplit/core';
import * as z from 'zod';

const span = durationOption.refine((text) => parseDuration(text) !== 0, 'expected a duration above 0');

export const foldOptions = z.strictObject({
  history: span.default('14d').describe('How much data comes before the first fold'),
  step: span.default('7d').describe('How far each fold starts after the one before'),
  horizon: span.default('7d').describe('How long each fold evaluates'),
  lookback: span.optional().describe('Train on only this much history. Default: all of it'),
  gap: durationOption.optional().describe("Time left empty before each fold. Default: the split's gap"),
});
export type FoldOptions = z.input<typeof foldOptions>;

export interface FoldSettings {
  history: string;
  step: string;
  horizon: string;
  lookback: string | null;
  gap: string;
}

/** A window is scored once for each fold that holds it, so this bounds the work per row. */
const MOST_OVERLAP = 31;

/** Fills in the defaults and gives each duration one spelling. */
export function foldSettings(options: z.output<typeof foldOptions>, splitGap = '0'): FoldSettings {
  const { history, step, horizon, lookback, gap = splitGap } = options;
  if (parseDuration(horizon) > MOST_OVERLAP * parseDuration(step)) {
    throw conflictingOptions(
      `With a step of ${step} and a horizon of ${horizon}, a window would be in more than ${MOST_OVERLAP} folds.`,
      'Give a longer --step or a shorter --horizon.',
    );
  }
  if (lookback && parseDuration(lookback) <= parseDuration(gap)) {
    throw conflictingOptions(
      `A lookback of ${lookback} lies within the gap of ${gap}, so nothing could train.`,
      'Give a longer --lookback.',
    );
  }
  const spell = (text: string) => formatDuration(parseDuration(text));
  return {
    history: spell(history),
    step: spell(step),
    horizon: spell(horizon),
    lookback: lookback ? spell(lookback) : null,
    gap: spell(gap),
  };
}
