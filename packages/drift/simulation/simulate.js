import { DAY, seededRandom, TEST, TRAIN } from '@chronosplit/core';
import { DriftMonitor, foldOptions, foldSettings, planFolds } from '@chronosplit/drift';

const WEEKS = 12;
const HISTORY_WEEKS = 2;
const SHARES = [0.4, 0.3, 0.2, 0.1];
const CLASSES = ['a', 'b', 'c', 'd'];

/**
 * `daily` is a user's mean number of windows a day. With `churn`, half the users stay for only part of
 * the time, and the later one of them joins, the harder they are. With `frozen`, one model is scored
 * outside its training set.
 */
export const SCENARIOS = {
  '30 users': { users: 30, daily: 40 },
  '60 users who come and go': { users: 60, daily: 40, churn: true },
  '8 users': { users: 8, daily: 40 },
  '8 users who come and go': { users: 8, daily: 40, churn: true },
  '4 users': { users: 4, daily: 40 },
  '3 users': { users: 3, daily: 40 },
  '2 users': { users: 2, daily: 40 },
  '1 user': { users: 1, daily: 40 },
  '30 users, 2 windows a day': { users: 30, daily: 2 },
  'frozen, 60 users who come and go': { users: 60, daily: 40, churn: true, frozen: true },
  'frozen, 30 users': { users: 30, daily: 40, frozen: true },
  'frozen, 8 users': { users: 8, daily: 40, frozen: true },
};

/** Windows come in runs of one class, and errors cluster by user, by user and week, by day and by run. */
function makeWindows({ users, daily, churn }, random) {
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const windows = { user: [], start: [], truth: [], chance: [] };
  for (let user = 0; user < users; user++) {
    const isPassing = churn && user % 2 === 1;
    const joins = isPassing ? Math.floor(random() * 14) - 4 : 0;
    const leaves = isPassing ? joins + 3 + Math.floor(random() * 6) : WEEKS;
    const skill = 1.5 + 0.6 * normal() - (isPassing ? 0.25 * joins : 0);
    const activity = daily * Math.exp(0.5 * normal() - 0.125);
    for (let week = Math.max(0, joins); week < Math.min(WEEKS, leaves); week++) {
      const [ofWeek, busy] = [0.15 * normal(), Math.exp(0.3 * normal())];
      for (let day = 7 * week; day < 7 * (week + 1); day++) {
        const ofDay = 0.3 * normal();
        const count = Math.round(activity * busy * (0.5 + random()));
        for (let i = 0, truth = 0, ofRun = 0; i < count; i++) {
          if (i === 0 || random() < 0.2) {
            let draw = random();
            truth = SHARES.findIndex((share) => {
              draw -= share;
              return draw < 1e-9;
            });
            ofRun = 0.7 * normal();
          }
          windows.user.push(user);
          windows.start.push((day + i / count) * DAY);
          windows.truth.push(truth);
          windows.chance.push(1 / (1 + Math.exp(-(skill + ofWeek + ofDay + ofRun))));
        }
      }
    }
  }
  return windows;
}

/** Holds out 15% of the users, and trains on the first 70% of each other user's windows. */
function freeze({ user }, users) {
  const heldOut = Math.round(0.15 * users);
  const split = new Uint8Array(user.length).fill(TEST);
  for (let code = heldOut; code < users; code++) {
    const [first, last] = [user.indexOf(code), user.lastIndexOf(code)];
    if (first >= 0) split.fill(TRAIN, first, first + Math.floor(0.7 * (last + 1 - first)));
  }
  return { split, unseen: Uint8Array.from(user, (code) => +(code < heldOut)) };
}

/** Macro F1 in expectation, when each chance of being right is multiplied by `factor`. */
function expectedMacroF1({ truth, chance }, rows, factor) {
  const [hits, support] = [CLASSES.map(() => 0), CLASSES.map(() => 0)];
  for (const row of rows) {
    hits[truth[row]] += factor * chance[row];
    support[truth[row]]++;
  }
  const errors = support.map((count, code) => count - hits[code]);
  const allErrors = errors.reduce((sum, count) => sum + count);
  const f1 = hits.map((hit, code) => (2 * hit) / (support[code] + hit + (allErrors - errors[code]) / 3 || 1));
  return f1.reduce((sum, value) => sum + value) / f1.length;
}

function factorForFall(windows, rows, fall) {
  const wanted = (1 - fall) * expectedMacroF1(windows, rows, 1);
  let [low, high] = [0, 1];
  while (high - low > 1e-4) {
    if (expectedMacroF1(windows, rows, (low + high) / 2) < wanted) low = (low + high) / 2;
    else high = (low + high) / 2;
  }
  return low;
}

/** One 12-week data set. With `fall`, macro F1 is that much lower in one fold, whose index is `planted`. */
export function simulate(scenario, seed, fall = 0) {
  const random = seededRandom('drift', scenario, seed, fall);
  const windows = makeWindows(SCENARIOS[scenario], random);
  const { users, frozen } = SCENARIOS[scenario];
  const timeline = {
    user: {
      codes: Int32Array.from(windows.user),
      values: Array.from({ length: users }, (_, user) => `user ${user}`),
    },
    truth: { codes: Int32Array.from(windows.truth), values: CLASSES },
    start: Float64Array.from(windows.start),
    duration: 0,
    eligible: new Uint8Array(windows.start.length).fill(1),
    heldOutUsers: [],
    frozen: frozen && freeze(windows, users),
  };
  const monitor = new DriftMonitor(planFolds(timeline, foldSettings(foldOptions.parse({}))), {
    mode: frozen ? 'frozen' : 'retrain',
  });
  const planted = 1 + Math.floor(random() * (WEEKS - HISTORY_WEEKS - 1));
  for (const fold of monitor.scored) {
    const factor = fall && fold.index === planted ? factorForFall(windows, fold.rows, fall) : 1;
    const prediction = fold.rows.map((row) => {
      const shift = random() < factor * windows.chance[row] ? 0 : 1 + Math.floor(3 * random());
      return (windows.truth[row] + shift) % CLASSES.length;
    });
    const confidence = Float64Array.from(fold.rows, (row) => windows.chance[row] * (0.6 + 0.4 * random()));
    monitor.score(fold, {
      columns: { probabilities: [] },
      predictions: CLASSES,
      prediction,
      confidence,
      probabilities: [],
    });
  }
  return { planted, result: monitor.finish() };
}

/** Of `runs` stable data sets, how many alert at all; and of as many with a 20% fall, how many alert in its week. */
export function countAlerts(scenario, runs, firstSeed = 0) {
  const counts = { falseAlarms: 0, caught: 0 };
  for (let seed = firstSeed; seed < firstSeed + runs; seed++) {
    if (simulate(scenario, seed).result.alertCount) counts.falseAlarms++;
    const { planted, result } = simulate(scenario, seed, 0.2);
    if (result.folds[planted].alerts.some(({ code }) => code === 'macro_f1_drop')) counts.caught++;
  }
  return counts;
}
