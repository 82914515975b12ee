import { closest, distance } from 'fastest-levenshtein';

/** A name's words in lower case, joined by spaces: `userID` and `User_id` are both `user id`. */
function wordsOf(name: string): string {
  const parted = name.normalize('NFC').replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2');
  return (parted.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join(' ');
}

/** Allows one edit for every four letters, up to two. Two swapped letters count as one edit. */
function isMisspelling(given: string, candidate: string): boolean {
  const [a, b] = [given, candidate].map((words) => words.replaceAll(' ', ''));
  const isAnagram = [...a].sort().join('') === [...b].sort().join('');
  const slips = distance(a, b) - Number(isAnagram);
  return slips <= Math.min(2, Math.floor(Math.max(a.length, b.length) / 4));
}

function isPartOf(given: string, candidate: string): boolean {
  const words = candidate.split(' ');
  return given.split(' ').every((word) => words.includes(word));
}

function nearest(name: string, candidates: readonly string[], fits: (words: string) => boolean) {
  const fitting = candidates.filter((candidate) => fits(wordsOf(candidate)));
  return fitting.length ? closest(name, fitting) : undefined;
}

const misspelt = (name: string, candidates: readonly string[]) =>
  nearest(name, candidates, (words) => isMisspelling(wordsOf(name), words));

/** The candidate that `name` is a misspelling or a part of, if there is one. */
export function likeliest(name: string, candidates: readonly string[]): string | undefined {
  return misspelt(name, candidates) ?? nearest(name, candidates, (words) => isPartOf(wordsOf(name), words));
}

/** What people call the columns that we look for, as words. The first that fits is a name's role. */
const ROLES = [
  /^(row ?(id|index|number)|index|unnamed \d+)$/,
  /\b(end|stop|finish)(ed)? ?(ts|time|timestamp|date|datetime|at)?( utc)?$|^until$/,
  /\b((start|begin)(ed)? ?(ts|time|date)?|ts|time ?stamp|date|(date ?)?time|\w+ed at)( utc)?$|^from$/,
  /\b(confidence|conf)$/,
  /^p |\bprob(a|s|ability|abilities)?\b/,
  /\b(preds?|predict(ed|ions?)|y ?hat|forecast)\b/,
  /\b(label|class|target|activity|category|truth|outcome)s?( id| name)?$|^(y ?true|actual|y)$/,
  /\b(user|subject|participant|customer|patient|person|device) ?(id|name|no|number)?$|^uid$/,
  /\bsession ?(id|name|no|number)?$/,
];

const roleOf = (words: string) => ROLES.find((role) => role.test(words));

/** The column to offer for an option that names none: a near spelling of `name`, or one named for the option's role. */
export function likeliestColumn(
  name: string,
  columns: readonly string[],
  optionName: string,
): string | undefined {
  const role = roleOf(wordsOf(optionName).replace(/^block | column$/g, ''));
  if (!role) return likeliest(name, columns);
  const free = columns.filter((column) => (roleOf(wordsOf(column)) ?? role) === role);
  // If there is a column `z`, `y` is an axis and not the label.
  const hasAxes = columns.some((column) => wordsOf(column) === 'z');
  return (
    misspelt(name, free) ??
    nearest(name, free, (words) => role.test(words) && !(hasAxes && words === 'y')) ??
    likeliest(name, free)
  );
}
