import { formatCount, formatTime } from '@chronosplit/core/internal';

export interface Axis {
  /** From 0 at the low end to 1 at the high end. */
  position(value: number): number;
  ticks: { value: number; label: string }[];
}

function positionIn(low: number, high: number): Axis['position'] {
  return (value) => (high > low ? Math.min(1, Math.max(0, (value - low) / (high - low))) : 0.5);
}

function multiples(step: number, first: number, last: number): number[] {
  // Rounded, because 3 * 0.2 is 0.6000000000000001.
  return Array.from({ length: last - first + 1 }, (_, i) => Number(((first + i) * step).toPrecision(15)));
}

export const plainNumber = (value: number) =>
  (Number.isInteger(value) ? formatCount(value) : String(value)).replace(/^-/, '−');

export const percentTick = (share: number): string =>
  `${Number((100 * share).toPrecision(12))}%`.replace(/^-/, '−');

/** Covers the values, widened to round ticks. Include 0 and 1 among them for a score's whole range. */
export function linearAxis(values: readonly (number | null | undefined)[], format = plainNumber): Axis {
  const finite = values.filter((value): value is number => Number.isFinite(value));
  const low = finite.length ? finite.reduce((a, b) => Math.min(a, b)) : 0;
  const span = finite.reduce((most, value) => Math.max(most, value - low), 0) || 1;
  const power = 10 ** Math.floor(Math.log10(span / 5));
  const step = power * ([1, 2, 5].find((factor) => factor * power * 5.001 >= span) ?? 10);
  const ticks = multiples(step, Math.floor(low / step + 1e-9), Math.ceil((low + span) / step - 1e-9));
  return {
    position: positionIn(ticks[0], ticks[ticks.length - 1]),
    ticks: ticks.map((value) => ({ value, label: format(value) })),
  };
}

const MAX_TICK_LENGTH = 6;
const MULTIPLES = ['', 'k', 'M', 'G', 'T'];

/** A linear axis for values of any size. Ticks that would be long are written as 250k or 2e-6. */
export function amountAxis(values: readonly number[], format = plainNumber): Axis {
  const axis = linearAxis(values, format);
  const longest = ({ ticks }: Axis) => Math.max(...ticks.map(({ label }) => label.length));
  if (longest(axis) <= MAX_TICK_LENGTH) return axis;
  const thousands = Math.floor(Math.log10(Math.max(...axis.ticks.map(({ value }) => Math.abs(value)))) / 3);
  const short = linearAxis(values, (value) => {
    if (value === 0) return '0';
    if (MULTIPLES[thousands] === undefined) return value.toExponential().replace(/^-/, '−');
    return format(Number((value / 1000 ** thousands).toPrecision(15))) + MULTIPLES[thousands];
  });
  return longest(short) < longest(axis) ? short : axis;
}

const [SECOND, MINUTE, HOUR, DAY] = [1e6, 60e6, 3600e6, 86400e6];
const TIME_STEPS = [
  ...[1, 5, 15, 30].map((count) => count * SECOND),
  ...[1, 2, 5, 15, 30].map((count) => count * MINUTE),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
  ...[1, 2, 4, 7, 14].map((count) => count * DAY),
];
const MONTH_STEPS = [1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200];
const MAX_TIME_TICKS = 5;

/** UTC ticks between two times in microseconds since 1970. */
export function timeAxis(start: number, end: number): Axis {
  const step = TIME_STEPS.find((size) => size * MAX_TIME_TICKS >= end - start);
  const values = step ? multiples(step, Math.ceil(start / step), Math.floor(end / step)) : months(start, end);
  const label = (value: number) => {
    const time = formatTime(value);
    if (!step) return time.slice(0, 7);
    return value % DAY === 0 ? time.slice(0, 10) : time.slice(11, step < MINUTE ? 19 : 16);
  };
  return { position: positionIn(start, end), ticks: values.map((value) => ({ value, label: label(value) })) };
}

function months(start: number, end: number): number[] {
  const [before, last] = [start - 1000, end].map((micros) => {
    const date = new Date(micros / 1000);
    return 12 * (date.getUTCFullYear() - 1970) + date.getUTCMonth();
  });
  const step = MONTH_STEPS.find((size) => size * MAX_TIME_TICKS >= last - before) ?? 24000;
  return multiples(step, Math.floor(before / step) + 1, Math.floor(last / step)).map(
    (month) => 1000 * Date.UTC(1970, month),
  );
}

/** Two decimals are finer than a pixel, and keep the file small. */
export const round = (value: number): number => Math.round(value * 100) / 100;
export const percent = (fraction: number): string => `${round(100 * fraction)}%`;
