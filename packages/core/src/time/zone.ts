import { InputError, quote } from '../errors';
import { msg, option } from '../message';
import { DAY, MILLISECOND, MINUTE, SECOND } from './duration';

interface Change {
  at: number;
  before: number;
  after: number;
}

/** Turns wall-clock times in one IANA zone into instants. */
export class Zone {
  /** How many of the times so far a clock change skipped or repeated. */
  unclearTimes = 0;
  private readonly format: Intl.DateTimeFormat;
  private readonly changeNear = new Map<number, Change>();

  constructor(name: string) {
    try {
      this.format = new Intl.DateTimeFormat('en-US', { timeZone: name, timeZoneName: 'longOffset' });
    } catch {
      throw new InputError(
        'unknown_timezone',
        `${quote(name)} is not a time zone.`,
        msg`Give ${option('timezone')} an IANA name such as Europe/Berlin or America/New_York.`,
      );
    }
  }

  /** A skipped or repeated time takes the offset from before the change, as in RFC 5545. */
  toInstant(wallClock: number): number {
    const { at, before, after } = this.changeOn(Math.floor(wallClock / DAY));
    if (wallClock >= at + Math.max(before, after)) return wallClock - after;
    if (wallClock >= at + Math.min(before, after)) this.unclearTimes++;
    return wallClock - before;
  }

  /** Intl takes microseconds per call, so it is asked per day and not per row. */
  private changeOn(day: number): Change {
    let change = this.changeNear.get(day);
    if (!change) {
      let [low, high] = [(day - 1) * DAY, (day + 2) * DAY];
      const [before, after] = [this.offsetAt(low), this.offsetAt(high)];
      while (before !== after && high - low > SECOND) {
        const middle = low + Math.floor((high - low) / (2 * SECOND)) * SECOND;
        if (this.offsetAt(middle) === before) low = middle;
        else high = middle;
      }
      change = { at: high, before, after };
      this.changeNear.set(day, change);
    }
    return change;
  }

  private offsetAt(instant: number): number {
    const offset = /GMT([+−-])(\d+):(\d+)(?::(\d+))?/.exec(this.format.format(instant / MILLISECOND));
    if (!offset) return 0;
    const [, sign, hours, minutes, seconds = 0] = offset;
    return (
      (sign === '+' ? 1 : -1) * ((Number(hours) * 60 + Number(minutes)) * MINUTE + Number(seconds) * SECOND)
    );
  }
}
