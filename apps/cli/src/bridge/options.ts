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
    const value = takesOnlyLists(option) && !Array.isArray(given) ? [given] : given;
    return [name, [value, withDigits(value)].find((each) => option.safeParse(each).success) ?? value];
  });
  return Object.fromEntries(entries);
}

function takesOnlyLists({ def }: z.ZodType): boolean {
  return 'innerType' in def ? takesOnlyLists(def.innerType as z.ZodType) : def.type === 'array';
}

function withDigits(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withDigits);
  return Number.isSafeInteger(value) ? String(value) : value;
}
