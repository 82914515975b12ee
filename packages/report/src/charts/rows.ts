import { formatScore, NO_VALUE } from '../kit/format';
import { type Content, type Html, html } from '../kit/html';
import { displayName } from '../kit/names';
import { PALETTE } from '../kit/palette';
import { type Axis, linearAxis, percent } from './axis';

export interface ChartRow {
  label: string;
  /** A heading is drawn wherever this changes. */
  group?: string;
  /** Shown to the right of the marks. */
  text?: Content;
}

/** In a narrow chart, a longer label takes a line of its own above its marks. */
const MAX_INLINE_LABEL = 16;

const verticalLine = (at: number, paint: Html) =>
  html`<line x1="${percent(at)}" x2="${percent(at)}" y2="100%" ${paint}/>`;

/** Marks are placed in percentages and labels are HTML, so the chart fits any width at one text size. */
export function rowChart(rows: readonly (ChartRow & { marks: Content })[], axis?: Axis, height = 22): Html {
  const ticks = axis?.ticks.map(({ value, label }) => ({ at: axis.position(value), label })) ?? [];
  const grid = html`${ticks.map(({ at }) => verticalLine(at, html`class="grid"`))}`;
  const lines = rows.map(({ label, group, text, marks }, i) => [
    group !== undefined && group !== rows[i - 1]?.group && html`<h3>${group}</h3>`,
    html`<span>${displayName(label)}</span><svg height="${height}" aria-hidden="true">${grid}${marks}</svg><small>${text}</small>\n`,
  ]);
  const labels = ticks.map(
    ({ at, label }, i) =>
      html`<text x="${percent(at)}" y="14" text-anchor="middle" class="${i % 2 ? 'minor' : ''}">${label}</text>`,
  );
  const hasLongLabels = rows.some(({ label }) => label.length > MAX_INLINE_LABEL);
  return html`<div class="chart"><div class="rows${hasLongLabels && ' long'}">${lines}${axis && html`<span></span><svg height="20">${labels}</svg>`}</div></div>`;
}

export interface IntervalRow extends ChartRow {
  value: number | null;
  interval?: { low: number; high: number } | null;
  color?: string;
  /** In place of the chart's. */
  format?: (value: number) => string;
}

export interface IntervalOptions {
  /** By default it covers the values, the intervals and the reference. */
  axis?: Axis;
  /** A value to mark with a line, such as 0 for differences. */
  reference?: number;
  format?: (value: number) => string;
}

/** A dot for each value on a line for its interval. */
export function intervalChart(rows: readonly IntervalRow[], options: IntervalOptions = {}): Html {
  const { reference, format: usualFormat = formatScore } = options;
  const axis =
    options.axis ??
    linearAxis([reference, ...rows.flatMap(({ value, interval }) => [value, interval?.low, interval?.high])]);
  const x = (value: number) => percent(axis.position(value));
  const drawn = rows.map(({ value, interval, color = PALETTE.blue, format = usualFormat, ...row }) => ({
    text: [
      value === null ? NO_VALUE : html`<b>${format(value)}</b>`,
      interval && ` (${format(interval.low)} to ${format(interval.high)})`,
    ],
    ...row,
    marks: [
      reference !== undefined && verticalLine(axis.position(reference), html`stroke="${PALETTE.ink}"`),
      interval &&
        html`<line x1="${x(interval.low)}" x2="${x(interval.high)}" y1="50%" y2="50%" stroke="${color}" stroke-width="5" stroke-linecap="round" opacity=".4"/>`,
      value !== null && html`<circle cx="${x(value)}" cy="50%" r="4.5" fill="${color}"/>`,
    ],
  }));
  return rowChart(drawn, axis, 34);
}

export interface BarRow extends ChartRow {
  /** Values of 0 or more. */
  bars: readonly { value: number; color?: string }[];
}

/** A row's bars lie one under the other, or with `stacked` end to end. */
export function barChart(rows: readonly BarRow[], options: { axis?: Axis; stacked?: boolean } = {}): Html {
  const { stacked = false } = options;
  const extent = ({ bars }: BarRow) =>
    bars.reduce((far, { value }) => (stacked ? far + value : Math.max(far, value)), 0);
  const axis = options.axis ?? linearAxis([0, ...rows.map(extent)]);
  const lanes = stacked ? 1 : rows.reduce((most, { bars }) => Math.max(most, bars.length), 1);
  const thickness = lanes > 1 ? 6 : 14;
  const drawn = rows.map(({ bars, ...row }) => {
    let sum = 0;
    const marks = bars.map(({ value, color = PALETTE.blue }, i) => {
      const from = stacked ? sum : 0;
      sum += value;
      const [left, right] = [axis.position(from), axis.position(from + value)];
      return html`<rect x="${percent(left)}" y="${4 + (stacked ? 0 : i * thickness)}" width="${percent(right - left)}" height="${thickness}" fill="${color}"/>`;
    });
    return { ...row, marks };
  });
  return rowChart(drawn, axis, 8 + lanes * thickness);
}

/** A score from 0 to 1 with a small bar, for a table cell. */
export function meter(value: number | null, color: string = PALETTE.blue): Html {
  return html`${formatScore(value)}<svg class="meter"><rect width="${percent(value ?? 0)}" height="8" fill="${color}"/></svg>`;
}
