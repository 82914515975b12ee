const NUMBER = /^-?(\d*)\.?(\d*)(?:e([+-]?\d+))?$/i;

/** Below this, a float's error lies beyond the fourth decimal. */
const MAX_NOISY = 1e11;

/**
 * Whether a float gives a decimal number back as it was written. Programs that print floats often get the
 * last of 17 or more digits wrong, so that digit does not count, unless it is as large as a cent.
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
  if (digits.length < 17 || (size >= MAX_NOISY && !/e/i.test(text))) return false;
  const error = BigInt(rounded) - BigInt(digits);
  return digits.length === 17 || (error >= -1n && error <= 1n);
}
