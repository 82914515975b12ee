// Messages name options and commands as data, so that each interface can spell them its own way.

/** An option by its camelCase schema key, with the value to give it if the message suggests one. */
export interface OptionRef {
  name: string;
  value?: string | number | boolean | readonly string[];
}

/** A command by its words, such as `verify` or `benchmark split`. */
export interface CommandRef {
  command: string;
}

/** A string is final text: nothing is ever looked for in it, so it may hold anything that a user wrote. */
export type MessagePart = string | OptionRef | CommandRef;

/**
 * Plain data, so it survives JSON and structured cloning. Build one with `msg`. It is no symbol: that type only makes
 * the compiler refuse it after `+` and in a plain template, where it would become "[object Object]".
 */
export type Message = string | (readonly MessagePart[] & symbol);

const fromParts = (parts: readonly MessagePart[]) => parts as Message;

export type Spelling = (option: OptionRef) => string;

/** A message as results and errors carry it. */
export interface MessageFields {
  /** With options spelt as the library takes them. */
  message: string;
  /** The options that the message names. */
  options?: OptionRef[];
  /** The message in pieces, for `spell`. Absent if it names no option or command. */
  parts?: readonly MessagePart[];
}

export const option = (name: string, value?: OptionRef['value']) =>
  fromParts([value === undefined ? { name } : { name, value }]);

export const command = (words: string) => fromParts([{ command: words }]);

/** A template tag: msg`Give ${option('timeFormat', 'day-first')}.` */
export function msg(texts: TemplateStringsArray, ...values: (Message | number)[]): Message {
  return joinMessages(
    texts.flatMap((text, index) => {
      const value = values[index] ?? '';
      return [text, typeof value === 'number' ? String(value) : value];
    }),
  );
}

/** Like `Array.join`. Gives a string if no message names an option or command. */
export function joinMessages(messages: readonly Message[], separator = ''): Message {
  const parts: MessagePart[] = [];
  for (const part of messages.flatMap((message, index) => [index ? separator : '', message].flat())) {
    if (typeof part === 'string' && typeof parts.at(-1) === 'string') parts.push(parts.pop() + part);
    else if (part !== '') parts.push(part);
  }
  return parts.every((part) => typeof part === 'string') ? parts.join('') : fromParts(parts);
}

const librarySpelling: Spelling = ({ name, value }) =>
  value === undefined ? `\`${name}\`` : `\`${name}: ${JSON.stringify(value)}\``;

export function spell(
  message: string | readonly MessagePart[],
  spelling: Spelling = librarySpelling,
  spellCommand = (words: string) => `\`${words}\``,
): string {
  if (typeof message === 'string') return message;
  return message
    .map((part) =>
      typeof part === 'string' ? part : 'command' in part ? spellCommand(part.command) : spelling(part),
    )
    .join('');
}

/** Each option and value once, in the order in which the message names them. */
export function optionsIn(message: Message): OptionRef[] {
  const named = [message].flat().filter((part) => typeof part !== 'string' && 'name' in part);
  return [...new Map(named.map((each) => [JSON.stringify(each), each])).values()];
}

/** To spread into a warning: `{ code, ...messageFields(msg`…`) }`. */
export function messageFields(message: Message): MessageFields {
  if (typeof message === 'string') return { message };
  return { message: spell(message), options: optionsIn(message), parts: message };
}

/** The message of an error or a warning, to spell or to build on. */
export const messageOf = ({ message, parts }: MessageFields): Message => (parts ? fromParts(parts) : message);
