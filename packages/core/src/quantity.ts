/** A number in a label's own unit, which may be of any size, to six significant digits. */
export function formatQuantity(value: number): string {
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e15)) return Number(value.toPrecision(6)).toExponential();
  return value.toLocaleString(
    'en-US',
    size >= 1e6 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 6 },
  );
}
