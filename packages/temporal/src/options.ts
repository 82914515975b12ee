import {
  command,
  conflictingOptions,
  InputError,
  type Message,
  msg,
  option,
  parseOptions,
  TASKS,
  windowOptions,
} from '@chronosplit/core/internal';
import { blockOptions } from '@chronosplit/exclusion/internal';
import { policyOptions } from '@chronosplit/snapshot/internal';
import { imbalanceMethod } from '@chronosplit/split/internal';
import * as z from 'zod';

export const temporalOptions = z.strictObject({
  ...windowOptions.shape,
  /** Default: regression if the labels are numbers with a fraction among them, else classification. */
  task: z.enum(TASKS).optional(),
  ...blockOptions.shape,
  ...policyOptions.shape,
  imbalance: imbalanceMethod.optional(),
});
export type TemporalOptions = z.input<typeof temporalOptions>;

const SHUFFLING =
  /^(shuffled?|random|stratif(y|ied)|(k|n|group|stratified)*folds?|nsplits|cv|crossvalidat(e|ion))$/;
const asksToShuffle = (name: unknown) => SHUFFLING.test(String(name).toLowerCase().replace(/[-_ ]/g, ''));

/** The options that ask for shuffling or k-fold. */
export function shufflingKeys(options: object): string[] {
  return Object.entries(options)
    .filter(([name, value]) => value !== undefined && asksToShuffle(name === 'strategy' ? value : name))
    .map(([name]) => name);
}

const NEVER_SHUFFLED =
  'Windows are never shuffled or put in random folds: neighbours in time are near copies, so a model would be scored on what it trained on.';

export function shuffleRefusal(otherProblems: Message = ''): InputError {
  return new InputError(
    'shuffle_refused',
    NEVER_SHUFFLED,
    msg`To tune, ${command('folds')} cuts a snapshot into folds in time order that touch no test row. To follow a model over time, use ${command('drift')}.${otherProblems}`,
  );
}

/** For the options of tuning folds, where the way out is already at hand. */
export function refuseRandomFolds(options: object): void {
  if (shufflingKeys(options).length === 0) return;
  const fix = msg`${command('folds')} cuts in order of time, and needs only ${option('count')} for the number of folds.`;
  throw new InputError('shuffle_refused', NEVER_SHUFFLED, fix);
}

/** Checks options against `schema`, which extends `temporalOptions` with at least `blocks`. */
export function parseTemporalOptions<Schema extends z.ZodObject>(
  schema: Schema,
  options: unknown,
): z.output<Schema> {
  const given = Object.entries(options ?? {}).filter(([, value]) => value !== undefined);
  if (shufflingKeys(options ?? {}).length) throw shuffleRefusal();
  const parsed = parseOptions(schema, options);
  const idle = given.find(([name]) => Object.hasOwn(blockOptions.shape, name));
  if (idle && !parsed.blocks) {
    throw conflictingOptions(
      msg`${option(idle[0])} describes label blocks, but none are given.`,
      msg`Add ${option('blocks')}, or leave it out.`,
    );
  }
  return parsed;
}
