import { type Content, type Html, html, textLines } from './html';
import { TABLE_BREAKPOINTS } from './style';

/** In pixels, at the table's text size in a wide font such as DejaVu Sans. */
const [CHARACTER_WIDTH, CELL_PADDING] = [8, 10];
/** Text wraps, but reads badly in fewer characters than this. */
const MIN_TEXT_LENGTH = 16;
const MIN_CARD_CELL_WIDTH = 72;

const longest = (texts: readonly string[]) => texts.reduce((most, { length }) => Math.max(most, length), 0);

/**
 * `align` has an `l` (text) or an `r` (number) for each column. Where the columns would not fit side by side,
 * each row becomes a card of labelled values, so that none is ever out of view.
 */
export function table(
  align: string,
  header: readonly Content[],
  rows: readonly (readonly Content[])[],
): Html {
  const columns = header.map((title, i) => {
    const label = textLines(title).join(' ');
    const isNumber = align[i] === 'r';
    const length = longest(rows.flatMap((row) => textLines(row[i])));
    const characters = Math.max(
      Math.min(MIN_TEXT_LENGTH, longest(label.split(' '))),
      isNumber ? length : Math.min(MIN_TEXT_LENGTH, length),
    );
    const kind = isNumber ? 'number' : length > MIN_TEXT_LENGTH ? 'text long' : 'text';
    return { label, kind, isNumber, width: CHARACTER_WIDTH * characters + CELL_PADDING };
  });
  const width = columns.reduce((total, column) => total + column.width, 0);
  const breakpoint = TABLE_BREAKPOINTS.find((limit) => limit >= width) ?? TABLE_BREAKPOINTS.at(-1);
  const cardTitle = columns.findIndex(({ isNumber }) => !isNumber);
  const cellWidth = Math.max(
    MIN_CARD_CELL_WIDTH,
    ...columns.map(({ isNumber, width }) => (isNumber ? width - CELL_PADDING : 0)),
  );

  const head = header.map((title, i) => html`<th class="${columns[i].kind}">${title}</th>`);
  const cell = (content: Content, i: number) =>
    i === cardTitle
      ? html`<td class="${columns[i].kind} title">${content}</td>`
      : html`<td class="${columns[i].kind}" data-label="${columns[i].label}">${content}</td>`;
  const body = rows.map((row) => html`<tr>${row.map(cell)}</tr>\n`);
  return html`<div class="table" style="--cell:${cellWidth}px"><table class="w${breakpoint}"><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}
