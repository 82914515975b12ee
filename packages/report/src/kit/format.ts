export const NO_VALUE = '–';

export function formatScore(value: number | null | undefined): string {
  return value === null || value === undefined ? NO_VALUE : value.toFixed(3).replace('-', '−');
}

/** A difference, with its sign. */
export function formatChange(value: number | null | undefined): string {
  return `${value && value > 0 ? '+' : ''}${formatScore(value)}`;
}

/** Cuts out the middle, because long ids and labels often differ only at the end. */
export function shorten(text: string, most = 120): string {
  if (text.length <= most) return text;
  const characters = [...text];
  if (characters.length <= most) return text;
  const tail = Math.floor(most / 3);
  return `${characters.slice(0, most - tail - 1).join('')}…${characters.slice(-tail).join('')}`;
}
