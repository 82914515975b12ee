import { InputError, msg, option as optionRef } from '@chronosplit/workflows/internal';
import type * as z from 'zod';

type Options = Record<string, unknown>;

export const snakeCase = (name: string) => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
const camelCase = (name: string) => name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());

/**
 * Python's keyword arguments as a workflow's options. One item may stand for a list, and a whole number for
 * its digits, since columns and users are often numbered. What is still wrong is the workflow's to refuse.
 */
export function fromKeywords(schema: z.ZodObject, keywords: Options): Options {
  const entries = Object.entries(keywords).map(([keyword, given]) => {
    const name = camelCase(keyword);
    if (!Object.hasOwn(schema.shape, name)) return [keyword, given];
    const option: z.ZodType = schema.shape[name];
    const def = definitionOf(option);
    if (def.type === 'object') requireDict(name, given, Object.keys((def as z.core.$ZodObjectDef).shape));
    const value = def.type === 'array' && !Array.isArray(given) ? [given] : given;
    const readings = [value, withDigits(value), ...(typeof value === 'string' ? [[value]] : [])];
    return [name, readings.find((each) => option.safeParse(each).success) ?? value];
  });
  return Object.fromEntries(entries);
}

/** Without its wrappers, such as optional. */
function definitionOf({ def }: z.ZodType): z.core.$ZodTypeDef {
  return 'innerType' in def ? definitionOf(def.innerType as z.ZodType) : def;
}

/** The workflow would ask for "three percentages" of a tuple that has them. */
function requireDict(name: string, given: unknown, keys: string[]): void {
  if (typeof given === 'object' && !Array.isArray(given)) return;
  const example = keys.map((key) => `"${key}": ...`).join(', ');
  throw new InputError('invalid_options', msg`${optionRef(name)} takes a dict.`, `Give {${example}}.`);
}

function withDigits(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withDigits);
  return Number.isSafeInteger(value) ? String(value) : value;
}
