import { formatCount } from '@chronosplit/core/internal';

export const NO_VALUE = '–';

export function formatScore(value: number | null | undefined): string {
  return value === null || value === undefined ? NO_VALUE : value.toFixed(3).replace('-', '−');
}

/** A difference, with its sign. */
export function formatChange(value: number | null | undefined): string {
  return `${value && value > 0 ? '+' : ''}${formatScore(value)}`;
}

/** Cuts out the middle. Two texts may come out the same, so names go through `displayName`. */
export function shorten(text: string, maxLength = 120): string {
  if (text.length <= maxLength) return text;
  const characters = [...text];
  if (characters.length <= maxLength) return text;
  const tail = Math.floor(maxLength / 3);
  return `${characters.slice(0, maxLength - tail - 1).join('')}…${characters.slice(-tail).join('')}`;
}

/** For amounts in the target's unit, whatever its size: four significant digits, or every whole one. */
export function formatAmount(value: number | null | undefined): string {
  if (value === null || value === undefined) return NO_VALUE;
  const size = Math.abs(value);
  if (size === 0) return '0';
  const isExtreme = size < 1e-4 || size >= 1e9;
  const digits = isExtreme
    ? size.toExponential(3)
    : size >= 999.95
      ? formatCount(Math.round(size))
      : size.toPrecision(4);
  return value < 0 ? `−${digits}` : digits;
}

export const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
