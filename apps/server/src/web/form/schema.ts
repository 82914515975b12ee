import type { Reference } from '../../jobs/kinds';

/** The part of JSON Schema that the workflows' options use. */
export interface Schema {
  type?: string | string[];
  anyOf?: Schema[];
  enum?: string[];
  const?: string;
  default?: unknown;
  minimum?: number;
  maximum?: number;
  maxItems?: number;
  properties?: Record<string, Schema>;
  required?: string[];
  'x-reference'?: Reference;
}

export type Shape =
  | { is: 'reference'; to: Reference }
  | { is: 'switch' }
  | { is: 'list' }
  | { is: 'pair' }
  | { is: 'text'; takesSeveral: boolean }
  | { is: 'choice'; values: string[] }
  | { is: 'number'; range: Schema }
  | { is: 'number-or-list'; range: Schema }
  | { is: 'parts'; parts: Record<string, Schema> };

/** What kind of control a value needs. */
export function shapeOf(schema: Schema): Shape {
  if (schema['x-reference']) return { is: 'reference', to: schema['x-reference'] };
  const [first, ...others] = schema.anyOf ?? [schema];
  const takesSeveral = others.some(({ type }) => type === 'array');
  if (first.enum || first.const) return { is: 'choice', values: first.enum ?? [first.const as string] };
  if (first.properties) return { is: 'parts', parts: first.properties };
  if (first.type === 'boolean') return { is: 'switch' };
  if (first.type === 'array') return { is: first.maxItems === 2 ? 'pair' : 'list' };
  if (first.type === 'integer' || first.type === 'number')
    return { is: takesSeveral ? 'number-or-list' : 'number', range: first };
  return { is: 'text', takesSeveral };
}
