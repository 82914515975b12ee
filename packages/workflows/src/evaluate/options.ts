import { columnOption, conflictingOptions, InputError, parseOptions, quote } from '@chronosplit/core';
import { memoryOptions, readOptions } from '@chronosplit/io';
import { evaluateOptions, parseGate } from '@chronosplit/metrics';
import type { Manifest } from '@chronosplit/snapshot';
import * as z from 'zod';
import { outputOptions } from '../output';

const { rejectThreshold, rejectLabel } = evaluateOptions.shape;

export const evaluateFilesOptions = z.strictObject({
  predictions: z.string({ error: 'expected the file, folder or glob of predictions' }).min(1),
  snapshot: z.string().min(1).optional(),
  split: z.enum(['test', 'validation']).optional(),
  against: z.string().min(1).optional(),
  rowIdColumn: columnOption.optional(),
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

const flagOf = (option: string) => `--${option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;

export function checkEvaluateOptions(given: unknown): CheckedEvaluateOptions {
  const options = parseOptions(evaluateFilesOptions, given);
  for (const gate of options.gates) {
    const [subject] = parseGate(gate).path;
    if (options.against || (subject !== 'against' && subject !== 'difference')) continue;
    throw conflictingOptions(
      `The gate ${quote(gate)} is about a second model.`,
      'Name its predictions with --against.',
    );
  }
  if (options.split && !options.snapshot) {
    throw conflictingOptions(
      '--split names a partition of a snapshot.',
      'Give --snapshot, or leave out --split.',
    );
  }
  const idle = (['user', 'unseen', 'time', 'timezone', 'timeFormat'] as const).filter(
    (name) => options[name] !== undefined,
  );
  if (options.snapshot && idle.length) {
    throw conflictingOptions(
      'Users, cohorts and times come from the snapshot.',
      `Leave out ${idle.map(flagOf).join(' and ')}.`,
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

/** Evaluations under one policy version must be comparable, so none may change what it says. */
export function checkAgainstPolicy(options: CheckedEvaluateOptions, { policy }: Manifest): void {
  for (const name of ['rejectThreshold', 'rejectLabel'] as const) {
    if (options[name] === undefined || options[name] === policy[name]) continue;
    const [was, is] = [policy[name], options[name]].map((value) => JSON.stringify(value));
    const curve =
      name === 'rejectThreshold'
        ? ' The rejectCurve in metrics.json has the reject rate at every other threshold.'
        : '';
    throw new InputError(
      'policy_version_conflict',
      `This snapshot's policy, version ${quote(policy.version)}, has ${name} ${was}, not ${is}.`,
      `Leave out ${flagOf(name)}, or split again with it and a --policy-version of your own.${curve}`,
      { file: options.snapshot },
    );
  }
}
