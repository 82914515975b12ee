/** The form in which users, sessions and labels are compared. */
export function normalizeText(text: string): string {
  return text.trim().normalize('NFC');
}

/** A cell as normalised text, or null when it is missing. */
export function cellText(cell: unknown): string | null {
  if (cell === null || cell === undefined) return null;
  if (typeof cell === 'number') return numberText(cell);
  if (cell instanceof Date) return cell.toJSON();
  return normalizeText(String(cell)) || null;
}

function numberText(value: number): string | null {
  // NaN is how NumPy and pandas store a missing number.
  if (Number.isNaN(value)) return null;
  return Number.isInteger(value) && !Number.isSafeInteger(value) ? String(BigInt(value)) : String(value);
}

/** JavaScript compares UTF-16 units, which puts emoji before U+E000..U+FFFF. */
export function compareCodePoints(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let i = 0; i < shared; i++) {
    if (a.charCodeAt(i) !== b.charCodeAt(i)) return (a.codePointAt(i) ?? 0) - (b.codePointAt(i) ?? 0);
  }
  return a.length - b.length;
}

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** The value of plain decimal text; NaN for anything else, such as `0x10` or an empty string. */
export function parseDecimal(text: string): number {
  return DECIMAL.test(text) ? Number(text) : Number.NaN;
}

/** Like `parseDecimal`, and also the spellings of infinity that Python and R write. */
export function parseNumber(text: string): number {
  const infinite = /^([+-]?)inf(inity)?$/i.exec(text);
  return infinite ? Number(`${infinite[1]}Infinity`) : parseDecimal(text);
}

/** Classes by value when all are numbers, otherwise by code point. */
export function orderClasses(labels: Iterable<string>): string[] {
  const classes = [...labels].sort(compareCodePoints);
  if (classes.some((label) => Number.isNaN(parseDecimal(label)))) return classes;
  return classes.sort((a, b) => Number(a) - Number(b) || compareWholeNumbers(a, b));
}

/** Tells apart whole numbers beyond 2^53, which round to the same float. */
function compareWholeNumbers(a: string, b: string): number {
  const whole = /^-?\d+$/;
  return whole.test(a) && whole.test(b) ? Number(BigInt(a) - BigInt(b)) : 0;
}

const NO_MEASUREMENT = /^(|na|n\/a|#n\/a|null|\\n|[+-]?(nan|inf|infinity))$/i;

/** Whether a feature's cell holds no measurement. Users, sessions and labels are never judged by this. */
export function isMissingValue(cell: unknown): boolean {
  if (typeof cell === 'number') return !Number.isFinite(cell);
  if (typeof cell === 'string') return NO_MEASUREMENT.test(cell.trim());
  return cell === null || cell === undefined;
}

export const NOT_A_FLAG = 2;

/** 1 for true, 0 for false or empty, otherwise `NOT_A_FLAG`. */
export function parseFlag(text: string | null): number {
  if (text === null || /^(false|no|n|f|0(\.0+)?)$/i.test(text)) return 0;
  return /^(true|yes|y|t|1(\.0+)?)$/i.test(text) ? 1 : NOT_A_FLAG;
}

/** A typed decimal reads as the number it is: `7.00` is `7`. */
export function withoutTrailingZeros(decimal: string): string {
  return decimal.includes('.') ? decimal.replace(/\.?0*$/, '') : decimal;
}
