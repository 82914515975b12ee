import { shorten } from '../kit/format';
import { type Html, html } from '../kit/html';
import { shade } from '../kit/palette';

export interface HeatCell {
  /** From 0 (light) to 1 (dark). */
  level: number;
  /** Up to five characters, drawn when the cells are large enough. */
  text?: string;
  /** Shown when the pointer rests on the cell. */
  title?: string;
}

export interface HeatMap {
  rows: readonly string[];
  columns: readonly string[];
  rowTitle: string;
  columnTitle: string;
  /** Null leaves the cell blank. */
  cell(row: number, column: number): HeatCell | null;
}

const CHARACTER_WIDTH = 7;
const MAX_LABEL_LENGTH = 24;

/** It draws every cell that it is given, so keep to about 40 rows and columns. */
export function heatMap({ rows, columns, rowTitle, columnTitle, cell }: HeatMap): Html {
  const width = Math.max(20, Math.min(64, Math.floor(800 / columns.length)));
  const height = Math.min(width, rows.length > 8 ? 26 : 40);
  const room = (labels: readonly string[]) =>
    CHARACTER_WIDTH *
    labels.reduce((most, { length }) => Math.max(most, Math.min(length, MAX_LABEL_LENGTH)), 1);
  const isTurned = room(columns) > width;
  const [left, top] = [28 + room(rows), isTurned ? 28 + room(columns) : 38];
  const [right, bottom] = [left + width * columns.length, top + height * rows.length];
  const name = (label: string) =>
    html`${shorten(label, MAX_LABEL_LENGTH)}<title>${shorten(label, 300)}</title>`;
  const columnLabels = columns.map((label, i) => {
    const place = `translate(${left + (i + 0.5) * width} ${top - 6})`;
    return isTurned
      ? html`<text transform="${place}rotate(-90)" dy="4" text-anchor="start">${name(label)}</text>`
      : html`<text transform="${place}">${name(label)}</text>`;
  });
  const body = rows.map((label, row) => {
    const y = top + row * height;
    const cells = columns.map((_, column) => {
      const found = cell(row, column);
      if (!found) return null;
      const x = left + column * width;
      const text =
        width >= 34 &&
        html`<text x="${x + width / 2}" y="${y + height / 2 + 4}" fill="${found.level > 0.75 ? '#fff' : '#000'}">${found.text}</text>`;
      return html`<g><title>${found.title}</title><rect x="${x}" y="${y}" width="${width - 1}" height="${height - 1}" fill="${shade(found.level)}"/>${text}</g>`;
    });
    return html`<text x="${left - 6}" y="${y + height / 2 + 4}" text-anchor="end">${name(label)}</text>${cells}\n`;
  });
  return html`<div class="scroll"><svg width="${right + 8}" height="${bottom + 2}" viewBox="0 0 ${right + 8} ${bottom + 2}" text-anchor="middle" role="img" aria-label="${rowTitle} against ${columnTitle}"><g font-weight="600"><text x="${(left + right) / 2}" y="12">${columnTitle}</text><text transform="translate(11 ${(top + bottom) / 2})rotate(-90)">${rowTitle}</text></g><rect x="${left - 1}" y="${top - 1}" width="${right - left + 1}" height="${bottom - top + 1}" fill="none" stroke="#dfe3e8"/>${columnLabels}${body}</svg></div>`;
}
