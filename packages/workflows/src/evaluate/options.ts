import {
  columnOption,
  conflictingOptions,
  joinMessages,
  msg,
  option,
  parseOptions,
  quote,
} from '@chronosplit/core/internal';
import { memoryOptions, readOptions } from '@chronosplit/io/internal';
import { evaluateOptions, parseGate } from '@chronosplit/metrics/internal';
import * as z from 'zod';
import { outputOptions } from '../output';
import { lineageOptions } from '../record/lineage';
import { inputsOptions } from '../snapshot-rows';

const { rejectThreshold, rejectLabel } = evaluateOptions.shape;

export const evaluateFilesOptions = z.strictObject({
  predictions: z.string({ error: 'expected the file, folder or glob of predictions' }).min(1),
  snapshot: z.string().min(1).optional(),
  ...inputsOptions.shape,
  split: z.enum(['test', 'validation']).optional(),
  against: z.string().min(1).optional(),
  ...lineageOptions.shape,
  againstRecord: lineageOptions.shape.record,
  rowIdColumn: columnOption.optional(),
  policyVersion: z.string().trim().min(1).optional(),
  ...outputOptions.shape,
  ...readOptions.shape,
  ...memoryOptions.shape,
  ...evaluateOptions.shape,
  // With a snapshot, their defaults are its policy's.
  rejectThreshold: rejectThreshold.unwrap().optional(),
  rejectLabel: rejectLabel.unwrap().optional(),
});
export type EvaluateFilesOptions = z.input<typeof evaluateFilesOptions>;
export type CheckedEvaluateOptions = z.output<typeof evaluateFilesOptions>;
export type FileSettings = CheckedEvaluateOptions & { rejectThreshold: number; rejectLabel: string };

export function checkEvaluateOptions(given: unknown): CheckedEvaluateOptions {
  const options = parseOptions(evaluateFilesOptions, given);
  for (const gate of options.gates) {
    const { side } = parseGate(gate);
    if (options.against || !side) continue;
    throw conflictingOptions(
      `The gate ${quote(gate)} is about a second model.`,
      msg`Name its predictions with ${option('against')}.`,
    );
  }
  if (options.againstRecord && !options.against)
    throw conflictingOptions(
      msg`${option('againstRecord')} is about a second model.`,
      msg`Name its predictions with ${option('against')}.`,
    );
  const ofSnapshot = (['inputs', 'split', 'policyVersion'] as const).find((name) => options[name]);
  if (ofSnapshot && !options.snapshot) {
    throw conflictingOptions(
      msg`${option(ofSnapshot)} is about a snapshot.`,
      msg`Give ${option('snapshot')}, or leave out ${option(ofSnapshot)}.`,
    );
  }
  const idle = (['user', 'unseen', 'time', 'timezone', 'timeFormat'] as const).filter(
    (name) => options[name] !== undefined,
  );
  if (options.snapshot && idle.length) {
    throw conflictingOptions(
      'Users, cohorts and times come from the snapshot.',
      msg`Leave out ${joinMessages(
        idle.map((name) => option(name)),
        ' and ',
      )}.`,
    );
  }
  return options;
}

export function withDefaults(options: CheckedEvaluateOptions): FileSettings {
  return {
    ...options,
    rejectThreshold: rejectThreshold.parse(options.rejectThreshold),
    rejectLabel: rejectLabel.parse(options.rejectLabel),
  };
}
