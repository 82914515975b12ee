// Puts together what the model's scores and the features showed, fold by fold.
import { formatTime, gather } from '@chronosplit/core/internal';
import { needsLabels } from './alerts/checks';
import { toAlert } from './alerts/messages';
import { canCheck, historyOf } from './alerts/run-check';
import { type FeatureDrift, FeatureMonitor, type Stability } from './features/feature-monitor';
import { psi } from './features/psi';
import { FEATURE_CHECKS } from './features/shares';
import type { Fold, FoldPlan } from './folds';
import type { ScoredFold } from './monitor';
import type { Panel } from './panel';
import { periodName } from './periods';
import type { AnyFoldResult, UserMix } from './result';
import type { Timeline } from './timeline';
import { countTruths } from './training';

interface Evidence {
  plan: FoldPlan;
  panel: Panel;
  mixes: readonly UserMix[];
  /** By the index of a fold. */
  results: ReadonlyMap<number, ScoredFold>;
  features: readonly FeatureDrift[];
  alertsFrom: number;
}

export function describeFolds({
  plan,
  panel,
  mixes,
  results,
  features,
  alertsFrom,
}: Evidence): AnyFoldResult[] {
  const { timeline, schedule, settings } = plan;
  const isCheckable = checkableFolds(panel, features);
  const truths = plan.folds.map((fold, index) =>
    countWindows(timeline, results.get(index)?.predicted ?? fold, panel.folds[index].rows),
  );
  const counts = truths.map(({ shown }) => shown);
  const classMixes = classStability(
    timeline,
    panel,
    truths.map(({ comparable }) => comparable),
  );
  const delay = labelDelay(
    plan.folds,
    counts.map(({ labelled }) => labelled ?? 0),
  );
  return plan.folds.map((fold, index) => {
    const {
      checks = [],
      metrics = null,
      change = null,
      estimated = null,
      rejectRate = null,
    } = results.get(index) ?? {};
    const own = features.map(({ name, folds }) => ({ name, ...folds[index] }));
    const marked = own.filter(({ stability }) => stability?.isMarked);
    const failing = own.filter(({ finding }) => finding?.isConfirmed);
    const byPsi = marked.toSorted((a, b) => (b.stability?.psi ?? 0) - (a.stability?.psi ?? 0));
    const facts = {
      start: fold.start,
      period: periodName(settings.horizon),
      hasUsers: panel.hasUsers,
      moved: own.some(({ stability }) => stability)
        ? [...new Set([...failing, ...byPsi].map(({ name }) => name))]
        : null,
    };
    // A failing feature comes first, as the likely cause of the rest.
    const findings = [...own, ...checks]
      .flatMap(({ finding }) => finding ?? [])
      .filter(({ code }) => fold.end + (needsLabels(code) ? delay : 0) > alertsFrom);
    const alertsWhere = (isConfirmed: boolean) =>
      findings
        .filter((finding) => finding.isConfirmed === isConfirmed)
        .map((finding) => toAlert(finding, facts));
    const ofFeatures = isCheckable[index]
      ? FEATURE_CHECKS.filter((code) => own.some(({ checks }) => checks.includes(code)))
      : [];
    return {
      start: formatTime(fold.start),
      end: formatTime(fold.end),
      trainStart: settings.lookback ? formatTime(fold.start - schedule.lookback) : null,
      trainCount: fold.trainCount,
      ...counts[index],
      partial: fold.partial,
      users: mixes[index],
      classCounts: truths[index].classCounts,
      metrics,
      rejectRate,
      estimated,
      change,
      checks: [...ofFeatures, ...checks.flatMap(({ code, isMade }) => (isMade ? code : []))],
      alerts: alertsWhere(true),
      nearMisses: alertsWhere(false),
      psi:
        panel.reference === null || panel.folds[index].rows.length === 0
          ? null
          : {
              classMix: classMixes[index]?.psi ?? null,
              classMixMarked: classMixes[index]?.isMarked ?? false,
              features: own.map(({ stability }) => stability?.psi as number),
              marked: marked.map(({ name }) => name),
            },
    };
  });
}

/**
 * The label delay: from the last fold that has half its usual share of labels to the last full one. A fold whose
 * labels have just arrived may alert, although it ended before `alertsFrom`.
 */
function labelDelay(folds: readonly Fold[], labelled: readonly number[]): number {
  const full = folds.filter(({ partial }) => !partial);
  const usual = Math.max(...full.map(({ index }) => labelled[index]));
  const newest = full.findLast(({ index }) => 2 * labelled[index] > usual);
  return newest ? full[full.length - 1].end - newest.end : 0;
}

/** `comparable` are the fold's rows in the panel. */
function countWindows(timeline: Timeline, { windows, rows, unseen }: Fold, comparable: Int32Array) {
  const evaluated = countTruths(timeline, rows, unseen);
  const truthsOf = (some: Int32Array) => (some === rows ? evaluated : countTruths(timeline, some));
  const windowCount = windows.length;
  return {
    shown: {
      windowCount,
      labelled: windowCount ? truthsOf(windows).labelled / windowCount : null,
      evaluationCount: evaluated.labelled,
      unseenCount: evaluated.unseen,
    },
    classCounts: evaluated.byClass,
    comparable: truthsOf(comparable).byClass,
  };
}

/** `counts` has those of the classes in each fold of the panel. */
function classStability(timeline: Timeline, panel: Panel, counts: number[][]): (Stability | null)[] {
  const { folds, reference } = panel;
  if (reference === null) return [];
  const { codes, values } = timeline.truth;
  const monitor = new FeatureMonitor(panel, 1);
  return folds.map((fold, index) => {
    const bins = () => [folds[reference], fold].map(({ rows }) => gather(codes, rows));
    return monitor.stability(index, psi(counts[reference], counts[index]), bins, values.length);
  });
}

/** Whether a fault in some feature could have been found in each fold. */
function checkableFolds({ folds, stride, unitCount }: Panel, features: readonly FeatureDrift[]): boolean[] {
  if (features.length === 0) return [];
  const sizes = folds.map(({ units, sizes }) => ({
    units,
    counts: sizes,
    means: new Float64Array(units.length),
  }));
  return folds.map(
    (_, index) =>
      features.some((feature) => feature.folds[index].checks.length > 0) &&
      canCheck(
        historyOf(index, stride).map((earlier) => sizes[earlier]),
        unitCount,
      ),
  );
}
