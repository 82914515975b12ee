// Messages name options as data. The page spells each by its field's label.
import type { MessageFields, MessagePart, OptionRef } from '@chronosplit/workflows/internal';
import { formatSetting } from '../format';
import { UNWORDED, wordingOf } from './fields';
import { JOBS } from './jobs';

/** The field that holds an option such as `exclusion.scope`. */
export const fieldOf = ({ name }: OptionRef) => name.split('.')[0];

function spellOption(option: OptionRef, kind?: string): string {
  const { value } = option;
  const { label, words, none } = wordingOf(fieldOf(option), kind);
  if (value === undefined || value === true) return `“${label}”`;
  if (value === false) return `“${label}” turned off`;
  if (none && String(value) === '') return `“${none}”`;
  return `“${label}” as ${words?.[String(value)] ?? formatSetting(value)}`;
}

const spellCommand = (words: string) => `“${JOBS[words.replace(' ', '-')]?.title ?? words}”`;

/** What an earlier server stored has flags in its text. Quoted text is a user's, and is left alone. */
function partsOfFlags(message: string): MessagePart[] {
  return message.split(/("(?:[^"\\]|\\.)*"|(?<=^|[\s(])--[a-z-]+)/).map((piece) => {
    const name = piece.slice(2).replace(/-(.)/g, (_, letter) => letter.toUpperCase());
    return piece.startsWith('--') && wordingOf(name).section !== UNWORDED ? { name } : piece;
  });
}

export const partsOf = ({ message, parts }: MessageFields) => parts ?? partsOfFlags(message);

export function inPageWords(message: MessageFields, kind?: string): string {
  return partsOf(message)
    .map((part) =>
      typeof part === 'string'
        ? part
        : 'command' in part
          ? spellCommand(part.command)
          : spellOption(part, kind),
    )
    .join('');
}
