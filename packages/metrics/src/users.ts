import type { Counts } from './counts';
import { metricsOf } from './registry';
import { byMetric, describeTotals, type Headline, type RegressionScores } from './slices';
import { type Calibration, NO_CALIBRATION, readCalibration } from './statistics/calibration';
import { type Cells, ConfusionTotal, readCells, runsOfUnits } from './statistics/confusion';
import { lossTotal } from './statistics/losses';

interface OfUser {
  user: string;
  /** Null when cohorts are unknown, or the user has rows in both. */
  unseen: boolean | null;
}

/** Lists only the classes and cells that occur. Numbers for classes are positions in `classes`. */
export interface UserSlice extends OfUser, Headline {
  confusion: [truth: number, predicted: number, count: number][];
  abstentions: [truth: number, count: number][];
  calibration: Calibration;
}

export interface RegressionUserSlice extends OfUser, RegressionScores {
  count: number;
  /** The means of the user's truths and predictions. */
  meanTruth: number;
  meanPrediction: number;
}

const [SEEN_BIT, UNSEEN_BIT] = [1, 2];

/** The slice of each user who has rows. Each is derived only when read, so that a million need not be held. */
export function summarizeUsers<User extends UserSlice | RegressionUserSlice = UserSlice>(
  counts: Counts,
): Generator<User> {
  return describeUsers(counts) as Generator<User>;
}

function* describeUsers(counts: Counts): Generator<UserSlice | RegressionUserSlice> {
  const { users = [], classes, tallies, centre = 0 } = counts;
  if (!tallies?.byUser) return;
  const { states, shape, cohorts } = tallies.byUser;
  const unseenOf = (user: number) =>
    tallies.given.unseen && cohorts[user] !== (SEEN_BIT | UNSEEN_BIT) ? cohorts[user] === UNSEEN_BIT : null;

  if (states.losses) {
    const metrics = metricsOf('losses');
    for (const [code, user] of users.entries()) {
      const total = lossTotal(states.losses, code);
      const { count, targets, errors } = total;
      if (count === 0) continue;
      const scores = byMetric(metrics, (metric) => metric.value(total)) as RegressionScores;
      const meanTruth = centre + targets / count;
      yield {
        user,
        unseen: unseenOf(code),
        count,
        ...scores,
        meanTruth,
        meanPrediction: meanTruth + errors / count,
      };
    }
  }
  if (!states.confusion) return;
  const cells = readCells(states.confusion, classes.length);
  const [all, accepted] = [0, 1].map(() => new ConfusionTotal(classes.length));
  const lastRunOf = new Int32Array(classes.length).fill(-1);
  for (const { unit: code, from, to } of runsOfUnits(cells)) {
    // Scoring a user costs only as much as the classes that they have.
    all.classes = accepted.classes = classesIn(cells, from, to, lastRunOf);
    const headline = describeTotals(
      all.addCells(cells, from, to),
      accepted.addCells(cells, from, to, 1, true),
      classes,
    );
    all.addCells(cells, from, to, -1);
    accepted.addCells(cells, from, to, -1, true);
    const records = states.calibration?.records;
    yield {
      user: users[code],
      unseen: unseenOf(code),
      ...headline,
      ...listCells(cells, from, to, classes.length),
      calibration: records
        ? readCalibration(records, code, headline.count, shape.hasProbabilities)
        : NO_CALIBRATION,
    };
  }
}

/** `lastRunOf` remembers for each class where the last run that had it began. */
function classesIn({ truth, outcome }: Cells, from: number, to: number, lastRunOf: Int32Array): number[] {
  const codes: number[] = [];
  for (let i = from; i < to; i++) {
    for (let side = 0; side < 2; side++) {
      const code = side ? outcome[i] >> 1 : truth[i];
      if (code === lastRunOf.length || lastRunOf[code] === from) continue;
      lastRunOf[code] = from;
      codes.push(code);
    }
  }
  return codes.sort((a, b) => a - b);
}

function listCells({ truth, outcome, count }: Cells, from: number, to: number, classCount: number) {
  const confusion: UserSlice['confusion'] = [];
  const abstentions: UserSlice['abstentions'] = [];
  for (let next = from; next < to;) {
    const [actual, predicted] = [truth[next], outcome[next] >> 1];
    let rows = 0;
    while (next < to && truth[next] === actual && outcome[next] >> 1 === predicted) rows += count[next++];
    if (predicted === classCount) abstentions.push([actual, rows]);
    else confusion.push([actual, predicted, rows]);
  }
  return { confusion, abstentions };
}
