// Seeded logs of a model whose skill varies by user, week, day and run of windows, and is otherwise stable.
import { DAY, seededRandom } from '@chronosplit/core/internal';

const CLASS_SHARES = [0.45, 0.3, 0.17, 0.08];
const POSITIVE_SHARE = 0.1;
const sigmoid = (x) => 1 / (1 + Math.exp(-x));

export function randomSource(...key) {
  const uniform = seededRandom(...key);
  const normal = () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform());
  return { uniform, normal };
}

/** `skill` is on the logit scale. With `churn`, each user stays for 4 to 16 weeks. `swing` is a user's weekly one. */
export function makeWindows({ users, weeks, daily = 12, churn, swing = 0.15 }, { uniform, normal }) {
  const windows = { user: [], start: [], skill: [], draw: [] };
  const shared = Array.from({ length: weeks }, () => 0.05 * normal());
  for (let user = 0; user < users; user++) {
    const joins = churn && user > 0 ? Math.floor(uniform() * (weeks + 10)) - 10 : 0;
    const leaves = churn && user > 0 ? joins + 4 + Math.floor(13 * uniform()) : weeks;
    const [ofUser, activity] = [0.6 * normal(), daily * Math.exp(0.5 * normal() - 0.125)];
    let ofWeek = swing * normal();
    for (let week = Math.max(0, joins); week < Math.min(weeks, leaves); week++) {
      ofWeek = 0.3 * ofWeek + Math.sqrt(0.91) * swing * normal();
      const busy = user > 0 && uniform() < 0.05 ? 0 : Math.exp(0.3 * normal() - 0.045);
      for (let day = 7 * week; day < 7 * (week + 1); day++) {
        const ofDay = 0.3 * normal();
        const count = Math.ceil(activity * busy * (0.5 + uniform()));
        for (let i = 0, draw = 0, ofRun = 0; i < count; i++) {
          if (i === 0 || uniform() < 0.25) [draw, ofRun] = [uniform(), 0.7 * normal()];
          windows.user.push(user);
          windows.start.push((day + i / count) * DAY);
          windows.skill.push(ofUser + shared[week] + ofWeek + ofDay + ofRun);
          windows.draw.push(draw);
        }
      }
    }
  }
  return windows;
}

/** For each task, truths and a model's output. `isWorse` marks the rows where it has degraded. */
export const MODELS = {
  /** It is overconfident. Degraded, it is right a fifth less often, and less sure. */
  'four classes'({ skill, draw }, isWorse, { uniform }) {
    const truth = Int32Array.from(draw, (share) => {
      let left = share;
      return CLASS_SHARES.findIndex((own) => {
        left -= own;
        return left < 1e-9;
      });
    });
    const probabilities = CLASS_SHARES.map(() => new Float64Array(truth.length));
    truth.forEach((code, row) => {
      const chance = sigmoid(1.4 + skill[row]) * (isWorse(row) ? 0.8 : 1);
      const said = uniform() < chance ? code : (code + 1 + Math.floor(3 * uniform())) % 4;
      const sureness = Math.max(0.26, Math.sqrt(chance));
      for (let k = 0; k < 4; k++) probabilities[k][row] = k === said ? sureness : (1 - sureness) / 3;
    });
    return { truth, probabilities };
  },

  /** ROC AUC is about 0.86, and 0.74 once degraded. */
  'two classes'({ skill, draw }, isWorse, { normal }) {
    const truth = Int32Array.from(draw, (share) => +(share < POSITIVE_SHARE));
    const scores = Float64Array.from(truth, (code, row) => {
      const gap = (1.6 + 0.5 * skill[row]) * (isWorse(row) ? 0.58 : 1);
      return sigmoid(1.6 * (normal() + gap * code) - 3.5);
    });
    return { truth, probabilities: [scores.map((score) => 1 - score), scores] };
  },

  /** Errors have heavy tails. Degraded, they are a quarter larger. */
  regression({ skill, draw }, isWorse, { normal }) {
    const target = Float64Array.from(draw, (share) => 10 * share);
    const quantity = target.map(
      (value, row) => value + normal() * Math.exp(-0.5 * skill[row]) * (isWorse(row) ? 1.25 : 1),
    );
    return { truth: new Int32Array(target.length), target, quantity };
  },
};

const NOISE = Float64Array.from({ length: 1 << 16 }, randomSource('noise').normal);

/**
 * For each window, 1 if a sensor is off: for 3% of a user's days, and with `longOutages` for a stretch that begins
 * in one week of 30 and lasts two on average.
 */
export function makeOutages({ user, start }, { uniform }, longOutages) {
  let [isOffForWeek, isOff, lastDay] = [false, false, -1];
  return Uint8Array.from(start, (time, row) => {
    const day = Math.floor(time / DAY);
    const isNewUser = user[row] !== user[row - 1];
    if (isNewUser || Math.floor(day / 7) !== Math.floor(lastDay / 7))
      isOffForWeek = longOutages && uniform() < (isOffForWeek && !isNewUser ? 0.5 : 1 / 30);
    if (isNewUser || day !== lastDay) isOff = isOffForWeek || uniform() < 0.03;
    lastDay = day;
    return +isOff;
  });
}

/** Of five features, three are measurements, one is mostly zero and one is a flag. Each varies by user and day. */
export function makeFeature(index, { user, start }, { uniform }, isOff) {
  const values = new Float64Array(user.length);
  // Drawing each number anew would take most of the time.
  let next = Math.floor(uniform() * NOISE.length);
  const step = 1 + 2 * Math.floor(uniform() * 30_000);
  const kind = index % 5;
  for (let row = 0, ofUser = 0, ofDay = 0, dayEnd = 0; row < values.length; row++) {
    next = (next + step) & 0xffff;
    const isNewUser = row === 0 || user[row] !== user[row - 1];
    if (isNewUser) ofUser = 0.7 * NOISE[next ^ 0x5555];
    if (isNewUser || start[row] >= dayEnd) {
      ofDay = 0.5 * NOISE[next ^ 0x3333];
      dayEnd = (Math.floor(start[row] / DAY) + 1) * DAY;
    }
    const value = ofUser + ofDay + 0.5 * NOISE[next];
    values[row] = isOff[row]
      ? Number.NaN
      : kind < 3
        ? value
        : kind === 3
          ? Math.max(0, value - 0.5)
          : +(value > 0);
  }
  return values;
}
