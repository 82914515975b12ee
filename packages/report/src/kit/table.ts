import { type Content, type Html, html, textLines } from './html';
import { longestLength, sum } from './lists';
import { TABLE_BREAKPOINTS } from './style';

/** In pixels, at the table's text size in a wide font such as DejaVu Sans. */
const [CHARACTER_WIDTH, CELL_PADDING] = [8, 10];
/** Text wraps, but reads badly in fewer characters than this. */
const MIN_TEXT_LENGTH = 16;
/** A number that is wider than this takes two cells of a card. */
const MAX_CARD_CELL_WIDTH = 112;
const MIN_CARD_CELL_WIDTH = 72;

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
    const length = longestLength(rows.flatMap((row) => textLines(row[i])));
    const characters = Math.max(
      Math.min(MIN_TEXT_LENGTH, longestLength(label.split(' '))),
      isNumber ? length : Math.min(MIN_TEXT_LENGTH, length),
    );
    const width = CHARACTER_WIDTH * characters;
    const isLong = isNumber ? width > MAX_CARD_CELL_WIDTH : Math.max(length, label.length) > MIN_TEXT_LENGTH;
    const kind = isNumber ? `number${isLong ? ' wide' : ''}` : `text${isLong ? ' long' : ''}`;
    return { label, kind, isNumber, isLong, width };
  });
  const width = sum(columns.map((column) => column.width + CELL_PADDING));
  const breakpoint = TABLE_BREAKPOINTS.find((limit) => limit >= width) ?? TABLE_BREAKPOINTS.at(-1);

  const cardTitle = columns.findIndex(({ isNumber }) => !isNumber);
  // A card's title needs a label only to tell it from other long text, as with a true and a predicted class.
  const isTitleLabelled = columns.some(({ isNumber, isLong }, i) => !isNumber && isLong && i !== cardTitle);
  const cellWidth = Math.max(
    MIN_CARD_CELL_WIDTH,
    ...columns.map(({ isNumber, isLong, width }) => (isNumber && !isLong ? width : 0)),
  );

  const head = header.map((title, i) => html`<th class="${columns[i].kind}">${title}</th>`);
  const cell = (content: Content, i: number) => {
    const { kind, label } = columns[i];
    const isTitle = i === cardTitle;
    return html`<td class="${kind}${isTitle && ' title'}"${(!isTitle || isTitleLabelled) && html` data-label="${label}"`}>${content}</td>`;
  };
  const body = rows.map((row) => html`<tr>${row.map(cell)}</tr>\n`);
  return html`<div class="table" style="--cell:${cellWidth}px"><table class="w${breakpoint}"><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}
