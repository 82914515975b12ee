// What an extension takes from the splits before it. Labels that arrive late shift the ranks, and a cut that
// followed them backwards would put rows that a model has trained on into the test set.
import {
  formatTime,
  indexAll,
  messageFields,
  msg,
  option,
  parseTime,
  plural,
  quoteList,
  TEST,
  TimeReader,
  type Warning,
  type Windows,
} from '@chronosplit/core/internal';
import * as z from 'zod';
import { type Cuts, moveCutPastSessions, moveCutsToSessionStarts, sameCuts } from './cuts';
import type { GlobalCuts } from './global-cuts';
import type { SplitSettings } from './settings';

const time = z.iso.datetime();

/** The latest cuts so far of a user who has trained. */
export const earlierCut = z.object({
  user: z.string(),
  /** When their first validation and test windows started. */
  validation: time,
  test: time,
  /**
   * Only with whole sessions, which may have begun before those windows: when the last training and validation
   * windows ended, plus the gap. The cuts lay between these times and those above.
   */
  trainEnd: time.optional(),
  validationEnd: time.optional(),
});
export type EarlierCut = z.output<typeof earlierCut>;

/** Each field in microseconds, indexed like `entries`. */
export function earlierTimes(entries: readonly EarlierCut[]) {
  const read = (pick: (entry: EarlierCut) => string) => {
    const reader = new TimeReader('cuts', {});
    const micros = reader.beginBatch(0, entries.length);
    entries.forEach((entry, index) => {
      reader.setText(index, pick(entry));
    });
    return micros;
  };
  return {
    validation: read(({ validation }) => validation),
    test: read(({ test }) => test),
    trainEnd: read(({ trainEnd, validation }) => trainEnd ?? validation),
    validationEnd: read(({ validationEnd, test }) => validationEnd ?? test),
  };
}

/** The earliest that each user's cuts may be: minus infinity for a user who has never trained. */
export function earliestCuts(
  windows: Windows,
  earlier: readonly EarlierCut[],
  { boundary }: SplitSettings,
): Cuts {
  const names = windows.user.values;
  const allCodes = indexAll(
    earlier.map(({ user }) => user),
    names,
  );
  const codes = allCodes.filter((code) => code >= 0);
  const times = earlierTimes(earlier.filter((_, index) => allCodes[index] >= 0));
  const cuts = sameCuts(names.length, [Number.NEGATIVE_INFINITY, Number.NEGATIVE_INFINITY]);
  codes.forEach((user, index) => {
    cuts.validation[user] = times.validation[index];
    cuts.test[user] = times.test[index];
  });
  const { sessions } = windows;
  if (boundary !== 'session' || !sessions) return cuts;

  // A session that has grown across an earlier cut stays whole on the side that was trained on.
  const back = [cuts.validation.slice(), cuts.test.slice()];
  moveCutsToSessionStarts(back, sessions);
  [cuts.validation, cuts.test].forEach((cut, which) => {
    const usedUntil = which === 0 ? times.trainEnd : times.validationEnd;
    codes.forEach((user, index) => {
      if (back[which][user] >= usedUntil[index]) cut[user] = back[which][user];
    });
    moveCutPastSessions(cut, windows, sessions);
  });
  return { ...cuts, test: cuts.test.map((test, user) => Math.max(test, cuts.validation[user])) };
}

/** A user with no eligible window has no new cuts, and keeps the earlier ones. */
export function laterCuts(fresh: Cuts, earliest: Cuts): Cuts {
  const later = (name: keyof Cuts) =>
    earliest[name].map((time, user) =>
      Number.isNaN(fresh[name][user]) ? time : Math.max(fresh[name][user], time),
    );
  return { validation: later('validation'), test: later('test') };
}

/** Cuts that all users share must be no earlier than any user's, present or not. */
export function laterGlobalCuts(fresh: GlobalCuts, earlier: readonly EarlierCut[] = []): GlobalCuts {
  const { validation, test } = earlierTimes(earlier);
  const latest = (times: Float64Array, first: number) => times.reduce((a, b) => Math.max(a, b), first);
  return [latest(validation, fresh[0]), latest(test, fresh[1])];
}

export function givenCuts(cuts: readonly string[]): GlobalCuts {
  return [parseTime(cuts[0], 'cuts'), parseTime(cuts[1], 'cuts')];
}

/** The users who have trained before, and here have test windows and no training window. */
export function usersUnseenAgain(
  { user }: Windows,
  { split, seenUser }: { split: Uint8Array; seenUser: Uint8Array },
  earliest: Cuts,
): string[] {
  const isTested = new Uint8Array(seenUser.length);
  for (let row = 0; row < split.length; row++) if (split[row] === TEST) isTested[user.codes[row]] = 1;
  return user.values.filter(
    (_, code) => isTested[code] && !seenUser[code] && Number.isFinite(earliest.test[code]),
  );
}

export function extensionWarnings(
  { cuts }: SplitSettings,
  globalCuts: GlobalCuts | undefined,
  unseenAgain: readonly string[],
): Warning[] {
  const warnings: Warning[] = [];
  if (cuts && globalCuts && givenCuts(cuts).some((time, which) => time !== globalCuts[which])) {
    const used = globalCuts.map(formatTime);
    warnings.push({
      code: 'cuts_kept',
      ...messageFields(
        msg`The cuts are at ${used.join(' and ')}, not at ${option('cuts')}: an earlier split had come that far, and rows that trained there must not be tested.`,
      ),
      details: { cuts: used },
    });
  }
  if (unseenAgain.length) {
    warnings.push({
      code: 'unseen_user_trained_earlier',
      message: `${plural(unseenAgain.length, 'unseen user has', 'unseen users have')} trained in an earlier split: ${quoteList(unseenAgain)}. Only their windows from the earlier test cut on are tested, but they are not new to a model from that split.`,
      details: { count: unseenAgain.length },
    });
  }
  return warnings;
}
