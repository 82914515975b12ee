export type Child = Node | string | false | undefined;

/** The one way in which this page makes elements. Strings become text nodes, and never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], 'innerHTML' | 'outerHTML'>> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

export const box = (className: string, ...children: Child[]) => element('div', { className }, ...children);
export const quiet = (...children: Child[]) => element('span', { className: 'quiet' }, ...children);
export const link = (href: string, text: string) => element('a', { href }, text);
export const heading = (text: string, ...beside: Child[]) => box('row', element('h2', {}, text), ...beside);
export const card = (title: string, ...children: Child[]) => box('card', heading(title), ...children);

export function tableRow(cells: Child[]): HTMLElement {
  return element('tr', {}, ...cells.map((cell) => element('td', {}, cell)));
}

export function table(titles: string[], rows: Child[][] | HTMLElement): HTMLElement {
  const head = element('tr', {}, ...titles.map((title) => element('th', {}, title)));
  const body = Array.isArray(rows) ? element('tbody', {}, ...rows.map(tableRow)) : rows;
  return box('scroll', element('table', {}, element('thead', {}, head), body));
}

export function notice(tone: 'bad' | 'warn' | 'good', text: string): HTMLElement {
  return element('p', { className: `notice ${tone}`, role: tone === 'bad' ? 'alert' : null }, text);
}

/** Does something for the user, and shows in `outlet` why it failed. */
export async function attempt(outlet: HTMLElement, action: () => Promise<unknown>): Promise<void> {
  outlet.replaceChildren();
  await action().catch((error: Error) => outlet.replaceChildren(notice('bad', error.message)));
}

export function button(text: string, outlet: HTMLElement, action: () => Promise<unknown>): HTMLButtonElement {
  return element('button', { type: 'button', onclick: () => attempt(outlet, action) }, text);
}

export function formatFigure(value: number | string | null | undefined): string {
  if (typeof value !== 'number') return value ?? '–';
  return Number.isInteger(value) ? value.toLocaleString('en') : value.toFixed(3);
}

export function formatBytes(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log2(bytes || 1) / 10));
  return `${(bytes / 1024 ** power).toFixed(power ? 1 : 0)} ${['B', 'KB', 'MB', 'GB', 'TB'][power]}`;
}

export const formatTime = (time: string) =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
