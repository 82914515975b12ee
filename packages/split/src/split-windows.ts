import {
  conflictingOptions,
  InputError,
  type Message,
  msg,
  option,
  parseDuration,
  type Screening,
  type Warning,
  type Windows,
} from '@chronosplit/core/internal';
import { assignWindows, type Placement } from './assign';
import { type Cuts, moveCutsToSessionStarts, perUserCuts, type Ratios, sameCuts } from './cuts';
import {
  type EarlierCut,
  earliestCuts,
  extensionWarnings,
  laterCuts,
  usersUnseenAgain,
} from './earlier-cuts';
import { countStarts, GlobalCutSearch, type GlobalCuts } from './global-cuts';
import { chooseHeldOut, type HoldOutHistory } from './held-out';
import { DEFAULT_SPLIT, type SplitSettings } from './settings';
import { type EligibleWindows, surveyEligible } from './survey';

/** What the splits that one extends have settled. */
export interface EarlierSplits extends HoldOutHistory {
  /** Absent from the first extensions, whose cuts were made afresh. */
  cuts?: EarlierCut[];
}

/** All that placing one user's windows needs to know of the other users. */
export interface AcrossUsers {
  heldOutUsers: string[];
  /** With the global-time strategy. */
  globalCuts?: GlobalCuts;
  /** In an extension. */
  earlierCuts?: EarlierCut[];
}

export interface PlacedUsers extends Placement {
  heldOutUsers: string[];
  /** For each user, 1 if they are held out. */
  isHeldOut: Uint8Array;
  cuts: Cuts;
  /** See `usersUnseenAgain`. */
  unseenAgain: string[];
}

export interface Assignment extends PlacedUsers {
  /** The users with an eligible window. */
  eligibleUsers: string[];
  warnings: Warning[];
}

/** Holds out users, then cuts each other user's windows in order of time. */
export function splitWindows(
  windows: Windows,
  screening: Screening,
  settings: SplitSettings = DEFAULT_SPLIT,
  history?: EarlierSplits,
): Assignment {
  checkSplitSettings(settings, Boolean(windows.sessions?.user.length));
  const eligible = surveyEligible(windows, screening.reason);
  const survey = { all: windows.user.values, eligible: eligible.users };
  const { users: heldOutUsers, warnings } = chooseHeldOut(survey, settings, history);
  const across: AcrossUsers = { heldOutUsers, earlierCuts: history?.cuts };
  if (settings.strategy === 'global-time') {
    const search = new GlobalCutSearch(settings, history?.cuts);
    const isHeldOut = markUsers(windows, heldOutUsers);
    while (search.bins) search.narrow([countStarts(windows, screening.reason, isHeldOut, search.bins)]);
    across.globalCuts = search.cuts;
  }
  const placed = placeUsers(windows, screening, settings, across, eligible);
  warnings.push(...extensionWarnings(settings, across.globalCuts, placed.unseenAgain));
  return { ...placed, eligibleUsers: eligible.users, warnings };
}

/** Cuts and places the windows of any set of whole users. */
export function placeUsers(
  windows: Windows,
  screening: Screening,
  settings: SplitSettings,
  { heldOutUsers, globalCuts, earlierCuts }: AcrossUsers,
  eligible: EligibleWindows = surveyEligible(windows, screening.reason),
): PlacedUsers {
  const isHeldOut = markUsers(windows, heldOutUsers);
  const counts = eligible.count.map((count, user) => (isHeldOut[user] ? 0 : count));
  const fresh = globalCuts
    ? sameCuts(counts.length, globalCuts)
    : perUserCuts(
        { windows, reason: screening.reason, counts, isOrdered: eligible.isOrdered },
        settings.ratios as Ratios,
      );
  if (settings.boundary === 'session' && windows.sessions)
    moveCutsToSessionStarts([fresh.validation, fresh.test], windows.sessions);
  const earliest = earlierCuts && earliestCuts(windows, earlierCuts, settings);
  const cuts = earliest ? laterCuts(fresh, earliest) : fresh;

  const gap = parseDuration(settings.gap);
  const { start, end } = eligible.earliest;
  const seenUser = isHeldOut.map((held, user) =>
    Number(!held && start[user] < cuts.validation[user] && end[user] + gap <= cuts.validation[user]),
  );
  const placement = assignWindows(windows, screening, cuts, seenUser, settings, earliest?.test);
  const unseenAgain = earliest ? usersUnseenAgain(windows, placement, earliest) : [];
  return { ...placement, heldOutUsers, isHeldOut, cuts, unseenAgain };
}

/** For each user of `windows`, 1 if they are among `names`. */
export function markUsers({ user }: Windows, names: readonly string[]): Uint8Array {
  const wanted = new Set(names);
  return new Uint8Array(user.values.length).map((_, code) => Number(wanted.has(user.values[code])));
}

export function checkSplitSettings(settings: SplitSettings, hasSessions: boolean): void {
  const { boundary, ratios, cuts } = settings;
  checkCutSettings(settings);
  if (ratios === null && !cuts) {
    throw new InputError(
      'invalid_options',
      'This policy has no ratios: it cuts at given times, and none are given.',
      msg`Give ${option('cuts')}, such as 2026-02-01,2026-03-01.`,
    );
  }
  if (boundary !== 'session') return;
  if (!hasSessions) {
    throw conflictingOptions(
      msg`${option('boundary', 'session')} needs sessions, and the data has none.`,
      msg`Name their column with ${option('session')}, or derive them with ${option('sessionGap')}.`,
    );
  }
}

/** The checks that need neither the data nor the times of one run. */
export function checkCutSettings({ strategy, boundary, ratios, cuts }: SplitSettings): void {
  const conflict = (problem: Message) => conflictingOptions(problem, 'Give only one of them.');
  if (cuts && ratios)
    throw conflict(msg`${option('cuts')} and ${option('ratios')} both say where the cuts are.`);
  if (ratios === null && strategy !== 'global-time')
    throw conflict(
      msg`${option('cuts')} and ${option('strategy', strategy)} cannot be combined: given cuts are the same for all users.`,
    );
  if (strategy === 'global-time' && boundary === 'session') {
    throw conflict(
      msg`${ratios ? option('strategy', 'global-time') : option('cuts')} and ${option('boundary', 'session')} cannot be combined: moving a cut for one user would make it no longer global.`,
    );
  }
}
