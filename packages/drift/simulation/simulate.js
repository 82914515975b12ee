import { DAY, MISSING, TEST, TRAIN } from '@chronosplit/core/internal';
import { DriftMonitor, FeatureMonitor, foldSettings, planFolds } from '@chronosplit/drift/internal';
import { decideRows, mapModel, probabilityModel } from '@chronosplit/metrics/internal';
import { MODELS, makeFeature, makeOutages, makeWindows, randomSource } from './logs.js';

const [FEATURE_COUNT, FEATURES_PER_SENSOR] = [200, 20];

/**
 * `isLabelled` takes a window's week and a random number. With `pooled`, the log has no user column.
 * Checks of features depend on neither the model nor the labels, so the rows that vary those have no features.
 */
export const SCENARIOS = {
  '3 users': { users: 3, daily: 20, features: FEATURE_COUNT },
  '8 users': { users: 8, features: FEATURE_COUNT },
  '30 users': { users: 30, daily: 6, features: FEATURE_COUNT },
  '100 users who come and go': { users: 100, daily: 6, churn: true, features: FEATURE_COUNT },
  'one user': { users: 1, daily: 40, features: FEATURE_COUNT },
  '30 users, not named': { users: 30, daily: 6, pooled: true, features: FEATURE_COUNT },
  '8 users, not named': { users: 8, pooled: true, features: FEATURE_COUNT },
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
  const {
    truth,
    target,
    quantity,
    probabilities = [],
  } = MODELS[task](windows, (row) => weekOf(row) >= worseFrom, random);
  const classes = probabilities.map((_, code) => String(code));
  const valid = new Uint8Array(truth.length).fill(1);
  const timeline = {
    user: {
      codes: Int32Array.from(windows.user, (user) => (pooled ? 0 : user)),
      values: Array.from({ length: pooled ? 1 : users }, (_, user) => `user ${user}`),
    },
    truth: {
      codes: truth.map((code, row) => (isLabelled(weekOf(row), random.uniform()) ? code : MISSING)),
      values: classes,
    },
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
  const monitor = new DriftMonitor(plan, { mode: frozen ? 'frozen' : 'log' });
  const model = { ...probabilityModel(classes, probabilities), quantity };
  for (const fold of monitor.scored) {
    const { job, complete } = monitor.begin(
      fold,
      mapModel(model, (column) => Float64Array.from(fold.rows, (row) => column[row])),
    );
    // Alerts do not need the folds' own metrics, which would take most of the time.
    complete({ outcomes: decideRows(job.rows.label, job.model, job.settings).outcomes, metrics: null });
  }
  // A week without a sensor is a fault where there is no other user to tell it by.
  const outages = () => makeOutages(windows, random, users > 1);
  return { monitor, windows, random, outages };
}

/** PSI raises no alert, so it is left out. */
const withoutPsi = ({ panel }) => new FeatureMonitor({ ...panel, reference: null }, FEATURE_COUNT);

/** The codes of the alerts in a year in which nothing changes. */
export function falseAlerts(name, seed, featureCount = SCENARIOS[name].features ?? 0) {
  const { monitor, windows, random, outages } = monitorOf(name, seed, 52);
  const features = withoutPsi(monitor);
  const sensors = Array.from({ length: featureCount / FEATURES_PER_SENSOR }, outages);
  const measured = Array.from({ length: featureCount }, (_, index) =>
    features.measure(
      `f${index}`,
      makeFeature(index, windows, random, sensors[Math.floor(index / FEATURES_PER_SENSOR)]),
    ),
  );
  return [...new Set(monitor.finish(measured).folds.flatMap(({ alerts }) => alerts.map(({ code }) => code)))];
}

/** The shares of 20 measurements whose PSI passes 0.2 in a second week, and is marked, if they shift by so many SD. */
export function psiMarks(name, seed, shift) {
  const { monitor, windows, random } = monitorOf(name, seed, 2);
  const features = new FeatureMonitor(monitor.panel, 20);
  const found = Array.from({ length: 20 }, () => {
    const values = makeFeature(0, windows, random, []).map(
      (value, row) => value + shift * (windows.start[row] >= 7 * DAY),
    );
    return features.measure('', values).folds[1].stability;
  });
  const share = (keep) => found.filter(keep).length / found.length;
  return { high: share(({ psi }) => psi > 0.2), marked: share(({ isMarked }) => isMarked) };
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
  const { monitor, windows, random, outages } = monitorOf(name, seed, 12, onset);
  const features = withoutPsi(monitor);
  const diesAt = (7 * onset - Math.floor(7 * random.uniform())) * DAY;
  const measured = Object.entries(FAULTS).map(([fault, deadValue]) => {
    const values = makeFeature(0, windows, random, outages());
    return features.measure(
      fault,
      values.map((value, row) => (windows.start[row] < diesAt ? value : deadValue(windows.user[row]))),
    );
  });
  const { folds } = monitor.finish(measured);
  const alerts = (from, to) => folds.slice(from, to).flatMap((fold) => fold.alerts);
  return {
    model: alerts(onset, onset + 4).some(({ feature }) => !feature),
    ...Object.fromEntries(
      Object.keys(FAULTS).map((fault) => [
        fault,
        alerts(onset - 1, onset + 1).some(({ feature }) => feature === fault),
      ]),
    ),
  };
}
