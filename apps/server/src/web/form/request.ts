// From what was typed to what is sent.
import type { Options } from '../state/api';
import type { Field } from './fields';
import { type Schema, type Shape, shapeOf } from './schema';

/** A value that cannot be sent, and the field that holds it. */
export class FieldError extends Error {
  constructor(
    readonly field: string,
    message: string,
  ) {
    super(message);
  }
}

export function toRequest(fields: readonly Field[], values: Options): Options {
  const request: Options = {};
  for (const field of fields) {
    const value = toValue(field, field.shape, values[field.name]);
    if (value !== undefined) request[field.name] = value;
    else if (field.isRequired) throw new FieldError(field.name, `“${field.label}” is needed.`);
  }
  return request;
}

/** Gives nothing for a field that is left empty. */
function toValue(field: Field, shape: Shape, typed: unknown): unknown {
  if (typed === undefined || typed === '' || typed === null) return undefined;
  if (shape.is === 'parts' || shape.is === 'pair') {
    const given = typed as Options;
    const parts =
      shape.is === 'pair'
        ? [0, 1].map((index) => [index, given[index] || undefined])
        : Object.entries(shape.parts).map(([name, part]) => [
            name,
            toValue(field, shapeOf(part), given[name]),
          ]);
    const filled = parts.filter(([, value]) => value !== undefined).length;
    if (filled === 0) return undefined;
    if (filled < parts.length) throw new FieldError(field.name, 'Fill in all of these, or none.');
    return shape.is === 'pair' ? parts.map(([, value]) => value) : Object.fromEntries(parts);
  }
  if (Array.isArray(typed)) {
    if (typed.length === 0 && field.none) return typed;
    const items = typed.filter((item) => item !== '');
    return items.length ? items : undefined;
  }
  return 'range' in shape ? toNumber(field, shape.range, String(typed)) : typed;
}

function toNumber(
  { name }: Field,
  { type, minimum = -Infinity, maximum = Infinity }: Schema,
  text: string,
): number {
  const number = text.trim() ? Number(text) : Number.NaN;
  const isWhole = type === 'integer';
  if (
    number >= minimum &&
    number <= maximum &&
    (isWhole ? Number.isInteger(number) : Number.isFinite(number))
  )
    return number;
  const range = maximum < Number.MAX_SAFE_INTEGER ? ` from ${minimum} to ${maximum}` : '';
  throw new FieldError(name, `Give a ${isWhole ? 'whole ' : ''}number${range}.`);
}
