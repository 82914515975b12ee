// Finds scored rows in a record's training by user and time, since row ids mean nothing outside their snapshot.
import {
  findColumn,
  HOUR,
  type Message,
  MISSING,
  msg,
  option,
  quote,
  quoteList,
} from '@chronosplit/core/internal';
import type { ModelRecord } from '../record';
import {
  EARLIER,
  type LineageRows,
  type LineageScope,
  NEW_USER,
  ROW_UNKNOWN,
  SEEN_USER,
  TRAINED,
  USER_UNKNOWN,
} from './exposure';
import { readRecordedTime, type Training, trainedPartitions } from './training';

/** The most by which two zones can differ. */
const ZONE_SPREAD = 26 * HOUR;

type UserSpan = Training['users'][number];

/** The earliest start that is after a user's training. A window's end is exclusive, but an instant's is inclusive. */
const firstClear = ({ lastStart, end }: UserSpan) =>
  Math.max(readRecordedTime(lastStart) + 1, readRecordedTime(end));

/** The earliest start that is after all of a model's training. */
export const endOfTraining = ({ users }: Training): number =>
  users.reduce((latest, span) => Math.max(latest, firstClear(span)), Number.NEGATIVE_INFINITY);

export class RecordEvidence {
  /** Why the record may not settle every row, each with what to do. */
  readonly doubts: Message[] = [];
  /** For each of the scope's users, `[from, until)`; NaN for one who did not train. */
  private readonly from: Float64Array;
  private readonly until: Float64Array;
  /** For each of the scope's users, 1 if the name may stand for someone else in the record. */
  private readonly isDoubtful: Uint8Array;
  private readonly end: number;
  /** How much the same time may differ between the two, if they were read in different zones. */
  private readonly slack: number = 0;
  /** On the record's own snapshot, the partitions tell exactly which rows within a user's span did not train. */
  private readonly ownPartitions?: Uint8Array;

  constructor({ training, snapshot }: Pick<ModelRecord, 'training' | 'snapshot'>, scope: LineageScope) {
    const isOwn = scope.snapshot?.assignmentDigest === snapshot.assignmentDigest;
    const isOneSeries = !scope.users && training.userFrom === '(single)';
    const users = isOneSeries ? [training.users[0].user] : (scope.users ?? ['']);
    const spans = new Map(training.users.map((span) => [span.user, span]));
    const bound = (read: (span: UserSpan) => number) =>
      Float64Array.from(users, (user) => {
        const span = spans.get(user);
        return span ? read(span) : Number.NaN;
      });
    this.from = bound(({ start }) => readRecordedTime(start));
    this.until = bound(firstClear);
    this.end = endOfTraining(training);
    this.isDoubtful = new Uint8Array(users.length);
    if (isOwn) {
      this.ownPartitions = trainedPartitions(training.partitions);
      return;
    }

    const mismatch = isOneSeries ? undefined : whyNamesDiffer(training, scope);
    if (mismatch) {
      this.isDoubtful.fill(1);
      this.doubts.push(mismatch);
    } else this.doubtRespelt(users, spans);
    const { timeFrom } = training;
    if (scope.timeFrom === undefined)
      this.doubts.push(msg`The rows have no times: name their ${quote(timeFrom)} with ${option('time')}.`);
    else if (isOtherColumn(scope.timeFrom, timeFrom, scope)) {
      this.slack = Number.POSITIVE_INFINITY;
      this.doubts.push(
        msg`Its times come from ${quote(timeFrom)} and these from ${quote(scope.timeFrom)}: give both the same ${option('time')}.`,
      );
    } else if (scope.timezone !== training.timezone) {
      this.slack = ZONE_SPREAD;
      this.doubts.push(
        msg`Its times were read in ${training.timezone} and these in ${scope.timezone}: give both the same ${option('timezone')}.`,
      );
    }
  }

  private doubtRespelt(users: readonly string[], spans: ReadonlyMap<string, UserSpan>): void {
    const trained = new Map([...spans.keys()].map((user) => [looseName(user), user]));
    const present = new Set(users);
    const respelt = users.filter((user, code) => {
      const twin = spans.has(user) ? undefined : trained.get(looseName(user));
      // Data that has both spellings has two users.
      this.isDoubtful[code] = +(twin !== undefined && !present.has(twin));
      return this.isDoubtful[code];
    });
    if (respelt.length === 0) return;
    const twins = respelt.map((user) => trained.get(looseName(user)) as string);
    this.doubts.push(`${quoteList(respelt, 3)} may be its ${quoteList(twins, 3)}: spell users alike.`);
  }

  exposureOf({ user, start, split }: LineageRows, row: number): number {
    const code = user ? user[row] : 0;
    const time = start ? start[row] : Number.NaN;
    const [from, until] = [this.from[code], this.until[code]];
    const isSeen = code !== MISSING && !Number.isNaN(from);
    if (isSeen && split && this.ownPartitions)
      return this.ownPartitions[split[row]] ? SEEN_USER | TRAINED : SEEN_USER;
    if (isSeen && time >= from && time < until) return SEEN_USER | TRAINED;
    const seen = isSeen ? SEEN_USER : NEW_USER;
    if (code === MISSING || this.isDoubtful[code])
      return seen | USER_UNKNOWN | (time >= this.end + this.slack ? 0 : ROW_UNKNOWN);
    if (!isSeen || time >= until + this.slack) return seen;
    return seen | (time < from - this.slack ? EARLIER : ROW_UNKNOWN);
  }
}

/** As a trip through a spreadsheet or a data frame may leave it: `Ann` as `ann`, and `007` as `7` or `7.0`. */
const looseName = (user: string) =>
  user
    .normalize('NFKC')
    .toLowerCase()
    .replace(/^0*(\d+)(\.0+)?$/, '$1');

/**
 * A file without the record's column may have renamed it. A file that has it, but reads another, uses a different
 * column.
 */
function isOtherColumn(used: string, recorded: string, { columnNames }: LineageScope): boolean {
  if (findColumn([used], recorded)) return false;
  return !columnNames || findColumn(columnNames, recorded) !== undefined;
}

/** That a name is not in the record proves nothing unless both sides name users in the same way. */
function whyNamesDiffer(training: Training, scope: LineageScope): Message | undefined {
  const { users, userFrom } = scope;
  if (!users || userFrom === undefined)
    return msg`The rows have no users: name their column with ${option('user')}.`;
  if (isOtherColumn(userFrom, training.userFrom, scope))
    return msg`Its users come from ${quote(training.userFrom)} and these from ${quote(userFrom)}: give both the same ${option('user')}.`;
  const known = new Set([...training.heldOutUsers, ...training.users.map(({ user }) => user)]);
  if (users.some((user) => known.has(user))) return undefined;
  return `It knows none of these users, who may be new or may have been renamed: it has ${quoteList([...known], 2)}.`;
}
