// The verdict, and warnings for the cases in which no alert does not mean no drift.
import {
  formatCount,
  formatShare,
  formatTime,
  type Message,
  messageFields,
  msg,
  option,
  plural,
  type Warning,
} from '@chronosplit/core/internal';
import { MIN_WINDOWS } from './alerts/run-check';
import type { FoldPlan } from './folds';
import type { AnyDriftResult, AnyFoldResult, Verdict } from './result';
import { boundTimes } from './schedule';

/** The latest full fold that may alert. If none is full, the latest that may. */
export function latestFold({ folds }: FoldPlan, alertsFrom: number): number | null {
  const open = folds.filter(({ end }) => end > alertsFrom);
  return (open.findLast(({ partial }) => !partial) ?? open.at(-1))?.index ?? null;
}

export function verdictOf(folds: readonly AnyFoldResult[], latest: number | null): Verdict {
  if (folds.some(({ alerts }) => alerts.length > 0)) return 'alert';
  return latest !== null && folds[latest].checks.length > 0 ? 'clear' : 'untested';
}

const MAX_NEAR_MISSES = 3;

export function reviewFolds(plan: FoldPlan, result: Omit<AnyDriftResult, 'warnings'>): Warning[] {
  const { schedule, timeline } = plan;
  const { mode, folds, reference, verdict } = result;
  const warnings: Warning[] = [];
  const warn = (code: string, found: AnyFoldResult[], problem: Message) => {
    const message = msg`${formatCount(found.length)} of ${plural(folds.length, 'fold')} ${problem}`;
    if (found.length)
      warnings.push({
        code,
        ...messageFields(message),
        details: { starts: found.map(({ start }) => start) },
      });
  };
  const empty = folds.filter((fold) => fold.windowCount === 0);
  if (2 * empty.length > folds.length) {
    const cause = mode === 'frozen' ? " outside the model's training set" : '';
    const fix = msg`The earliest window starts at ${formatTime(schedule.earliest)} and the data end by ${formatTime(schedule.dataEnd)}; if either is a stray time, ${boundTimes(timeline)}.`;
    warn('mostly_empty_folds', empty, msg`had no windows${cause}. ${fix}`);
  }
  if (mode === 'retrain' || mode === 'folds-only') {
    const untrained = folds.filter((fold) => fold.evaluationCount > 0 && fold.trainCount === 0);
    warn('nothing_to_train', untrained, 'had windows to evaluate but none to train on.');
  }
  if (reference === null) {
    const message = `No full fold has ${MIN_WINDOWS} windows, so there is no reference and no PSI.`;
    warnings.push({ code: 'no_reference', message });
  }
  if (mode === 'folds-only') return warnings;

  if (verdict === 'untested') warnings.push({ code: 'untested', ...messageFields(whyUntested(result)) });
  else if (reference !== null) {
    const unchecked = folds.slice(reference + 1).filter((fold) => !fold.partial && fold.checks.length === 0);
    warn('folds_not_compared', unchecked, `could not be checked: ${NEEDS}.`);
  }
  if (verdict === 'clear') warnings.push(...unmeasured(result));
  warnings.push(...volumeWarnings(result), ...failureWarnings(result));
  const near = folds.filter((fold) => fold.nearMisses.length > 0);
  const latest = near
    .flatMap((fold) => fold.nearMisses.map(({ message }) => message))
    .slice(-MAX_NEAR_MISSES);
  warn(
    'unconfirmed_change',
    near,
    `got worse by enough to matter, but it may be chance. ${latest.join(' ')}`,
  );
  return warnings;
}

const NEEDS = `a check takes ${MIN_WINDOWS} windows in the fold and as many before it, from users who have half of its windows, and with few users several earlier folds`;

function whyUntested({ folds, latest, features, mode }: Omit<AnyDriftResult, 'warnings'>): Message {
  if (latest === null)
    return msg`Every fold ends before ${option('alertsFrom')}, so nothing new was checked.`;
  const { start, windowCount, evaluationCount, estimated, users } = folds[latest];
  const head = `No check could be made of the fold of ${start}`;
  if (latest === 0)
    return msg`${head}: no fold comes before it. Use more data, or a shorter ${option('step')} and ${option('horizon')}.`;
  if (windowCount < MIN_WINDOWS)
    return msg`${head}: it has ${plural(windowCount, 'window')}, and a check takes ${MIN_WINDOWS}. Give a longer ${option('step')} and ${option('horizon')}.`;
  if (evaluationCount < MIN_WINDOWS && !estimated && features.length === 0)
    return `${head}: it has ${plural(evaluationCount, 'labelled window')}. Without labels, a check takes probabilities or features.`;
  const hint =
    mode === 'log' && users.total > 1
      ? msg` If users seldom return, give ${option('singleUser', true)}.`
      : '';
  return msg`${head}: ${NEEDS}.${hint}`;
}

/** An all-clear that rests on no measured score says so, if the data have labels elsewhere. */
function unmeasured({ folds, latest, windows }: Omit<AnyDriftResult, 'warnings'>): Warning[] {
  const { start, checks, labelled } = folds[latest as number];
  const isMeasured = checks.includes('macro_f1_drop') || checks.includes('mae_rise');
  if (isMeasured || windows.unlabelled === windows.inFolds) return [];
  const message = `The model's scores could not be checked against labels in the fold of ${start}, of which ${formatShare(labelled ?? 0)} is labelled. It passed only the checks that need none.`;
  return [{ code: 'scores_not_checked', message }];
}

/** Warns of a drop in volume. Checks compare users with themselves, so none notices users who have left. */
function volumeWarnings({ folds, latest }: Omit<AnyDriftResult, 'warnings'>): Warning[] {
  if (latest === null || folds[latest].partial) return [];
  const { start, windowCount } = folds[latest];
  const before = folds
    .slice(0, latest)
    .slice(-8)
    .map((fold) => fold.windowCount)
    .sort((a, b) => a - b);
  const usual = before[before.length >> 1];
  const message = `The fold of ${start} has ${plural(windowCount, 'window')}, where those before it had about ${formatCount(usual ?? 0)}. See whether some are missing.`;
  return usual >= MIN_WINDOWS && 2 * windowCount < usual ? [{ code: 'volume_dropped', message }] : [];
}

function failureWarnings({
  mode,
  windows: { unscored: count },
}: Omit<AnyDriftResult, 'warnings'>): Warning[] {
  const message = `The log has no prediction for ${plural(count, 'window')}, which no score counts.`;
  return mode === 'log' && count ? [{ code: 'empty_predictions', message, details: { count } }] : [];
}
