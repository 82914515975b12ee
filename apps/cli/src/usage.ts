import type { CommanderError } from 'commander';

/** Our wording for a command line that cannot be parsed. Commander gives the word at fault only inside its own. */
export function usageMessage({ code, message }: CommanderError): string {
  const word = /'(.*)'/s.exec(message)?.[1] ?? '';
  const guess = /\n\(Did you mean (.*)\?\)$/.exec(message)?.[1];
  const advice = guess ? ` Did you mean ${guess}?` : '';
  const problems: Record<string, string> = {
    'commander.unknownOption': `There is no flag ${word}.${advice}`,
    'commander.unknownCommand': `There is no command ${JSON.stringify(word)}.${advice}`,
    'commander.optionMissingArgument': `${word.split(' ')[0]} needs a value.`,
    'commander.excessArguments':
      'There are more arguments than this command takes. Put quotes around a glob, or a value with spaces.',
  };
  return `${problems[code] ?? 'This command line cannot be read.'}\nSee --help for the commands and their options.`;
}
