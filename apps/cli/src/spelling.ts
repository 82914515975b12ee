import type { Message, OptionRef } from '@chronosplit/workflows/internal';
import type { Workflows } from './run';

/** The flags that are not their option's name in kebab case. */
const FLAGS: Record<string, string> = { gates: 'gate', header: 'no-header' };

function flagOf({ name, value }: OptionRef): string {
  const words = name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`).replaceAll('.', '-');
  const flag = `--${Object.hasOwn(FLAGS, name) ? FLAGS[name] : words}`;
  return value === undefined || typeof value === 'boolean' ? flag : `${flag} ${shellWord(String(value))}`;
}

/** So that advice can be pasted into a shell. */
const shellWord = (text: string) =>
  /^[\w.,:=/@+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

/** A message with its options as flags. */
export const withFlags = (message: Message, { spell }: Workflows) =>
  spell(message, flagOf, (words) => `\`chronosplit ${words}\``);
