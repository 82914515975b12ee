import { formatCount, InputError, quoteList, type Warning } from './errors';
import { type Message, msg, option } from './message';
import { isMissingValue, parseDecimal } from './text';

/** An evaluation holds full confusion matrices, which grow with the square of this. */
export const MAX_CLASSES = 2000;

export function tooManyClassesFix(optionName: string): Message {
  const orRegression = msg` If it is a quantity, split and evaluate it with ${option('task', 'regression')}.`;
  return msg`Check that ${option(optionName)} names the class column, and not an id.${optionName.endsWith('label') ? orRegression : ''}`;
}

export function checkClassCount(labels: readonly string[], optionName = 'label', column?: string): void {
  if (labels.length <= MAX_CLASSES) return;
  throw new InputError(
    'too_many_classes',
    `The labels have ${formatCount(labels.length)} distinct values (${quoteList(labels, 3)}); the limit is ${formatCount(MAX_CLASSES)} classes.`,
    tooManyClassesFix(optionName),
    { column },
  );
}

const looseLabel = (label: string) =>
  label
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\p{Cc}|\.$/gu, '');

/** Labels are never retyped, so spellings that were probably meant otherwise get a warning. */
export function suspiciousClasses(classes: readonly string[]): Warning[] {
  const warnings: Warning[] = [];
  const spellings = new Map<string | number, string[]>();
  for (const label of classes) {
    const key = Number.isNaN(parseDecimal(label)) ? looseLabel(label) : Number(label);
    spellings.set(key, [...(spellings.get(key) ?? []), label]);
  }
  const similar = [...spellings.values()].filter((labels) => labels.length > 1).flat();
  if (similar.length) {
    warnings.push({
      code: 'similar_labels',
      message: `The labels ${quoteList(similar, 6)} differ only in letter case, a stray mark or how a number is written, and count as separate classes. If they are the same class, spell them alike.`,
      details: { labels: similar },
    });
  }
  const placeholders = classes.filter(isMissingValue);
  if (placeholders.length) {
    warnings.push({
      code: 'label_looks_missing',
      message: `The label ${quoteList(placeholders)} counts as a class. If it means "no label", leave those cells empty.`,
      details: { labels: placeholders },
    });
  }
  return warnings;
}
