import type * as z from 'zod';
import { plural, quote } from './errors';

const TYPES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'an object',
  record: 'an object',
  date: 'a date',
  function: 'a function',
};

/** Our wording for a problem whose schema gives none. Pass it to `safeParse` as `error`, or zod's own would show. */
export function describeIssue(issue: z.core.$ZodRawIssue): string {
  const expected = expectation(issue);
  if (!expected) return 'this value is not allowed';
  // NaN is what a schema's coercion left of some text, and not what the user wrote.
  const isShown = issue.input !== undefined && !Number.isNaN(issue.input);
  return `expected ${expected}${isShown ? `, not ${describeInput(issue.input)}` : ''}`;
}

function expectation(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return TYPES[issue.expected];
    case 'invalid_value':
      return alternatives(issue.values.map(String));
    case 'too_small':
      return bound(issue.origin, issue.inclusive === false ? 'more than' : 'at least', Number(issue.minimum));
    case 'too_big':
      return bound(issue.origin, issue.inclusive === false ? 'less than' : 'at most', Number(issue.maximum));
    case 'invalid_union': {
      const types = issue.errors.flat().map((each) => 'expected' in each && TYPES[each.expected]);
      return types.length && types.every(Boolean) ? alternatives(types as string[]) : undefined;
    }
    default:
      return undefined;
  }
}

const alternatives = (texts: string[]) =>
  texts.length === 1 ? texts[0] : `${texts.slice(0, -1).join(', ')} or ${texts.at(-1)}`;

function bound(origin: string, relation: string, limit: number): string {
  if (origin === 'string') return `${relation} ${plural(limit, 'character')}`;
  return `${relation} ${origin === 'array' ? plural(limit, 'item') : limit}`;
}

function describeInput(input: unknown): string {
  if (typeof input === 'string') return quote(input);
  if (Array.isArray(input))
    return input.length ? `a list of ${plural(input.length, 'item')}` : 'an empty list';
  if (typeof input === 'function') return 'a function';
  return typeof input === 'object' && input !== null ? 'an object' : String(input);
}
