import { type Html, html } from '../kit/html';
import { legend } from '../kit/page';
import { PALETTE } from '../kit/palette';
import { type Axis, round } from './axis';

export interface Point {
  x: number;
  /** Null breaks the line. */
  y: number | null;
  interval?: { low: number; high: number } | null;
  /** Of its dot; 0 for none. */
  radius?: number;
  /** Shown when the pointer rests on the dot. */
  title?: string;
}

export interface Series {
  label: string;
  color: string;
  dashed?: boolean;
  /** Translucent dots with no line between them. */
  scattered?: boolean;
  points: readonly Point[];
}

export interface LineOptions {
  x: Axis;
  y: Axis;
  xLabel: string;
  yLabel: string;
  /** By default, if there are several series. */
  hasLegend?: boolean;
  /** Dashed lines: vertical at `x`, horizontal at `y`, or with neither the diagonal. */
  guides?: readonly { x?: number; y?: number; label?: string }[];
}

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [480, 310, 58, 462, 14, 266];

/** Lines with dots, and a band wherever neighbouring points have intervals. */
export function lineChart(series: readonly Series[], options: LineOptions): Html {
  const { xLabel, yLabel, guides = [], hasLegend = series.length > 1 } = options;
  const x = (value: number) => round(LEFT + options.x.position(value) * (RIGHT - LEFT));
  const y = (value: number) => round(BOTTOM - options.y.position(value) * (BOTTOM - TOP));
  const axes = [
    options.x.ticks.map(
      ({ value, label }) =>
        html`<path d="M${x(value)} ${TOP}V${BOTTOM}" class="grid"/><text x="${x(value)}" y="${BOTTOM + 20}" text-anchor="middle">${label}</text>`,
    ),
    options.y.ticks.map(
      ({ value, label }) =>
        html`<path d="M${LEFT} ${y(value)}H${RIGHT}" class="grid"/><text x="${LEFT - 7}" y="${y(value)}" dy="4" text-anchor="end">${label}</text>`,
    ),
    html`<text x="${(LEFT + RIGHT) / 2}" y="${HEIGHT - 6}" text-anchor="middle">${xLabel}</text>`,
    html`<text transform="translate(11 ${(TOP + BOTTOM) / 2})rotate(-90)" text-anchor="middle">${yLabel}</text>`,
  ];
  const guideLines = guides.map((guide) => {
    const [x1, x2] = guide.x === undefined ? [LEFT, RIGHT] : [x(guide.x), x(guide.x)];
    const [y1, y2] = guide.y === undefined ? [BOTTOM, TOP] : [y(guide.y), y(guide.y)];
    return html`<path d="M${x1} ${y1}L${x2} ${y2}" stroke="${PALETTE.ink}" stroke-dasharray="3 4"/><text x="${x2}" y="${y2 - 4}" text-anchor="${guide.x === undefined ? 'end' : 'middle'}">${guide.label}</text>`;
  });
  const bands = series.map(({ color, points }) =>
    runs(points, (point) => point.interval && { x: x(point.x), ...point.interval }).map((run) => {
      const upper = run.map((point) => `${point.x} ${y(point.high)}`);
      const lower = run.map((point) => `${point.x} ${y(point.low)}`).reverse();
      // The stroke shows the interval of a lone point, whose band has no width.
      return html`<path d="M${[...upper, ...lower].join('L')}Z" fill="${color}" stroke="${color}" stroke-width="${run.length > 1 ? 0 : 5}" opacity=".18"/>`;
    }),
  );
  const lines = series.map(({ color, dashed, scattered, points }) => {
    const path = runs(points, (point) => (point.y === null ? null : `${x(point.x)} ${y(point.y)}`));
    const dots = points.map(
      ({ radius = 2.5, ...point }) =>
        point.y !== null &&
        radius > 0 &&
        html`<circle cx="${x(point.x)}" cy="${y(point.y)}" r="${round(radius)}">${point.title && html`<title>${point.title}</title>`}</circle>`,
    );
    if (scattered) return html`<g fill="${color}" fill-opacity=".4">${dots}</g>`;
    return html`<path d="${path.map((run) => `M${run.join('L')}`)}" fill="none" stroke="${color}" stroke-width="2" stroke-dasharray="${dashed ? '6 4' : 'none'}"/><g fill="${color}">${dots}</g>`;
  });
  return html`${hasLegend && legend(series)}<svg class="plot" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${yLabel} against ${xLabel}">${axes}${bands}${guideLines}${lines}</svg>\n`;
}

/** Runs of consecutive points for which `read` gives a value. */
function runs<Found>(points: readonly Point[], read: (point: Point) => Found | null | undefined): Found[][] {
  const found: Found[][] = [[]];
  for (const value of points.map(read)) {
    if (value) found[found.length - 1].push(value);
    else found.push([]);
  }
  return found.filter((run) => run.length > 0);
}
