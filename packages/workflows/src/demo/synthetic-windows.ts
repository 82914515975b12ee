import { DAY, HOUR, MINUTE, MISSING, type ResultTable, seededRandom } from '@chronosplit/core/internal';

export const SYNTHETIC = { users: 34, weeks: 12, seed: 1 };
/** A Monday. */
const FIRST_DAY = Date.UTC(2025, 0, 6) * 1000;

/** How common each activity is, what the sensors read during it, and how often it is outdoors. */
const ACTIVITIES = [
  { label: 'sit', share: 0.4, pulse: 0, motion: 0.08, cadence: 2, outdoors: 0.1 },
  { label: 'stand', share: 0.2, pulse: 9, motion: 0.16, cadence: 9, outdoors: 0.25 },
  { label: 'walk', share: 0.24, pulse: 28, motion: 0.55, cadence: 90, outdoors: 0.65 },
  { label: 'cycle', share: 0.1, pulse: 48, motion: 0.42, cadence: 65, outdoors: 0.85 },
  { label: 'run', share: 0.06, pulse: 70, motion: 1.2, cadence: 140, outdoors: 0.8 },
];
const PLACES = ['indoors', 'outdoors'];
const CHANCE = { sessionInDay: 0.75, newActivity: 0.12, lostPulse: 0.02, unlabelledSession: 0.03 };

export interface SyntheticOptions {
  /** From this week on, counted from 1, the motion sensor reads too high and steps are undercounted. */
  sensorChangeWeek?: number;
}

/** Made-up one-minute windows from a wrist-worn activity tracker. They are the same on every run. */
export function syntheticWindows({
  sensorChangeWeek = Number.POSITIVE_INFINITY,
}: SyntheticOptions = {}): ResultTable {
  const users = Array.from(
    { length: SYNTHETIC.users },
    (_, index) => `user-${String(index + 1).padStart(2, '0')}`,
  );
  const changeAt = FIRST_DAY + (sensorChangeWeek - 1) * 7 * DAY;
  const rows: Rows = {
    user: [],
    session: [],
    start: [],
    label: [],
    pulse: [],
    motion: [],
    cadence: [],
    place: [],
  };
  for (const user of users.keys()) addUser(rows, user, changeAt);
  const numbers = (values: number[]) => ({ kind: 'number', values: Float64Array.from(values) }) as const;
  const text = (codes: number[], values: string[]) =>
    ({ kind: 'text', codes: Int32Array.from(codes), values }) as const;
  return {
    rowCount: rows.user.length,
    columns: {
      user_id: text(rows.user, users),
      session_id: { kind: 'integer', values: Uint32Array.from(rows.session) },
      bucket_start_ts: { kind: 'time', micros: Float64Array.from(rows.start) },
      label: text(
        rows.label,
        ACTIVITIES.map(({ label }) => label),
      ),
      heart_rate: numbers(rows.pulse),
      motion: numbers(rows.motion),
      cadence: numbers(rows.cadence),
      place: text(rows.place, PLACES),
    },
  };
}

type Rows = Record<
  'user' | 'session' | 'start' | 'label' | 'pulse' | 'motion' | 'cadence' | 'place',
  number[]
>;

function addUser(rows: Rows, user: number, changeAt: number): void {
  const random = seededRandom(SYNTHETIC.seed, 'demo', user);
  // Near enough to a standard normal.
  const noise = () => 2 * (random() + random() + random() - 1.5);
  // People differ in their bodies, habits and how well the strap fits, which is what unseen users test.
  const [restingPulse, vigour, looseness] = [66 + 8 * noise(), 1 + 0.15 * noise(), 0.5 + 1.5 * random()];
  const habits = ACTIVITIES.map(({ share }) => share * (0.4 + random()));
  const pickActivity = () => {
    let left = random() * habits.reduce((sum, habit) => sum + habit);
    let activity = 0;
    while (activity < habits.length - 1 && left > habits[activity]) left -= habits[activity++];
    return activity;
  };

  for (let day = 0; day < 7 * SYNTHETIC.weeks; day++) {
    if (random() > CHANCE.sessionInDay) continue;
    const opens = FIRST_DAY + day * DAY + 7 * HOUR + Math.floor(720 * random()) * MINUTE;
    const minutes = 2 + Math.floor(40 * random());
    const isLabelled = random() > CHANCE.unlabelledSession;
    const [motionGain, cadenceGain] = opens < changeAt ? [1, 1] : [2.5, 0.5];
    let [activity, pulse, place] = [0, 0, 0];
    for (let minute = 0; minute < minutes; minute++) {
      if (minute === 0 || random() < CHANCE.newActivity) {
        activity = pickActivity();
        place = Number(random() < ACTIVITIES[activity].outdoors);
      }
      const usual = ACTIVITIES[activity];
      // The pulse lags behind the activity, so neighbouring windows resemble each other.
      pulse += 0.5 * (usual.pulse * vigour - pulse);
      const motion = usual.motion * vigour + looseness * (0.04 + 0.2 * usual.motion) * noise();
      const cadence = usual.cadence * vigour + looseness * (5 + 0.15 * usual.cadence) * noise();
      rows.user.push(user);
      rows.session.push(user * 7 * SYNTHETIC.weeks + day);
      rows.start.push(opens + minute * MINUTE);
      rows.label.push(isLabelled ? activity : MISSING);
      rows.pulse.push(
        random() < CHANCE.lostPulse ? Number.NaN : Math.round(restingPulse + pulse + 5 * looseness * noise()),
      );
      rows.motion.push(Math.round(1000 * Math.abs(motion) * motionGain) / 1000);
      rows.cadence.push(Math.round(Math.max(0, cadence) * cadenceGain));
      rows.place.push(place);
    }
  }
}
