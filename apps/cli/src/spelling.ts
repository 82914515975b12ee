import type { MessagePart, OptionRef } from '@chronosplit/workflows/internal';
import type { Workflows } from './run';

/** The flags that are not their option's name in kebab case. */
const FLAGS = new Map([
  ['gates', 'gate'],
  ['header', 'no-header'],
  ['exclusion', 'exclusion-scope'],
]);

export function flagOf({ name, value }: OptionRef): string {
  const flag = `--${FLAGS.get(name) ?? name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
  return value === undefined || typeof value === 'boolean' ? flag : `${flag} ${shellWord(String(value))}`;
}

/** So that advice can be pasted into a shell. */
const shellWord = (text: string) =>
  /^[\w.,:=/@+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

/** A message with its options as flags, except those that `isKey` leaves as a config file names them. */
export function withFlags(
  message: string | readonly MessagePart[],
  { spell }: Workflows,
  isKey?: (option: OptionRef) => boolean,
): string {
  return spell(
    message,
    (option) => (isKey?.(option) ? option.name : flagOf(option)),
    (words) => `\`chronosplit ${words}\``,
  );
}
