import {
  checkClassCount,
  durationOption,
  ELIGIBLE,
  InputError,
  indexAll,
  MISSING,
  normalizeText,
  orderClasses,
  parseDuration,
  type Reason,
  reasonCode,
  recode,
  type Screening,
  shareable,
  suspiciousClasses,
  type Warning,
  type Windows,
} from '@chronosplit/core';
import * as z from 'zod';
import { blockWarnings, labelFromBlocks } from './block-labels';
import type { Blocks } from './blocks';

export const exclusionOptions = z.strictObject({
  minBlockDuration: durationOption.optional(),
  rejectLabel: z.string().optional(),
});
export type ExclusionSettings = Required<z.input<typeof exclusionOptions>>;

export const DEFAULT_EXCLUSION: ExclusionSettings = { minBlockDuration: '3m', rejectLabel: 'Mixed/Unknown' };

export interface ScreenedWindows extends Screening {
  /** Rules that lacked their input, which is not the same as excluding nothing. */
  notApplied: Reason[];
  warnings: Warning[];
}

/** Gives each window its truth and the first reason, if any, that keeps it out of training. */
export function screenWindows(
  windows: Windows,
  settings: Partial<ExclusionSettings> & { blocks?: Blocks } = {},
): ScreenedWindows {
  const { blocks, rejectLabel = DEFAULT_EXCLUSION.rejectLabel } = settings;
  const { minBlockDuration = DEFAULT_EXCLUSION.minBlockDuration } = settings;
  const labels = blocks?.label ?? windows.label;
  if (!labels) throw new InputError('missing_labels', 'These windows have no labels.', 'Pass label blocks.');
  checkClassCount(labels.values, blocks ? '--block-label' : '--label');

  const reason = windows.dropped.slice();
  const codes = shareable(Int32Array, windows.count);
  if (blocks) labelFromBlocks(windows, blocks, codes, reason);
  else codes.set(labels.codes);
  const isClass = new Uint8Array(labels.values.length);
  applyRules(windows, codes, reason, isClass, {
    rejectCode: labels.values.indexOf(normalizeText(rejectLabel)),
    isShort: shortSessions(windows, parseDuration(minBlockDuration)),
  });

  const classes = orderClasses(labels.values.filter((_, code) => isClass[code]));
  const notApplied: Reason[] = blocks ? [] : ['multiple_blocks', 'partial_block'];
  if (!windows.missingCritical) notApplied.push('missing_critical');
  if (!windows.sessions?.user.length) notApplied.push('short_session');
  return {
    reason,
    truth: { values: classes, codes: recode(codes, indexAll(labels.values, classes)) },
    notApplied,
    warnings: [...(blocks ? blockWarnings(windows, blocks) : []), ...suspiciousClasses(classes)],
  };
}

function applyRules(
  { count, rejected, missingCritical, sessions }: Windows,
  labels: Int32Array,
  reason: Uint8Array,
  isClass: Uint8Array,
  { rejectCode, isShort }: { rejectCode: number; isShort: Uint8Array },
): void {
  const sessionOf = sessions?.ofRow;
  const [unlabeled, isRejected] = [reasonCode('unlabeled'), reasonCode('rejected')];
  const [lacksCritical, inShortSession] = [reasonCode('missing_critical'), reasonCode('short_session')];
  for (let row = 0; row < count; row++) {
    const label = labels[row];
    if (reason[row] !== ELIGIBLE || label === MISSING || label === rejectCode) {
      if (reason[row] === ELIGIBLE) reason[row] = label === MISSING ? unlabeled : isRejected;
      labels[row] = MISSING;
      continue;
    }
    isClass[label] = 1;
    if (rejected?.[row]) reason[row] = isRejected;
    else if (missingCritical?.[row]) reason[row] = lacksCritical;
    else if (sessionOf && sessionOf[row] !== MISSING && isShort[sessionOf[row]]) reason[row] = inShortSession;
  }
}

function shortSessions({ sessions }: Windows, shortest: number): Uint8Array {
  if (!sessions) return new Uint8Array(0);
  const { firstStart, lastEnd } = sessions;
  return new Uint8Array(firstStart.length).map((_, session) =>
    Number(lastEnd[session] - firstStart[session] < shortest),
  );
}
