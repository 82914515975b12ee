import {
  conflictingOptions,
  parseDuration,
  type Screening,
  type Warning,
  type Windows,
} from '@chronosplit/core';
import { assignWindows, type Placement } from './assign';
import { type Cuts, globalCuts, moveCutsToSessionStarts, perUserCuts } from './cuts';
import { chooseHeldOut, type HoldOutHistory } from './held-out';
import { DEFAULT_SPLIT, type SplitSettings } from './settings';
import { surveyEligible } from './survey';

export interface Assignment extends Placement {
  heldOutUsers: string[];
  /** The users with an eligible window. */
  eligibleUsers: string[];
  cuts: Cuts;
  warnings: Warning[];
}

/** Holds out users, then cuts each other user's windows in order of time. */
export function splitWindows(
  windows: Windows,
  screening: Screening,
  settings: SplitSettings = DEFAULT_SPLIT,
  history?: HoldOutHistory,
): Assignment {
  const { sessions } = windows;
  checkSplitSettings(settings, Boolean(sessions?.user.length));
  const all = windows.user.values;
  const eligible = surveyEligible(windows, screening.reason);

  // Only this step and the global-time cuts look across users.
  const eligibleUsers = all.filter((_, user) => eligible.count[user] > 0);
  const heldOut = chooseHeldOut({ all, eligible: eligibleUsers }, settings, history);

  const heldOutNames = new Set(heldOut.users);
  const isHeldOut = Uint8Array.from(all, (name) => Number(heldOutNames.has(name)));
  const counts = eligible.count.map((count, user) => (isHeldOut[user] ? 0 : count));
  const findCuts = settings.strategy === 'global-time' ? globalCuts : perUserCuts;
  const cuts = findCuts(
    { windows, reason: screening.reason, counts, isOrdered: eligible.isOrdered },
    settings.ratios,
  );
  if (settings.boundary === 'session' && sessions) moveCutsToSessionStarts(cuts, sessions);

  const gap = parseDuration(settings.gap);
  const { start, end } = eligible.earliest;
  const seenUser = isHeldOut.map((held, user) =>
    Number(!held && start[user] < cuts.validation[user] && end[user] + gap <= cuts.validation[user]),
  );
  const placement = assignWindows(windows, screening, cuts, seenUser, settings);
  return { ...placement, heldOutUsers: heldOut.users, eligibleUsers, cuts, warnings: heldOut.warnings };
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
