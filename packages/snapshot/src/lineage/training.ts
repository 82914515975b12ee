import { formatTime, type Mapping, SECOND, SPLITS } from '@chronosplit/core/internal';
import * as z from 'zod';

export const trainedOnOption = z.enum(['train', 'train+validation']);
export type TrainedOn = z.output<typeof trainedOnOption>;

/** For each code into `SPLITS`, 1 if the model trained on that partition. */
export const trainedPartitions = (trainedOn: TrainedOn): Uint8Array =>
  Uint8Array.from(SPLITS, (name) => +trainedOn.split('+').includes(name));

const time = z.iso.datetime();

export const trainingSchema = z.object({
  partitions: trainedOnOption,
  /** The user column, or `(filename)` or `(single)`. */
  userFrom: z.string(),
  /** The column of the windows' starts. */
  timeFrom: z.string(),
  timezone: z.string(),
  heldOutUsers: z.array(z.string()),
  /** The last start is there for instants, which end where they start. */
  users: z
    .array(z.object({ user: z.string(), rows: z.int(), start: time, lastStart: time, end: time }))
    .min(1),
});
/** Which users a model trained on, over which times. */
export type Training = z.output<typeof trainingSchema>;

/** How a snapshot found its users and times. Those of two snapshots compare only if this is the same. */
export const sourcesOf = ({ user, userFrom, time, timezone }: Mapping) => ({
  userFrom: user ?? `(${userFrom})`,
  timeFrom: time,
  timezone,
});

/** The inverse of `formatTime`. `parseTime` would take seconds for the users of a large record. */
export function readRecordedTime(text: string): number {
  const fraction = Number(`0${text.slice(19, -1)}`);
  return Date.parse(`${text.slice(0, 19)}Z`) * 1000 + Math.round(fraction * SECOND);
}

/** Some rows of a snapshot's assignments. */
export interface AssignedBatch {
  user: Int32Array;
  start: Float64Array;
  end: Float64Array;
  split: Uint8Array;
  /** 1 if the row has no reason not to train. */
  isEligible: Uint8Array;
  /** Codes into the classes. */
  label?: Int32Array;
}

/**
 * Sums up what a model trained on, from batches in any order. Only eligible rows are counted, but the times cover
 * every row of the partitions: a model that was refitted on all of validation must not escape the check.
 */
export class TrainingTally {
  readonly classCounts: Float64Array;
  private readonly isTrained: Uint8Array;
  private readonly rows: Float64Array;
  private readonly start: Float64Array;
  private readonly lastStart: Float64Array;
  private readonly end: Float64Array;

  constructor(
    private readonly users: readonly string[],
    classCount: number,
    trainedOn: TrainedOn,
  ) {
    const perUser = (value: number) => new Float64Array(users.length).fill(value);
    this.classCounts = new Float64Array(classCount);
    this.isTrained = trainedPartitions(trainedOn);
    this.rows = perUser(0);
    this.start = perUser(Number.POSITIVE_INFINITY);
    this.lastStart = perUser(Number.NEGATIVE_INFINITY);
    this.end = perUser(Number.NEGATIVE_INFINITY);
  }

  add({ user, start, end, split, isEligible, label }: AssignedBatch): void {
    for (let row = 0; row < split.length; row++) {
      if (!this.isTrained[split[row]]) continue;
      const code = user[row];
      this.rows[code] += isEligible[row];
      if (label) this.classCounts[label[row]] += isEligible[row];
      this.start[code] = Math.min(this.start[code], start[row]);
      this.lastStart[code] = Math.max(this.lastStart[code], start[row]);
      this.end[code] = Math.max(this.end[code], end[row]);
    }
  }

  finish() {
    const users: Training['users'] = [];
    let [rowCount, first, last] = [0, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
    this.users.forEach((user, code) => {
      const rows = this.rows[code];
      if (rows === 0) return;
      const [start, lastStart, end] = [this.start[code], this.lastStart[code], this.end[code]];
      users.push({
        user,
        rows,
        start: formatTime(start),
        lastStart: formatTime(lastStart),
        end: formatTime(end),
      });
      [rowCount, first, last] = [rowCount + rows, Math.min(first, start), Math.max(last, end)];
    });
    return { users, rowCount, timeWindow: { start: formatTime(first), end: formatTime(last) } };
  }
}
