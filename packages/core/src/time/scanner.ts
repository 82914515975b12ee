import { monthNumber, TimeFields } from './fields';

const [SPACE, PLUS, COMMA, DASH, DOT, SLASH, ZERO, COLON, LETTER_T, LETTER_Z] = [...' +,-./0:TZ'].map(
  (char) => char.charCodeAt(0),
);
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)/;

/** Reads the usual spellings of a time from UTF-8 bytes, so that a row needs no string or Date. */
export class TimeScanner {
  readonly fields = new TimeFields();
  private bytes: Uint8Array = new Uint8Array(0);
  private position = 0;
  private end = 0;
  /** How many digits the last number had. */
  private digits = 0;

  /** Unless `allowsHourAndOffset`, `12-15` after a date is unreadable: it is 12:15 more often than 12:00 at UTC-15. */
  constructor(private readonly allowsHourAndOffset = false) {}

  /** Fills `fields` and says whether the whole text was a date with an optional time and offset. */
  scan(bytes: Uint8Array, from: number, to: number): boolean {
    this.bytes = bytes;
    this.position = from;
    this.end = to;
    this.fields.clear();
    if (!this.date()) return false;
    if (this.position === to) return true;
    if (!this.take(LETTER_T)) this.skipSeparators();
    return this.clock() && this.suffixes();
  }

  private date(): boolean {
    const { fields } = this;
    const first = this.number();
    if (this.digits === 0) return this.dateFromWord();
    if (this.digits === 8) {
      fields.year = Math.floor(first / 10_000);
      fields.month = Math.floor(first / 100) % 100;
      fields.day = first % 100;
      return true;
    }
    const yearFirst = this.digits === 4;
    if (!yearFirst && this.digits > 2) return false;

    this.skipSeparators();
    fields.month = this.number();
    if (this.digits > 2) return false;
    const named = this.digits === 0;
    if (named) fields.month = monthNumber(this.word());
    this.skipSeparators();
    const last = this.number();
    if (yearFirst) {
      fields.year = first;
      fields.day = last;
      return this.digits <= 2;
    }
    fields.year = last;
    fields.day = named ? first : fields.month;
    if (!named) fields.month = first;
    fields.orderUnknown = !named;
    return this.digits === 4;
  }

  /** `Jan 31, 2026`, or any date after a weekday. */
  private dateFromWord(): boolean {
    const word = this.word();
    this.skipSeparators();
    if (WEEKDAY.test(word)) return !WEEKDAY.test(this.peekWord()) && this.date();
    this.fields.month = monthNumber(word);
    this.fields.day = this.number();
    this.skipSeparators();
    this.fields.year = this.number();
    return this.digits === 4;
  }

  private clock(): boolean {
    const { fields } = this;
    const first = this.number();
    if (this.digits === 6) {
      fields.hour = Math.floor(first / 10_000);
      fields.minute = Math.floor(first / 100) % 100;
      fields.second = first % 100;
    } else {
      if (this.digits === 0 || this.digits > 2) return false;
      fields.hour = first;
      if (!this.take(COLON)) return this.allowsHourAndOffset || !this.take(DASH);
      fields.minute = this.number();
      if (this.digits !== 2) return false;
      if (!this.take(COLON)) return true;
      fields.second = this.number();
      if (this.digits !== 2) return false;
    }
    if (!this.take(DOT) && !this.take(COMMA)) return true;
    const fraction = this.number(6);
    fields.micros = fraction * 10 ** (6 - this.digits);
    const hasFraction = this.digits > 0;
    this.number();
    return hasFraction;
  }

  /** AM or PM, then `Z`, `UTC`, `GMT` or an offset. Other zone names are ambiguous, so they fail. */
  private suffixes(): boolean {
    const { fields } = this;
    if (this.take(LETTER_Z)) fields.hasOffset = true;
    if (this.position === this.end) return true;
    let word = this.word();
    if (word === 'am' || word === 'pm') {
      if (!fields.applyMeridiem(word === 'pm')) return false;
      word = this.word();
    }
    if (word === 'z' || word === 'utc' || word === 'gmt') fields.hasOffset = true;
    else if (word) return false;

    const sign = this.take(PLUS) ? 1 : this.take(DASH) ? -1 : 0;
    if (sign !== 0) {
      const hours = this.number(2);
      if (this.digits === 0) return false;
      this.take(COLON);
      const minutes = this.number(2);
      if (hours > 18 || minutes > 59 || this.digits === 1) return false;
      fields.hasOffset = true;
      fields.offsetMinutes = sign * (hours * 60 + minutes);
    }
    return this.position === this.end;
  }

  private number(mostDigits = 64): number {
    const { bytes, position: from } = this;
    const limit = Math.min(this.end, from + mostDigits);
    let value = 0;
    let at = from;
    for (; at < limit; at++) {
      const digit = bytes[at] - ZERO;
      if (digit < 0 || digit > 9) break;
      value = value * 10 + digit;
    }
    this.digits = at - from;
    this.position = at;
    return value;
  }

  /** The next run of letters in lower case, after any spaces. */
  private word(): string {
    while (this.take(SPACE));
    let word = '';
    for (; this.position < this.end; this.position++) {
      const lower = this.bytes[this.position] | 0x20;
      if (lower < 0x61 || lower > 0x7a) break;
      word += String.fromCharCode(lower);
    }
    return word;
  }

  private peekWord(): string {
    const { position } = this;
    const word = this.word();
    this.position = position;
    return word;
  }

  private skipSeparators(): void {
    if (this.take(DASH) || this.take(SLASH)) return;
    if (!this.take(DOT)) this.take(COMMA);
    while (this.take(SPACE));
  }

  private take(byte: number): boolean {
    if (this.position === this.end || this.bytes[this.position] !== byte) return false;
    this.position++;
    return true;
  }
}
