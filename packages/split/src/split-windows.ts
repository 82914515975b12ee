import {
  conflictingOptions,
  groupOffsets,
  type Screening,
  type Warning,
  type Windows,
} from '@chronosplit/core';
import { assignWindows, type Placement } from './assign';
import { type Cuts, eligibleStarts, globalCuts, moveCutsToSessionStarts, perUserCuts } from './cuts';
import { chooseHeldOut } from './held-out';
import { DEFAULT_SPLIT, type SplitSettings } from './settings';

export interface Assignment extends Placement {
  heldOutUsers: string[];
  cuts: Cuts;
  warnings: Warning[];
}

/** Holds out users, then cuts each other user's windows in order of time. */
export function splitWindows(
  windows: Windows,
  screening: Screening,
  settings: SplitSettings = DEFAULT_SPLIT,
): Assignment {
  const { sessions } = windows;
  checkSplitSettings(settings, Boolean(sessions?.user.length));
  const all = windows.user.values;
  const offsets = groupOffsets(windows.user.codes, all.length, screening.reason);
  const eligibleCounts = offsets.subarray(1).map((end, user) => end - offsets[user]);

  // Only this step and the global-time cuts look across users.
  const heldOut = chooseHeldOut(
    { all, eligible: all.filter((_, user) => eligibleCounts[user] > 0) },
    settings,
  );

  const heldOutNames = new Set(heldOut.users);
  const isHeldOut = Uint8Array.from(all, (name) => Number(heldOutNames.has(name)));
  const cutCounts = eligibleCounts.map((count, user) => (isHeldOut[user] ? 0 : count));
  const findCuts = settings.strategy === 'global-time' ? globalCuts : perUserCuts;
  const cuts = findCuts(eligibleStarts(windows, screening.reason, cutCounts), settings.ratios);
  if (settings.boundary === 'session' && sessions) moveCutsToSessionStarts(cuts, sessions);

  const placement = assignWindows(windows, screening, cuts, isHeldOut, settings);
  return { ...placement, heldOutUsers: heldOut.users, cuts, warnings: heldOut.warnings };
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
