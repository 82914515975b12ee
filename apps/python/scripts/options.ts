// Turns the workflows' schemas into Python types. `test/options.test.ts` writes and checks the file.
import { COMMANDS } from '../../cli/src/bridge/commands';
import { snakeCase } from '../../cli/src/bridge/options';

interface JsonSchema {
  type?: string | string[];
  enum?: unknown[];
  anyOf?: JsonSchema[];
  items?: JsonSchema;
  properties?: Record<string, JsonSchema>;
}

/** What each function takes by position, and so declares itself. */
const POSITIONAL: Record<string, string[]> = {
  split: ['inputs'],
  folds: ['snapshot'],
  predict: ['snapshot'],
  evaluate: ['predictions', 'snapshot', 'against'],
  calibrate: ['predictions', 'snapshot'],
  'calibrate-apply': ['predictions', 'calibrators'],
  drift: ['snapshot'],
  monitor: ['inputs'],
  record: ['model', 'snapshot'],
  verify: ['snapshot', 'inputs'],
  diff: ['earlier', 'later'],
  'benchmark-split': ['inputs'],
  'benchmark-compare': ['predictions', 'snapshot'],
};
const PATHS = ['out', 'policy'];
const SCALARS: Record<string, string[]> = {
  string: ['str'],
  integer: ['int'],
  number: ['float'],
  boolean: ['bool'],
  null: [],
};

const pascalCase = (name: string) => name.replace(/(?:^|-)([a-z])/g, (_, letter) => letter.toUpperCase());
const union = (types: string[]) => [...new Set(types)].join(' | ');
const typedDict = (head: string, fields: string[]) =>
  `class ${head}:\n${(fields.length ? fields : ['pass']).map((field) => `    ${field}\n`).join('')}`;

export function pythonOptions(): string {
  const classes = new Set<string>();

  function typesOf(name: string, schema: JsonSchema): string[] {
    const { type, anyOf, items, properties } = schema;
    if (schema.enum) return [`Literal[${schema.enum.map((value) => JSON.stringify(value)).join(', ')}]`];
    if (anyOf) return anyOf.flatMap((each) => typesOf(name, each));
    if (items)
      return [`Sequence[${union(typesOf(name, items).map((each) => (each === 'str' ? 'Name' : each)))}]`];
    if (properties) {
      const fields = Object.entries(properties).map(([key, each]) => `${key}: ${union(typesOf(key, each))}`);
      classes.add(typedDict(`${pascalCase(name)}(TypedDict)`, fields));
      return [pascalCase(name)];
    }
    // JSON Schema has no type for a Date, which is all that the options have beyond JSON.
    return type ? [type].flat().flatMap((each) => SCALARS[each]) : ['date'];
  }

  for (const [command, { schema, references }] of Object.entries(COMMANDS)) {
    const { properties = {} } = schema.toJSONSchema({ io: 'input', unrepresentable: 'any' }) as JsonSchema;
    const typeOf = (name: string, option: JsonSchema) => {
      // The server supplies a snapshot's inputs itself, so they are not among its references.
      const reference = name === 'inputs' ? 'tables' : references[name];
      if (PATHS.includes(name)) return 'PathLike';
      if (reference)
        return reference === 'table' ? 'Source' : reference === 'tables' ? 'Sources' : 'PathLike';
      const accepts = (text: string) => schema.shape[name].safeParse(text).success;
      const isDuration = accepts('90s') && !accepts('word');
      return union([...typesOf(name, option), ...(isDuration ? ['timedelta'] : [])]);
    };
    const fields = Object.entries(properties)
      .filter(([name]) => !POSITIONAL[command]?.includes(name))
      .map(([name, option]) => `${snakeCase(name)}: ${typeOf(name, option)} | None`);
    classes.add(typedDict(`${pascalCase(command)}Options(TypedDict, total=False)`, fields));
  }

  const head = `"""The keyword arguments of each command. None leaves one out.

Generated from the workflows' schemas by \`npx vitest run apps/python -u\`. Do not edit.
"""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Literal, TypedDict

from ._types import Name, PathLike, Source, Sources
`;
  return [head, ...classes].join('\n\n');
}
