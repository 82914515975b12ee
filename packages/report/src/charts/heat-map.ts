import { type Html, html } from '../kit/html';
import { longestLength } from '../kit/lists';
import { displayName } from '../kit/names';
import { HEAT_LEVELS } from '../kit/palette';

export interface HeatCell {
  /** From 0 (faint) to 1 (strong). */
  level: number;
  /** Up to five characters. */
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
  /** A column to have in view when the page opens. A browser that cannot scroll to it shows the last columns. */
  openAt?: number;
}

/** In pixels. */
const [CHARACTER_WIDTH, MAX_CELL_WIDTH, MAX_NAMES_WIDTH, PHONE_WIDTH] = [7, 64, 280, 340];
/** A column's name of this length, such as a number, is never turned. */
const MAX_UPRIGHT_LENGTH = 2;

/** Scrolls sideways under the rows' names. It draws every cell, so keep to about 60 rows and columns. */
export function heatMap({ rows, columns, rowTitle, columnTitle, cell, openAt }: HeatMap): Html {
  const cells = rows.map((_, row) => columns.map((_, column) => cell(row, column)));
  const textWidth = (texts: readonly string[]) => CHARACTER_WIDTH * longestLength(texts);
  const namesWidth = Math.min(MAX_NAMES_WIDTH, 14 + textWidth([rowTitle, ...rows]));
  const cellWidth = Math.max(28, textWidth(cells.flat().map((found) => found?.text ?? '')));
  const cellWidthOnPhone = Math.max(cellWidth, (PHONE_WIDTH - namesWidth) / columns.length);
  const isTurned = textWidth(columns) > Math.min(MAX_CELL_WIDTH, cellWidthOnPhone);

  const columnName = (label: string) =>
    isTurned && label.length > MAX_UPRIGHT_LENGTH
      ? html`<span>${displayName(label)}</span>`
      : displayName(label);
  const head = columns.map(
    (label, column) =>
      html`<th scope="col"${column === openAt && html` class="open"`}>${columnName(label)}</th>`,
  );
  const body = rows.map(
    (label, row) => html`<tr><th scope="row">${displayName(label)}</th>${cells[row].map(heatCell)}</tr>\n`,
  );
  const [least, most] = [cellWidth, MAX_CELL_WIDTH].map((width) => width * columns.length);
  const sizes = [
    `--names:min(${namesWidth}px,42cqw);`,
    `--cell:${cellWidth}px;--least:${least}px;--most:${most}px;`,
    // Paper does not scroll, so there the cells' text shrinks with them.
    `--print-size:calc((100cqw - var(--names))/${least / 10})`,
  ];
  // A right-to-left box starts scrolled to its right end, which takes no script.
  const direction = openAt === undefined ? 'ltr' : 'rtl';
  return html`<div class="heat" style="${sizes}"><b>${columnTitle}<span> (scroll sideways)</span></b><div dir="${direction}" tabindex="0" role="region" aria-label="${rowTitle} against ${columnTitle}"><table dir="ltr"><thead><tr><th>${rowTitle}</th>${head}</tr></thead><tbody>${body}</tbody></table></div></div>`;
}

function heatCell(cell: HeatCell | null): Html {
  if (!cell) return html`<td></td>`;
  const level = Math.round(HEAT_LEVELS * Math.min(1, Math.max(0, cell.level)));
  return html`<td class="l${level}" title="${cell.title}">${cell.text}</td>`;
}
