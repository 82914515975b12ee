import {
  conflictingOptions,
  parseDuration,
  type Screening,
  type Warning,
  type Windows,
} from '@chronosplit/core';
import { assignWindows, type Placement } from './assign';
import { type Cuts, moveCutsToSessionStarts, perUserCuts, sameCuts } from './cuts';
import { countStarts, GlobalCutSearch, type GlobalCuts } from './global-cuts';
import { chooseHeldOut, type HoldOutHistory } from './held-out';
import { DEFAULT_SPLIT, type SplitSettings } from './settings';
import { type EligibleWindows, surveyEligible } from './survey';

/** All that placing one user's windows needs to know of the other users. */
export interface AcrossUsers {
  heldOutUsers: string[];
  /** With the global-time strategy. */
  globalCuts?: GlobalCuts;
}

export interface PlacedUsers extends Placement {
  heldOutUsers: string[];
  /** For each user, 1 if they are held out. */
  isHeldOut: Uint8Array;
  cuts: Cuts;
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
  history?: HoldOutHistory,
): Assignment {
  checkSplitSettings(settings, Boolean(windows.sessions?.user.length));
  const eligible = surveyEligible(windows, screening.reason);
  const survey = { all: windows.user.values, eligible: eligible.users };
  const { users: heldOutUsers, warnings } = chooseHeldOut(survey, settings, history);
  const across: AcrossUsers = { heldOutUsers };
  if (settings.strategy === 'global-time') {
    const search = new GlobalCutSearch(settings.ratios);
    const isHeldOut = markUsers(windows, heldOutUsers);
    while (search.bins) search.narrow([countStarts(windows, screening.reason, isHeldOut, search.bins)]);
    across.globalCuts = search.cuts;
  }
  const placed = placeUsers(windows, screening, settings, across, eligible);
  return { ...placed, eligibleUsers: eligible.users, warnings };
}

/** Cuts and places the windows of any set of whole users. */
export function placeUsers(
  windows: Windows,
  screening: Screening,
  settings: SplitSettings,
  { heldOutUsers, globalCuts }: AcrossUsers,
  eligible: EligibleWindows = surveyEligible(windows, screening.reason),
): PlacedUsers {
  const isHeldOut = markUsers(windows, heldOutUsers);
  const counts = eligible.count.map((count, user) => (isHeldOut[user] ? 0 : count));
  const cuts = globalCuts
    ? sameCuts(counts.length, globalCuts)
    : perUserCuts(
        { windows, reason: screening.reason, counts, isOrdered: eligible.isOrdered },
        settings.ratios,
      );
  if (settings.boundary === 'session' && windows.sessions) moveCutsToSessionStarts(cuts, windows.sessions);

  const gap = parseDuration(settings.gap);
  const { start, end } = eligible.earliest;
  const seenUser = isHeldOut.map((held, user) =>
    Number(!held && start[user] < cuts.validation[user] && end[user] + gap <= cuts.validation[user]),
  );
  return { ...assignWindows(windows, screening, cuts, seenUser, settings), heldOutUsers, isHeldOut, cuts };
}

/** For each user of `windows`, 1 if they are among `names`. */
export function markUsers({ user }: Windows, names: readonly string[]): Uint8Array {
  const wanted = new Set(names);
  return new Uint8Array(user.values.length).map((_, code) => Number(wanted.has(user.values[code])));
}

export function checkSplitSettings({ strategy, boundary }: SplitSettings, hasSessions: boolean): void {
  if (boundary !== 'session') return;
  if (strategy === 'global-time') {
    throw conflictingOptions(
      '--strategy global-time and --boundary session cannot be combined: moving a cut for one user would make it no longer global.',
      'Give only one of them.',
    );
  }
  if (!hasSessions) {
    throw conflictingOptions(
      '--boundary session needs sessions, and the data has none.',
      'Name their column with --session, or derive them with --session-gap.',
    );
  }
}
