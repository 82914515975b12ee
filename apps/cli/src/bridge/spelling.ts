import { type MessageFields, messageOf, type OptionRef, spell } from '@chronosplit/workflows/internal';
import { snakeCase } from './options';

function literal(value: OptionRef['value']): string {
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  return Array.isArray(value) ? `[${value.map(literal).join(', ')}]` : JSON.stringify(value);
}

/** As it is written in a call. A dotted name is a key of a dict. */
function keywordOf({ name, value }: OptionRef): string {
  const [keyword, key] = snakeCase(name).split('.');
  if (key) return `\`${keyword}={"${key}": ${value === undefined ? '...' : literal(value)}}\``;
  return value === undefined ? `\`${keyword}\`` : `\`${keyword}=${literal(value)}\``;
}

const functionOf = (command: string) => `\`chronosplit.${command.replaceAll(' ', '_')}()\``;

/** An error's or a warning's message and options, as Python spells them. */
export function inPython(fields: MessageFields): MessageFields {
  return {
    message: spell(messageOf(fields), keywordOf, functionOf),
    options: (fields.options ?? []).map((option) => ({ ...option, name: snakeCase(option.name) })),
  };
}
