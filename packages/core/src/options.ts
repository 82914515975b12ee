import * as z from 'zod';
import { InputError, quote } from './errors';
import type { Message } from './message';
import { likeliest } from './suggestions';
import { parseDuration } from './time/duration';

/** A duration such as `90s`, `5m` or `7d`. */
export const durationOption = z
  .string({ error: 'expected a duration such as 90s, 5m or 7d' })
  .refine((text) => !Number.isNaN(parseDuration(text)), {
    error: ({ input }) => `${quote(String(input))} is not a duration; write one such as 90s, 5m or 7d`,
  });

export const columnOption = z.string().min(1);

/** Checks options against their schema and reports every problem at once. */
export function parseOptions<Schema extends z.ZodObject>(schema: Schema, options: unknown): z.output<Schema> {
  const result = schema.safeParse(options);
  if (result.success) return result.data;
  const problems = result.error.issues.flatMap((issue) => {
    if (issue.code !== 'unrecognized_keys') return `${issue.path.join('.') || 'options'}: ${issue.message}`;
    return issue.keys.map((key) => {
      const guess = issue.path.length ? undefined : likeliest(key, Object.keys(schema.shape));
      return `${[...issue.path, key].join('.')}: no such option${guess ? `; did you mean ${guess}?` : ''}`;
    });
  });
  throw new InputError(
    'invalid_options',
    `These options are not valid:\n${problems.map((problem) => `  - ${problem}\n`).join('')}`,
    'Correct them and run again.',
  );
}

/** The error for options that contradict each other, or that would do nothing. */
export function conflictingOptions(problem: Message, fix: Message): InputError {
  return new InputError('conflicting_options', problem, fix);
}
