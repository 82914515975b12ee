import { InputError, quote } from '../errors';
import { msg, option } from '../message';
import { monthNumber, type TimeFields } from './fields';

const DIRECTIVES: Record<string, string> = {
  Y: '(?<year>\\d{4})',
  y: '(?<shortYear>\\d{2})',
  m: '(?<month>\\d{1,2})',
  b: '(?<monthName>[a-z]+)',
  B: '(?<monthName>[a-z]+)',
  d: '(?<day>\\d{1,2})',
  j: '(?<dayOfYear>\\d{1,3})',
  H: '(?<hour>\\d{1,2})',
  I: '(?<hour>\\d{1,2})',
  M: '(?<minute>\\d{2})',
  S: '(?<second>\\d{2})',
  f: '(?<fraction>\\d+)',
  p: '(?<meridiem>[ap])m',
  z: '(?<offset>z|(?<sign>[+-])(?<offsetHours>[01]\\d):?(?<offsetMinutes>[0-5]\\d)?)',
  a: '[a-z]+',
  A: '[a-z]+',
  '%': '%',
};

/** Compiles a strptime pattern into a function that fills `fields` and says whether the text fitted. */
export function compilePattern(pattern: string): (text: string, fields: TimeFields) => boolean {
  const expression = toExpression(pattern);
  return (text, fields) => {
    const parts = expression.exec(text)?.groups;
    if (!parts) return false;
    const { year, shortYear, month, monthName, day, hour, minute, second, fraction = '' } = parts;
    fields.clear();
    // POSIX puts two-digit years in 1969 to 2068.
    fields.year = year ? Number(year) : Number(shortYear) + (Number(shortYear) < 69 ? 2000 : 1900);
    fields.month = monthName ? monthNumber(monthName.toLowerCase()) : Number(month ?? 1);
    fields.day = Number(day ?? 1);
    if (parts.dayOfYear && !setDayOfYear(fields, Number(parts.dayOfYear))) return false;
    fields.hour = Number(hour ?? 0);
    fields.minute = Number(minute ?? 0);
    fields.second = Number(second ?? 0);
    fields.micros = Number(fraction.slice(0, 6).padEnd(6, '0'));
    fields.hasOffset = parts.offset !== undefined;
    fields.offsetMinutes =
      (parts.sign === '-' ? -1 : 1) *
      (Number(parts.offsetHours ?? 0) * 60 + Number(parts.offsetMinutes ?? 0));
    return !parts.meridiem || fields.applyMeridiem(parts.meridiem.toLowerCase() === 'p');
  };
}

/** False if the year has no such day. */
function setDayOfYear(fields: TimeFields, dayOfYear: number): boolean {
  const date = new Date(Date.UTC(fields.year, 0, dayOfYear));
  fields.month = date.getUTCMonth() + 1;
  fields.day = date.getUTCDate();
  return date.getUTCFullYear() === fields.year;
}

function toExpression(pattern: string): RegExp {
  const refuse = (why: string) =>
    new InputError(
      'invalid_time_format',
      `The time format ${quote(pattern)} ${why}.`,
      msg`Give ${option('timeFormat')} day-first, month-first, epoch-s, epoch-ms, epoch-us, epoch-ns or a pattern such as '%d/%m/%Y %H:%M'.`,
    );
  const source = pattern.replace(/%-?(.?)|(\s+)|[.*+?^${}()|[\]\\]/gs, (literal, directive, spaces) => {
    if (directive === undefined) return spaces ? '\\s+' : `\\${literal}`;
    if (!Object.hasOwn(DIRECTIVES, directive)) throw refuse(`has the unknown part ${literal}`);
    return DIRECTIVES[directive];
  });
  if (!/%[Yy]/.test(pattern)) throw refuse('has no year (%Y or %y)');
  if (/%-?I/.test(pattern) && !pattern.includes('%p')) throw refuse('has a 12-hour clock (%I) but no %p');
  try {
    return new RegExp(`^${source}$`, 'i');
  } catch {
    throw refuse('gives one part twice');
  }
}
