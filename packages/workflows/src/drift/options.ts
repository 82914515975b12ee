import {
  columnOption,
  conflictingOptions,
  type Message,
  msg,
  option,
  parseOptions,
} from '@chronosplit/core/internal';
import { foldOptions, resultOptions } from '@chronosplit/drift/internal';
import { readOptions } from '@chronosplit/io/internal';
import { evaluateOptions } from '@chronosplit/metrics/internal';
import * as z from 'zod';
import { outputOptions } from '../output';
import { modelOptions } from '../predict/model';
import { lineageOptions } from '../record/lineage';
import { inputsOptions } from '../snapshot-rows';

const columnOptions = evaluateOptions.pick({
  prediction: true,
  confidence: true,
  probabilities: true,
  positive: true,
});
const fileOptions = readOptions.extend({ rowIdColumn: columnOption.optional() });

export const driftFilesOptions = z.strictObject({
  snapshot: z.string({ error: 'expected a folder that `split` wrote' }).min(1),
  ...inputsOptions.shape,
  predictions: z.string().min(1).optional(),
  foldsOnly: z.boolean().optional(),
  frozen: z.boolean().optional(),
  restart: z.boolean().optional(),
  ...resultOptions.shape,
  ...lineageOptions.shape,
  ...modelOptions.partial().shape,
  ...foldOptions.shape,
  ...columnOptions.shape,
  ...fileOptions.shape,
  ...outputOptions.shape,
});
export type DriftFilesOptions = z.input<typeof driftFilesOptions>;
export type CheckedDriftOptions = z.output<typeof driftFilesOptions>;

export function checkDriftOptions(given: unknown): CheckedDriftOptions {
  const options = parseOptions(driftFilesOptions, given);
  const { model, predictions, foldsOnly } = options;
  if ([model, predictions, foldsOnly].filter(Boolean).length !== 1) {
    throw conflictingOptions(
      msg`drift needs exactly one of ${option('model')}, ${option('predictions')} and ${option('foldsOnly')}.`,
      msg`To try it, give ${option('model', 'baseline')}.`,
    );
  }
  const needs = (isGiven: unknown, other: Message, names: string[]) => {
    const idle = names.find((name) => options[name as keyof typeof options] !== undefined);
    if (isGiven || !idle) return;
    throw conflictingOptions(msg`${option(idle)} does nothing without ${other}.`, 'Leave it out.');
  };
  const isFrozen = predictions || options.frozen;
  needs(model, option('model'), ['frozen', 'modelTimeout']);
  needs(model && !isFrozen, 'a model that is retrained', ['restart']);
  needs(!isFrozen, 'a model that is retrained', ['lookback', 'gap']);
  needs(isFrozen, 'a frozen model', Object.keys(lineageOptions.shape));
  needs(predictions, option('predictions'), Object.keys(fileOptions.shape));
  needs(!foldsOnly, 'a model to score', [
    ...Object.keys(resultOptions.shape),
    ...Object.keys(columnOptions.shape),
  ]);
  return options;
}
