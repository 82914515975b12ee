import { conflictingOptions, durationOption, msg, option, parseDuration } from '@chronosplit/core/internal';
import type { Handed } from '@chronosplit/snapshot/internal';
import * as z from 'zod';
import { BASELINE, baselineModel } from './baseline-model';
import { mentions, parseCommand } from './command';
import { runCommandModel } from './command-model';
import type { ModelData } from './model-data';
import type { ModelJob, Scored } from './scored';

export const modelOptions = z.strictObject({
  model: z.string({ error: 'expected baseline or a command' }).trim().min(1),
  modelTimeout: durationOption
    .refine((text) => parseDuration(text) !== 0, { error: 'expected a duration above 0' })
    .optional(),
});
export type ModelOptions = z.output<typeof modelOptions>;

/** Fits afresh and scores, each time it is called. */
export type Model = (job: ModelJob) => Promise<Scored>;

/**
 * Checks the options at once, and gives the function that attaches the model to a snapshot's rows:
 *
 *     const attach = chooseModel(options);
 *     const model = await attach({ ...(await openFeatures(engine, snapshot, SPLITS)), truth });
 *     const output = await model({ train, weights, score });
 */
export function chooseModel({ model, modelTimeout }: ModelOptions): (data: ModelData) => Promise<Model> {
  if (model !== BASELINE) {
    const words = parseCommand(model);
    return async (data) => (job) => runCommandModel(data, job, words, modelTimeout);
  }
  if (modelTimeout === undefined) return baselineModel;
  throw conflictingOptions(
    msg`${option('modelTimeout')} limits a command, and the baseline runs none.`,
    'Leave it out.',
  );
}

/** Which labels the model is given. A command without {train} brings a model that was fitted elsewhere. */
export function labelsHandedTo(model: string): Handed {
  if (model === BASELINE) return { train: true, validation: false };
  const words = parseCommand(model);
  return { train: mentions(words, 'train'), validation: mentions(words, 'validation') };
}
