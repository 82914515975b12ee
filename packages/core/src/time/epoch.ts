const DIGITS_BELOW_SECOND = { 'epoch-s': 0, 'epoch-ms': 3, 'epoch-us': 6, 'epoch-ns': 9 };
export type EpochUnit = keyof typeof DIGITS_BELOW_SECOND;

export function isEpochUnit(format: string | undefined): format is EpochUnit {
  return format !== undefined && Object.hasOwn(DIGITS_BELOW_SECOND, format);
}

/** 1980-01-01. Below it lie counters and dates such as 20260131 or 202601311200. */
const EARLIEST_SECOND = 315_532_800;

/** Digits below the second. From 1980 to 2254 the units do not overlap, so size settles it. */
function precisionOf(size: number, unit: EpochUnit | undefined): number {
  if (unit) return DIGITS_BELOW_SECOND[unit];
  if (size >= EARLIEST_SECOND * 1e9) return 9;
  if (size >= EARLIEST_SECOND * 1e6) return 6;
  if (size >= EARLIEST_SECOND * 1e3) return 3;
  return size >= EARLIEST_SECOND ? 0 : Number.NaN;
}

/** Microseconds for a safe integer of epoch time; NaN if it is too small to be one. */
export function wholeEpoch(value: number, unit?: EpochUnit): number {
  const precision = precisionOf(value, unit);
  if (precision === 0) return value * 1e6;
  if (precision === 3) return value * 1e3;
  if (precision === 6) return value;
  return precision === 9 ? (value - (((value % 1000) + 1000) % 1000)) / 1000 : Number.NaN;
}

/** The same for decimal text of any length. It moves the point, so nothing is rounded. */
export function decimalEpoch(text: string, unit?: EpochUnit): number {
  const parts = /^(-?)(\d+)(?:[.,](\d*))?$/.exec(text);
  if (!parts) return Number.NaN;
  const [, sign, whole, fraction = ''] = parts;
  const kept = whole.length + 6 - precisionOf(Number(sign + whole), unit);
  if (Number.isNaN(kept)) return Number.NaN;
  return kept <= 0 ? 0 : Number(sign + (whole + fraction).padEnd(kept, '0').slice(0, kept));
}
