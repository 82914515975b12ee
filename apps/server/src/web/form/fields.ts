import type { Options } from '../state/api';
import { JOBS } from './jobs';
import { type Schema, type Shape, shapeOf } from './schema';
import { SECTIONS, type Wording } from './wording';

export interface Field extends Wording {
  name: string;
  section: string;
  shape: Shape;
  isRequired: boolean;
}

const WORDINGS = new Map(
  Object.entries(SECTIONS).flatMap(([section, wordings]) =>
    Object.entries(wordings).map(([name, wording]) => [name, { ...wording, section }] as const),
  ),
);

/** An option that nobody has worded yet still gets a field. */
export const UNWORDED = 'Other settings';
const ORDER = [...Object.keys(SECTIONS), UNWORDED, ...WORDINGS.keys()];

export function wordingOf(name: string, kind = ''): Wording & { section: string } {
  return { label: name, section: UNWORDED, ...WORDINGS.get(name), ...JOBS[kind]?.wording?.[name] };
}

/** A field for every option of a kind of run. */
export function fieldsOf(kind: string, { properties = {}, required = [] }: Schema): Field[] {
  return Object.entries(properties)
    .map(([name, schema]) => {
      const wording = wordingOf(name, kind);
      const preset =
        typeof schema.default === 'string' || typeof schema.default === 'number'
          ? String(schema.default)
          : undefined;
      const otherwise =
        preset === undefined
          ? wording.otherwise
          : schema.enum
            ? `default: ${wording.words?.[preset] ?? preset}`
            : preset;
      return { ...wording, name, otherwise, shape: shapeOf(schema), isRequired: required.includes(name) };
    })
    .sort(
      (a, b) =>
        ORDER.indexOf(a.section) - ORDER.indexOf(b.section) || ORDER.indexOf(a.name) - ORDER.indexOf(b.name),
    );
}

export function fieldsInUse(kind: string, schema: Schema, values: Options): Field[] {
  return fieldsOf(kind, schema).filter(({ name }) => !JOBS[kind].isIdle?.(name, values));
}
