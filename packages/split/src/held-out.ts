import {
  compareCodePoints,
  formatShare,
  hashText,
  InputError,
  msg,
  normalizeText,
  option,
  plural,
  quoteList,
  type Warning,
} from '@chronosplit/core/internal';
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

/** Who was and was not held out in earlier splits. Both lists are in code point order. */
export interface HoldOutHistory {
  heldOutUsers: string[];
  /** Those who had an eligible window and were not held out: a model may have trained on them. */
  neverHeldOutUsers: string[];
}

const NO_HISTORY: HoldOutHistory = { heldOutUsers: [], neverHeldOutUsers: [] };
const MIN_USERS = 5;

/** The history after a split. It keeps the users who were absent from that split, as they may return. */
export function holdOutHistory(
  eligible: readonly string[],
  heldOutUsers: string[],
  earlier = NO_HISTORY,
): HoldOutHistory {
  const heldOut = new Set(heldOutUsers);
  const others = new Set([...earlier.neverHeldOutUsers, ...eligible.filter((user) => !heldOut.has(user))]);
  return { heldOutUsers, neverHeldOutUsers: [...others].sort(compareCodePoints) };
}

/**
 * The users who never train: those listed, or a share chosen by hash so that row order cannot matter.
 * Nobody in `history` changes sides.
 */
export function chooseHeldOut(
  survey: UserSurvey,
  { holdout, seed }: Pick<SplitSettings, 'holdout' | 'seed'>,
  history = NO_HISTORY,
): HeldOut {
  const { eligible } = survey;
  const total = eligible.length;
  const users = new Set(history.heldOutUsers);
  const barred = new Set(history.neverHeldOutUsers);
  const present = () => eligible.filter((user) => users.has(user)).length;
  if (typeof holdout !== 'number') {
    for (const user of checkListed([...survey.all, ...users], holdout, barred)) users.add(user);
  } else if (total >= MIN_USERS) {
    const free = eligible.filter((user) => !users.has(user) && !barred.has(user));
    const wanted = Math.min(heldOutCount(total, holdout) - present(), free.length);
    if (wanted > 0) for (const user of firstByHash(free, seed, wanted)) users.add(user);
  } else if (users.size === 0) {
    const message = `Nobody is held out: that takes ${MIN_USERS} users with an eligible window, and the data has ${total}. Scores will say nothing of new users.`;
    return { users: [], warnings: [{ code: 'too_few_users', message, details: { users: total } }] };
  }
  return { users: [...users].sort(compareCodePoints), warnings: shareWarnings(present(), total) };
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

function checkListed(all: string[], listed: readonly string[], barred: ReadonlySet<string>): string[] {
  const users = [...new Set(listed.map(normalizeText))];
  const trained = users.filter((user) => barred.has(user));
  if (trained.length) {
    throw new InputError(
      'user_already_seen',
      `${quoteList(trained)} cannot be held out: an earlier snapshot let a model train on them.`,
      msg`Take them off the list, or start afresh without ${option('extend')}.`,
    );
  }
  const known = new Set(all);
  const unknown = users.filter((user) => !known.has(user));
  if (unknown.length) {
    // A misspelt name would let the user who was meant train.
    throw new InputError(
      'unknown_user',
      `The data has no user ${quoteList(unknown)} to hold out.`,
      `Correct the list of held-out users; users look like ${quoteList(all, 3)}.`,
    );
  }
  return users;
}

function shareWarnings(count: number, total: number): Warning[] {
  const [least, most] = usualRange(total);
  if (count >= least && count <= most) return [];
  const message = `${plural(count, 'user')} of ${total} (${formatShare(count / total)}) held out; the policy asks for 10 to 20%.`;
  return [{ code: 'held_out_share', message, details: { count, total } }];
}
