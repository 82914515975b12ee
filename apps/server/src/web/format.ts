export function formatFigure(value: number | string | null | undefined): string {
  if (typeof value !== 'number') return value ?? '–';
  if (Number.isInteger(value)) return value.toLocaleString('en');
  // An error in the target's unit may be tiny.
  return Math.abs(value) < 0.001 ? value.toPrecision(2) : value.toFixed(3);
}

export const count = (number: number, noun: string) =>
  `${formatFigure(number)} ${noun}${number === 1 ? '' : 's'}`;

export function formatList(items: readonly string[], most = 6): string {
  const shown = items.slice(0, most).join(', ');
  return items.length > most ? `${shown} and ${formatFigure(items.length - most)} more` : shown;
}

export function formatBytes(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log2(bytes || 1) / 10));
  return `${(bytes / 1024 ** power).toFixed(power ? 1 : 0)} ${['B', 'KB', 'MB', 'GB', 'TB'][power]}`;
}

export const formatTime = (time: string) =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** An option's value, or a setting of a policy. */
export function formatSetting(value: unknown): string {
  if (value === undefined || value === null) return '–';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (Array.isArray(value)) return formatList(value.map(formatSetting), 20) || 'none';
  return typeof value === 'object' ? Object.values(value).join(' / ') : String(value);
}
