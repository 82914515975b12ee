import {
  checkClassCount,
  durationOption,
  InputError,
  inBlocks,
  indexAll,
  MISSING,
  normalizeText,
  orderClasses,
  parseDuration,
  type Reason,
  reasonCode,
  type Screening,
  shareable,
  suspiciousClasses,
  type Task,
  type TextColumn,
  taskOf,
  type Warning,
  type Windows,
} from '@chronosplit/core/internal';
import * as z from 'zod';
import { type BlockFacts, blockWarnings, labelFromBlocks } from './block-labels';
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

interface ScreeningInputs {
  blocks?: Blocks;
  /** Default: classification. */
  task?: Task;
  /** When the windows are a shard, the classes of the whole. */
  classes?: string[];
}

/** Gives each window its truth and the first reason, if any, that keeps it out of training. */
export function screenWindows(
  windows: Windows,
  settings: Partial<ExclusionSettings> & ScreeningInputs = {},
): ScreenedWindows {
  const { blocks, rejectLabel = DEFAULT_EXCLUSION.rejectLabel } = settings;
  const { minBlockDuration = DEFAULT_EXCLUSION.minBlockDuration } = settings;
  const hasClasses = taskOf(settings) === 'classification';
  const labels = hasClasses ? (blocks?.label ?? windows.label) : markLabelled(windows);
  if (!labels) throw new InputError('missing_labels', 'These windows have no labels.', 'Pass label blocks.');
  checkClassCount(labels.values, blocks ? 'blockLabel' : 'label');

  const reason = windows.dropped.slice();
  let codes = labels.codes;
  if (blocks) {
    codes = shareable(Int32Array, windows.count);
    labelFromBlocks(windows, blocks, codes, reason);
  }
  const isClass = new Uint8Array(labels.values.length || 1);
  const rejectCode = labels.values.indexOf(normalizeText(rejectLabel));
  const isShort = shortSessions(windows, parseDuration(minBlockDuration));
  const droppedLabels = applyRules(windows, codes, reason, isClass, { rejectCode, isShort });

  const classes = settings.classes ?? orderClasses(labels.values.filter((_, code) => isClass[code]));
  const classOf = indexAll(labels.values, classes);
  // Usually every label is a class already, in class order, and the column serves as it is.
  if (hasClasses && (droppedLabels > 0 || classOf.some((code, label) => code !== label))) {
    codes = toTruths(codes, classOf, windows.dropped, blocks ? codes : shareable(Int32Array, windows.count));
  }
  const notApplied: Reason[] = blocks ? [] : ['multiple_blocks', 'partial_block'];
  if (!windows.missingCritical) notApplied.push('missing_critical');
  if (!windows.sessions?.user.length) notApplied.push('short_session');
  return {
    reason,
    truth: { values: classes, codes },
    target: windows.target && toTargets(windows.target, codes),
    notApplied,
    // Lazy, because a single shard's warnings are never used.
    get warnings() {
      return screeningWarnings(windows.user.values, classes, blocks);
    },
  };
}

/** Stands in for the classes of a task that has none: 0 for a row with a truth. */
function markLabelled({ count, dropped, target }: Windows): TextColumn {
  const codes = shareable(Int32Array, count);
  for (let row = 0; row < count; row++) {
    if (dropped[row] !== 0 || (target !== undefined && Number.isNaN(target[row]))) codes[row] = MISSING;
  }
  return { codes, values: [] };
}

function toTargets(labels: Float64Array, truth: Int32Array): Float64Array {
  const targets = shareable(Float64Array, labels.length);
  // Adding 0 turns -0 into 0, so that equal labels have equal bits.
  for (let row = 0; row < labels.length; row++)
    targets[row] = truth[row] === MISSING ? Number.NaN : labels[row] + 0;
  return targets;
}

export function screeningWarnings(
  users: readonly string[],
  classes: readonly string[],
  blocks?: BlockFacts,
): Warning[] {
  return [...(blocks ? blockWarnings(users, blocks) : []), ...suspiciousClasses(classes)];
}

/** Fills in `reason` and `isClass`, and gives the number of dropped rows that have a label. */
function applyRules(
  { count, rejected, missingCritical, sessions }: Windows,
  labels: Int32Array,
  reason: Uint8Array,
  isClass: Uint8Array,
  { rejectCode, isShort }: { rejectCode: number; isShort: Uint8Array },
): number {
  const sessionOf = sessions?.ofRow;
  const [unlabeled, isRejected] = [reasonCode('unlabeled'), reasonCode('rejected')];
  const [lacksCritical, inShortSession] = [reasonCode('missing_critical'), reasonCode('short_session')];
  let droppedLabels = 0;
  inBlocks(count, (from, to) => {
    for (let row = from; row < to; row++) {
      const label = labels[row];
      if (reason[row]) droppedLabels += +(label >= 0);
      else if (label < 0) reason[row] = unlabeled;
      else if (label === rejectCode) reason[row] = isRejected;
      else {
        isClass[label] = 1;
        if (rejected !== undefined && rejected[row] !== 0) reason[row] = isRejected;
        else if (missingCritical !== undefined && missingCritical[row] !== 0) reason[row] = lacksCritical;
        else if (sessionOf !== undefined && sessionOf[row] >= 0 && isShort[sessionOf[row]] !== 0)
          reason[row] = inShortSession;
      }
    }
  });
  return droppedLabels;
}

function toTruths(
  labels: Int32Array,
  classOf: Int32Array,
  dropped: Uint8Array,
  truths: Int32Array,
): Int32Array {
  for (let row = 0; row < labels.length; row++) {
    truths[row] = labels[row] === MISSING || dropped[row] !== 0 ? MISSING : classOf[labels[row]];
  }
  return truths;
}

function shortSessions({ sessions }: Windows, shortest: number): Uint8Array {
  if (!sessions) return new Uint8Array(0);
  const { firstStart, lastEnd } = sessions;
  return new Uint8Array(firstStart.length).map((_, session) =>
    Number(lastEnd[session] - firstStart[session] < shortest),
  );
}
