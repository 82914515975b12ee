const NUMBER = /^-?(\d*)\.?(\d*)(?:e[+-]?\d+)?$/i;

/** With this many digits before the point, a float's error can reach the fourth decimal. */
export const LARGE_DIGITS = 12;

/**
 * Whether a decimal number survives a round trip through a float. Programs often misprint the last of 16 or more
 * digits, so that digit is compared only in a large number, which may be a sum of money.
 */
export function fitsFloat(text: string): boolean {
  const [, whole = '', fraction = ''] = NUMBER.exec(text) ?? [];
  const digits = `${whole}${fraction}`.replace(/^0+|0+$/g, '');
  const size = Math.abs(Number(text));
  if (digits === '') return true;
  if (size === 0 || size === Number.POSITIVE_INFINITY || digits.length > 100) return false;
  const digitsOf = (printed: string) => printed.replace(/\.|e.*/g, '');
  if (digitsOf(size.toExponential()) === digits) return true;
  const rounded = digitsOf(size.toExponential(digits.length - 1));
  if (rounded === digits) return true;
  if (whole.length >= LARGE_DIGITS || digits.length < 16) return false;
  const error = BigInt(rounded) - BigInt(digits);
  return digits.length <= 17 || (error >= -1n && error <= 1n);
}
