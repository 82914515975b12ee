import * as z from 'zod';
import { InputError, quote } from './errors';
import { joinMessages, type Message, msg, option } from './message';
import { likeliest } from './suggestions';
import { parseDuration } from './time/duration';
import { describeIssue } from './validation-problems';

/** A duration such as `90s`, `5m` or `7d`. */
export const durationOption = z
  .string({ error: 'expected a duration such as 90s, 5m or 7d' })
  .refine((text) => !Number.isNaN(parseDuration(text)), {
    error: ({ input }) => `${quote(String(input))} is not a duration; write one such as 90s, 5m or 7d`,
  });

export const columnOption = z.string().min(1);

/**
 * Checks options against their schema and reports every problem at once. `nameOf` is for the keys of a file, which
 * no interface spells its own way.
 */
export function parseOptions<Schema extends z.ZodObject>(
  schema: Schema,
  options: unknown,
  nameOf: (key: string) => Message = option,
): z.output<Schema> {
  const result = schema.safeParse(options, { error: describeIssue, reportInput: true });
  if (result.success) return result.data;
  const problems = result.error.issues.flatMap((issue): Message[] => {
    const [key, ...within] = issue.path;
    const steps = within.map((step) => (typeof step === 'number' ? `item ${step + 1}` : String(step)));
    const where =
      key === undefined
        ? 'options'
        : msg`${nameOf(String(key))}${steps.length ? ` (${steps.join(', ')})` : ''}`;
    if (issue.code !== 'unrecognized_keys')
      return [msg`${where}: ${issue.input === undefined ? 'missing; ' : ''}${issue.message}`];
    return issue.keys.map((unknown) => {
      if (key !== undefined) return msg`${where}: it has no key ${quote(unknown)}`;
      const guess = likeliest(unknown, Object.keys(schema.shape));
      return msg`${unknown}: no such option${guess ? msg`; did you mean ${nameOf(guess)}?` : ''}`;
    });
  });
  throw new InputError(
    'invalid_options',
    msg`These options are not valid:\n${joinMessages(problems.map((problem) => msg`  - ${problem}\n`))}`,
    'Correct them and run again.',
  );
}

/** The error for options that contradict each other, or that would do nothing. */
export function conflictingOptions(problem: Message, fix: Message): InputError {
  return new InputError('conflicting_options', problem, fix);
}
