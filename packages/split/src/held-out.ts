import {
  compareCodePoints,
  formatShare,
  hashText,
  InputError,
  normalizeText,
  plural,
  quoteList,
  type Warning,
} from '@chronosplit/core';
import type { SplitSettings } from './settings';

/** All that choosing held-out users needs to know of the data. Shards' lists can be joined. */
export interface UserSurvey {
  all: readonly string[];
  /** Those with an eligible window. */
  eligible: readonly string[];
}

export interface HeldOut {
  /** In code point order. */
  users: string[];
  warnings: Warning[];
}

const FEWEST_USERS = 5;

/** The users who never train: those listed, or a share chosen by hash so that row order cannot matter. */
export function chooseHeldOut(
  survey: UserSurvey,
  { holdout, seed }: Pick<SplitSettings, 'holdout' | 'seed'>,
): HeldOut {
  if (typeof holdout !== 'number') return checkListed(survey, holdout);
  const total = survey.eligible.length;
  if (total < FEWEST_USERS) {
    const message = `Nobody is held out: that takes ${FEWEST_USERS} users with an eligible window, and the data has ${total}. Scores will say nothing of new users.`;
    return { users: [], warnings: [{ code: 'too_few_users', message, details: { users: total } }] };
  }
  const users = firstByHash(survey.eligible, seed, heldOutCount(total, holdout));
  return { users: users.sort(compareCodePoints), warnings: [] };
}

function heldOutCount(total: number, percent: number): number {
  const [least, most] = usualRange(total);
  return Math.min(Math.max(Math.floor((percent * total + 50) / 100), least), most);
}

const usualRange = (total: number) => [Math.ceil(total / 10), Math.floor(total / 5)];

function firstByHash(users: readonly string[], seed: number, count: number): string[] {
  const hashOf = (user: string) => hashText(`${seed}:${user}`);
  // Six bytes fit a float, so a native sort finds the threshold; whole hashes only break ties.
  const prefixes = Float64Array.from(users, (user) => {
    const hash = hashOf(user);
    let prefix = 0;
    for (let i = 0; i < 6; i++) prefix = prefix * 256 + hash[i];
    return prefix;
  });
  const threshold = prefixes.slice().sort()[count - 1];
  const tied = users.filter((_, index) => prefixes[index] === threshold);
  tied.sort((a, b) => compareBytes(hashOf(a), hashOf(b)));
  return [...users.filter((_, index) => prefixes[index] < threshold), ...tied].slice(0, count);
}

function compareBytes(a: Uint8Array, b: Uint8Array): number {
  const differsAt = a.findIndex((byte, index) => byte !== b[index]);
  return differsAt < 0 ? 0 : a[differsAt] - b[differsAt];
}

function checkListed({ all, eligible }: UserSurvey, listed: readonly string[]): HeldOut {
  const users = new Set(listed.map(normalizeText));
  const known = new Set(all);
  const unknown = [...users].filter((user) => !known.has(user));
  if (unknown.length) {
    // A misspelt name would let the user who was meant train.
    throw new InputError(
      'unknown_user',
      `The data has no user ${quoteList(unknown)} to hold out.`,
      `Correct the list of held-out users; users look like ${quoteList(all, 3)}.`,
    );
  }
  const count = eligible.filter((user) => users.has(user)).length;
  return { users: [...users].sort(compareCodePoints), warnings: shareWarnings(count, eligible.length) };
}

function shareWarnings(count: number, total: number): Warning[] {
  const [least, most] = usualRange(total);
  if (count >= least && count <= most) return [];
  const message = `${plural(count, 'user')} of ${total} (${formatShare(count / total)}) held out; the policy asks for 10 to 20%.`;
  return [{ code: 'held_out_share', message, details: { count, total } }];
}
