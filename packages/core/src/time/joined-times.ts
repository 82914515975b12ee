import { looseForm } from '../column-names';
import { InputError, quoteList } from '../errors';
import { msg, option } from '../message';
import type { TimeReader } from './time-reader';

/** The parts of a time from the largest down, by the names that their columns have. */
const UNITS = [
  /^(year|yr|yyyy)$/,
  /^(month|mo|mon|mnth)$/,
  /^(day|dd|dayofmonth)$/,
  /^(hour|hr|hh)s?$/,
  /^min(ute)?s?$/,
  /^sec(ond)?s?$/,
];

/** Typed columns pad a date with midnight, and a time of day with the day from which a workbook counts. */
const PADDING = /[T ]00:00:00(\.0+)?Z?$|^(1899-12-3[01]|190[04]-01-01|1970-01-01)[T ](?=\d\d:)/;
/** pandas writes `3` as `3.0` in a column that has missing values. */
const ZERO_FRACTION = /(?<=^\d+)\.0+$/;

const encoder = new TextEncoder();
const MAX_TIME_BYTES = 128;

/** Reads times that lie in several text columns, by spelling each row's parts as one cell would. */
export class JoinedTimes {
  /** In the order of the time: the part's index, and the bytes that each of its codes adds. */
  private readonly pieces: { part: number; bytesOf: Uint8Array[] }[];
  private readonly spelt = new Uint8Array(MAX_TIME_BYTES);

  constructor(
    names: readonly string[],
    parts: readonly { values: readonly string[] }[],
    timeFormat?: string,
  ) {
    const texts = parts.map(({ values }) =>
      values.map((text) => text.replace(PADDING, '').replace(ZERO_FRACTION, '')),
    );
    const hasPattern = timeFormat?.includes('%');
    const order = hasPattern ? [...names.keys()] : orderOf(names);
    const dateParts = texts[order[0]].some((text) => /^\d{1,4}$/.test(text)) ? 3 : 1;
    const spell = (text: string, place: number) => {
      if (hasPattern) return place ? ` ${text}` : text;
      if (place > dateParts && /^\d/.test(text)) return `:${text.replace(/^\d(?!\d)/, '0$&')}`;
      // A year and a month alone stand for the month's first day.
      const day = place === 1 && order.length === 2 && isMonth(names[order[1]]) ? ' 1' : '';
      return place ? ` ${text}${day}` : text;
    };
    this.pieces = order.map((part, place) => ({
      part,
      bytesOf: texts[part].map((text) => encoder.encode(spell(text, place))),
    }));
  }

  /** `codes` holds a batch of each part. */
  read(codes: readonly Int32Array[], reader: TimeReader): void {
    for (let row = 0; row < codes[0].length; row++) {
      const length = this.spellRow(codes, row);
      if (length === 0) reader.setMissing(row);
      else reader.setBytes(row, this.spelt, 0, length);
    }
  }

  /** Fills `spelt` and gives its length, or 0 if a part is missing. */
  private spellRow(codes: readonly Int32Array[], row: number): number {
    const { spelt } = this;
    let length = 0;
    for (const { part, bytesOf } of this.pieces) {
      const bytes = bytesOf[codes[part][row]];
      if (!bytes || length + bytes.length > spelt.length) return 0;
      for (let i = 0; i < bytes.length; i++) spelt[length++] = bytes[i];
    }
    return length;
  }
}

const unitOf = (name: string) => UNITS.findIndex((unit) => unit.test(looseForm(name)));
const isMonth = (name: string) => unitOf(name) === 1;

/** Columns that are all named after units may be given in any order. Others are taken as given. */
function orderOf(names: readonly string[]): number[] {
  const units = names.map(unitOf);
  const given = [...names.keys()];
  // `day` beside a clock's parts is a whole date.
  if (units.includes(-1) || !units.includes(0)) return given;
  const order = given.sort((a, b) => units[a] - units[b]);
  if (order.every((part, place) => units[part] === place)) return order;
  throw new InputError(
    'invalid_options',
    `The columns ${quoteList(names, UNITS.length)} leave out a part of the time, or give one twice.`,
    msg`Name the year, month, day, hour, minute and second as far as there are any, or give ${option('timeFormat')}.`,
  );
}
