import { canonicalJson } from '@chronosplit/core/internal';

/** A field that differs between two records. Null stands for a field that is not set. */
export interface Change {
  name: string;
  from: unknown;
  to: unknown;
}

export function changesBetween(from: object, to: object): Change[] {
  const [before, after] = [from, to].map((record) => new Map(Object.entries(record)));
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((name) => ({ name, from: before.get(name) ?? null, to: after.get(name) ?? null }))
    .filter((change) => canonicalJson(change.from) !== canonicalJson(change.to));
}

const MAX_VALUE_LENGTH = 120;

/** A field's value for a message. */
export function describeValue(value: unknown): string {
  const text = value === null ? 'unset' : canonicalJson(value);
  return text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH)}…` : text;
}

export function describeChanges(changes: readonly Change[]): string {
  return changes
    .map(({ name, from, to }) => `${name} ${describeValue(from)}, not ${describeValue(to)}`)
    .join('; ');
}
