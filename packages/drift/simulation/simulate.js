import { DAY, MISSING, TEST, TRAIN } from '@chronosplit/core';
import { DriftMonitor, FeatureMonitor, foldSettings, planFolds } from '@chronosplit/drift';
import { mapModel, probabilityModel } from '@chronosplit/metrics';
import { MODELS, makeFeature, makeWindows, randomSource } from './logs.js';

const FEATURE_COUNT = 200;

/** `isLabelled` takes a window's week and a random number. With `pooled`, the log has no user column. */
export const SCENARIOS = {
  '3 users': { users: 3, daily: 20 },
  '8 users': { users: 8 },
  '30 users': { users: 30, daily: 6 },
  '100 users who come and go': { users: 100, daily: 6, churn: true },
  'one user': { users: 1, daily: 40 },
  '8 users, not named': { users: 8, pooled: true },
  '8 users, large weekly swings': { users: 8, swing: 0.5 },
  '8 users, 5% labelled': { users: 8, isLabelled: (_, draw) => draw < 0.05 },
  '8 users, two weeks labelled': { users: 8, isLabelled: (week) => week < 2 },
  '8 users, no labels': { users: 8, isLabelled: () => false },
  '8 users, two classes': { users: 8, task: 'two classes' },
  '30 users, two classes': { users: 30, daily: 6, task: 'two classes' },
  '8 users, regression': { users: 8, task: 'regression' },
  '30 users, regression': { users: 30, daily: 6, task: 'regression' },
  '30 users, frozen in `drift`': { users: 30, daily: 6, frozen: true },
};

/** Holds out 15% of the users, and trains on the first 70% of each other user's windows. */
function freeze({ user }, users) {
  const heldOut = Math.round(0.15 * users);
  const split = new Uint8Array(user.length).fill(TEST);
  for (let code = heldOut; code < users; code++) {
    const [first, last] = [user.indexOf(code), user.lastIndexOf(code)];
    split.fill(TRAIN, first, first + Math.floor(0.7 * (last + 1 - first)));
  }
  return { split, unseen: Uint8Array.from(user, (code) => +(code < heldOut)) };
}

/** Scores one log, whose model degrades from the week `worseFrom` on. */
function monitorOf(name, seed, weeks, worseFrom = weeks) {
  const { users, task = 'four classes', isLabelled = () => true, pooled, frozen } = SCENARIOS[name];
  const random = randomSource('monitor', name, seed, weeks);
  const windows = makeWindows({ ...SCENARIOS[name], weeks }, random);
  const weekOf = (row) => Math.floor(windows.start[row] / DAY / 7);
  const { truth, target, quantity, probabilities = [] } = MODELS[task](windows, (row) => weekOf(row) >= worseFrom, random);
  const classes = probabilities.map((_, code) => String(code));
  const valid = new Uint8Array(truth.length).fill(1);
  const timeline = {
    user: {
      codes: Int32Array.from(windows.user, (user) => (pooled ? 0 : user)),
      values: Array.from({ length: pooled ? 1 : users }, (_, user) => `user ${user}`),
    },
    truth: { codes: truth.map((code, row) => (isLabelled(weekOf(row), random.uniform()) ? code : MISSING)), values: classes },
    target,
    start: Float64Array.from(windows.start),
    duration: 0,
    eligible: valid,
    valid,
    scoresUnlabelled: true,
    heldOutUsers: [],
    ...(frozen ? { frozen: freeze(windows, users) } : { log: {} }),
  };
  const plan = planFolds(timeline, foldSettings({ history: '0', step: '7d', horizon: '7d' }));
  // Alerts do not need the folds' own metrics, which would take most of the time.
  const monitor = new DriftMonitor(plan, { mode: frozen ? 'frozen' : 'log', scoreAside: async () => ({}) });
  const model = { ...probabilityModel(classes, probabilities), quantity };
  for (const fold of monitor.scored)
    monitor.score(fold, mapModel(model, (column) => Float64Array.from(fold.rows, (row) => column[row])));
  return { monitor, features: new FeatureMonitor(monitor.panel, FEATURE_COUNT), windows, random };
}

/** The codes of the alerts in a year in which nothing changes, and the share of features and weeks that PSI marks. */
export function stableYear(name, seed, featureCount = FEATURE_COUNT) {
  const { monitor, features, windows, random } = monitorOf(name, seed, 52);
  const measured = Array.from({ length: featureCount }, (_, index) =>
    features.measure(`f${index}`, makeFeature(index, windows, random)),
  );
  const later = monitor.finish(measured).folds.slice(1);
  return {
    codes: [...new Set(later.flatMap(({ alerts }) => alerts.map(({ code }) => code)))],
    marked: later.reduce((sum, fold) => sum + (fold.psi?.marked.length ?? 0), 0) / later.length / featureCount,
  };
}

const FAULTS = {
  missing: () => Number.NaN,
  zero: () => 0,
  stuck: (user) => user + 0.5,
};

/**
 * In a log of 12 weeks, the model degrades from one of the weeks 4 to 9, and three sensors die on some day of the week
 * before: whether the first is caught within four weeks, and each of the others in that first full week.
 */
export function faultsCaught(name, seed) {
  const onset = 3 + (seed % 6);
  const { monitor, features, windows, random } = monitorOf(name, seed, 12, onset);
  const diesAt = (7 * onset - Math.floor(7 * random.uniform())) * DAY;
  const measured = Object.entries(FAULTS).map(([fault, valueOf]) => {
    const values = makeFeature(0, windows, random);
    return features.measure(fault, values.map((value, row) => (windows.start[row] < diesAt ? value : valueOf(windows.user[row]))));
  });
  const { folds } = monitor.finish(measured);
  const alerts = (from, to) => folds.slice(from, to).flatMap((fold) => fold.alerts);
  return {
    model: alerts(onset, onset + 4).some(({ feature }) => !feature),
    ...Object.fromEntries(Object.keys(FAULTS).map((fault) => [fault, alerts(onset - 1, onset + 1).some(({ feature }) => feature === fault)])),
  };
}
