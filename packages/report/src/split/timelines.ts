import { EXCLUDED, formatCount, formatTime, plural, SPLITS } from '@chronosplit/core/internal';
import type { SplitSummary, Timeline } from '@chronosplit/split/internal';
import { linearAxis, percentTick, timeAxis } from '../charts/axis';
import { rowChart } from '../charts/rows';
import { type Content, type Html, html } from '../kit/html';
import { columns, legend, note, panel, section } from '../kit/page';
import { SPLIT_COLORS } from '../kit/palette';

const HEIGHT = 18;
const [TOP, BAR, STRIP] = [3, 12, 3];
const FEW_WINDOWS = 100;
const MAX_AT_FULL_WIDTH = 15;

export const splitLegend = (splits: readonly (keyof typeof SPLIT_COLORS)[]): Html =>
  legend(splits.map((label) => ({ label, color: SPLIT_COLORS[label] })));

export function timelineSection(users: SplitSummary['users'], timelines: readonly Timeline[]): Content {
  if (timelines.length === 0) return null;
  const start = timelines.reduce((first, timeline) => Math.min(first, timeline.start), Infinity);
  const end = timelines.reduce((last, timeline) => Math.max(last, timeline.end), -Infinity);
  const rows = (stepsOf: (timeline: Timeline) => number[], text: (timeline: Timeline) => string) =>
    timelines.map((timeline) => ({
      label: timeline.user,
      group: cohortOf(timeline, users),
      text: text(timeline),
      marks: drawSteps(stepsOf(timeline), timeline),
    }));
  const calendar = rowChart(
    rows(
      (timeline) => onCalendar(timeline, start, end),
      ({ count }) => formatCount(count),
    ),
    timeAxis(start, end),
    HEIGHT,
  );
  const stretched = () =>
    rowChart(
      rows(({ steps }) => steps, roughLength),
      linearAxis([0, 1], percentTick),
      HEIGHT,
    );
  const bothViews = () => {
    const panels = [
      panel('On the calendar', calendar),
      panel('From each user’s first window to their last', stretched()),
    ];
    return timelines.length > MAX_AT_FULL_WIDTH ? columns(panels) : panels;
  };
  // A user who covers under a quarter of the calendar is too narrow to read on it.
  const shortLived = timelines.filter((timeline) => 4 * (timeline.end - timeline.start) < end - start);
  const chosen =
    timelines.length < users.total
      ? `${timelines.length} of ${plural(users.total, 'user')}, chosen by a hash of their ids`
      : 'Every user';
  return section(
    'Timelines',
    note(
      `${chosen}, with their number of windows, from ${formatTime(start).slice(0, 10)} (UTC). Blank periods have no windows. Colours are stacked where windows lie too close together to draw apart.`,
    ),
    splitLegend(SPLITS),
    2 * shortLived.length >= timelines.length ? bothViews() : calendar,
  );
}

function cohortOf({ seen, heldOut }: Timeline, users: SplitSummary['users']): string {
  if (seen) return `Seen: ${plural(users.seen, 'user')}`;
  return heldOut
    ? `Unseen, held out: ${plural(users.heldOut, 'user')}`
    : 'Unseen, with no window to train on';
}

const UNITS = Object.entries({ d: 86400e6, h: 3600e6, min: 60e6 });

function roughLength({ start, end }: Timeline): string {
  const [unit, size] = UNITS.find(([, micros]) => end - start >= 2 * micros) ?? ['s', 1e6];
  return `${formatCount(Math.round((end - start) / size))} ${unit}`;
}

/** Moves a user's steps from their own span to the span of all users. */
function onCalendar({ steps, ...own }: Timeline, start: number, end: number): number[] {
  const moved = steps.map(() => 0);
  const edge = (step: number) =>
    ((own.start - start) * steps.length + (own.end - own.start) * step) / (end - start || 1);
  steps.forEach((splits, step) => {
    const from = Math.min(steps.length - 1, Math.floor(edge(step)));
    const to = Math.min(steps.length - 1, Math.max(from, Math.ceil(edge(step + 1)) - 1));
    for (let at = from; at <= to; at++) moved[at] |= splits;
  });
  return moved;
}

/** Partitions that share a step share its height, and excluded windows among them get a strip below. */
function lane(splits: number, code: number): { top: number; height: number } | null {
  if (!(splits & (1 << code))) return null;
  const partitions = [0, 1, 2].filter((other) => splits & (1 << other));
  if (code === EXCLUDED) {
    return partitions.length ? { top: TOP + BAR - STRIP, height: STRIP } : { top: TOP, height: BAR };
  }
  const height = BAR / partitions.length;
  return { top: TOP + height * partitions.indexOf(code), height };
}

function drawSteps(steps: readonly number[], { count }: Timeline): Html {
  const paths = SPLITS.map(() => '');
  for (let from = 0, to = 0; from < steps.length; from = to) {
    while (steps[to] === steps[from]) to++;
    // A cut falls inside a step. Stacking there would look like partitions that overlap.
    const [before = 0, after = 0] = [steps[from - 1], steps[to]];
    const isCut = to - from <= 2 && (before & after) === 0 && (before | after) === steps[from];
    const splits = isCut ? before || after : steps[from];
    for (let code = 0; code < SPLITS.length; code++) {
      const at = lane(splits, code);
      if (at) paths[code] += `M${from} ${at.top}H${to}v${at.height}H${from}z`;
    }
  }
  // An outline keeps a lone window visible, but would close the gaps between many.
  const outline = count < FEW_WINDOWS ? 1.5 : 0;
  return html`<svg viewBox="0 0 ${steps.length} ${HEIGHT}" preserveAspectRatio="none" shape-rendering="crispEdges" stroke-width="${outline}">${SPLITS.map(
    (split, code) =>
      paths[code] &&
      html`<path d="${paths[code]}" fill="${SPLIT_COLORS[split]}" stroke="${SPLIT_COLORS[split]}" vector-effect="non-scaling-stroke"/>`,
  )}</svg>`;
}
