import { formatCount, formatShare, plural } from '@chronosplit/core';
import type { BySlice, Evaluation, Scores, Slice, SliceName } from '@chronosplit/metrics';
import { linearAxis, percentTick } from '../charts/axis';
import { intervalChart } from '../charts/rows';
import { formatChange, formatScore, NO_VALUE, shorten } from '../kit/format';
import type { Content, Html } from '../kit/html';
import { code, columns, note, panel, section, table, verdict } from '../kit/page';
import { SLICE_COLORS } from '../kit/palette';

const SCORES = [
  ['macroF1', 'Macro F1'],
  ['weightedF1', 'Weighted F1'],
  ['accuracy', 'Accuracy'],
  ['rejectRate', 'Reject rate'],
] as const;

const CALIBRATION = [
  ['ece', 'ECE'],
  ['brier', 'Brier score'],
  ['logLoss', 'Log loss'],
] as const;

export interface NamedSlice<Value = Slice> {
  label: SliceName;
  color: string;
  slice: Value;
}

/** The slices that have rows. */
export function namedSlices<Value>(slices: BySlice<Value>): NamedSlice<Value>[] {
  return (['overall', 'seen', 'unseen'] as const).flatMap((label) => {
    const slice = slices[label];
    return slice ? { label, slice, color: SLICE_COLORS[label] } : [];
  });
}

/** Seen and unseen when there are both, else overall. */
export function cohorts(evaluation: Evaluation): NamedSlice[] {
  const slices = namedSlices(evaluation);
  return evaluation.seen && evaluation.unseen ? slices.slice(1) : slices.slice(0, 1);
}

export function gateSection({ gates }: Evaluation): Content {
  const rows = gates.map(({ gate, value, passed }) => [
    code(shorten(gate)),
    // Three decimals could round a failing value onto its bound.
    value === null ? 'no value' : String(Number(value.toPrecision(10))),
    verdict(passed),
  ]);
  return gates.length > 0 && section('Gates', table('lrr', ['Gate', 'Value', 'Result'], rows));
}

export function scoreSection(evaluation: Evaluation): Html {
  const slices = namedSlices(evaluation);
  const ends = (score: keyof Scores) =>
    slices.flatMap(({ slice: { intervals, [score]: value } }) =>
      intervals?.[score] ? [value, intervals[score].low, intervals[score].high] : value,
    );
  // Three charts share one axis, close enough to show the intervals and at least a tenth wide.
  const shared = [...ends('macroF1'), ...ends('weightedF1'), ...ends('accuracy')];
  const lowest = Math.min(0.9, ...shared);
  const axis = linearAxis([lowest, lowest + 0.1, ...shared]);
  const charts = SCORES.map(([score, title]) => {
    const rows = slices.map(({ label, color, slice }) => ({
      label,
      color,
      value: slice[score],
      interval: slice.intervals?.[score],
    }));
    const scale =
      score === 'rejectRate'
        ? { axis: linearAxis([0, 0.1, ...ends(score)], percentTick), format: formatShare }
        : { axis };
    return panel(title, intervalChart(rows, scale));
  });
  const resampled = slices.flatMap(({ label, slice: { intervals } }) =>
    intervals ? `${plural(intervals.units, intervals.unit)} for ${label}` : [],
  );
  const line = (name: string, read: (slice: Slice) => string) => [
    name,
    ...slices.map(({ slice }) => read(slice)),
  ];
  const header = ['', ...slices.map(({ label }) => label)];
  const accepted = [
    line('Rows', (slice) => formatCount(slice.accepted.count)),
    line('Out of', (slice) => formatCount(slice.count)),
    ...SCORES.flatMap(([score, title]) =>
      score === 'rejectRate' ? [] : [line(title, (slice) => formatScore(slice.accepted[score]))],
    ),
  ];
  const calibration = CALIBRATION.map(([score, title]) =>
    line(title, (slice) => formatScore(slice.calibration[score])),
  );
  return section(
    'Scores',
    note(
      slices.length > 1 && 'Seen users had windows in training; unseen users are new to the model. ',
      resampled.length > 0 && `Bars are 95% intervals from resampling ${resampled.join(', ')}.`,
    ),
    columns(
      charts,
      panel('Among rows not rejected', table('lrrr', header, accepted)),
      panel('Probabilities (lower is better)', table('lrrr', header, calibration)),
    ),
  );
}

export function differenceSection(evaluation: Evaluation, otherName: string): Content {
  const { difference, against } = evaluation;
  if (!difference || !against) return null;
  const slices = namedSlices(difference);
  const ends = slices.flatMap(({ slice }) =>
    SCORES.flatMap(([score]) => [
      slice[score] ?? 0,
      slice.intervals?.[score]?.low ?? 0,
      slice.intervals?.[score]?.high ?? 0,
    ]),
  );
  const axis = linearAxis([0, ...ends]);
  const charts = SCORES.map(([score, title]) => {
    const rows = slices.map(({ label, color, slice }) => ({
      label,
      color,
      value: slice[score],
      interval: slice.intervals?.[score],
    }));
    const better = score === 'rejectRate' ? 'lower' : 'higher';
    return panel(
      `${title} (${better} is better)`,
      intervalChart(rows, { axis, reference: 0, format: formatChange }),
    );
  });
  const rows = slices.map(({ label }) => {
    const [ours, theirs] = [evaluation[label], against[label]];
    const pair = (a?: number | null, b?: number | null) =>
      (a ?? b ?? null) === null ? NO_VALUE : `${formatScore(a)} / ${formatScore(b)}`;
    return [
      label,
      ...SCORES.map(([score]) => pair(ours?.[score], theirs?.[score])),
      ...CALIBRATION.map(([score]) => pair(ours?.calibration[score], theirs?.calibration[score])),
    ];
  });
  const titles = [...SCORES, ...CALIBRATION].map(([, title]) => title);
  return section(
    `Against ${otherName}`,
    note(
      'This model less the other, on the same rows, with paired 95% intervals. An interval that covers 0 does not show a difference.',
    ),
    columns(charts),
    table('lrrrrrrr', ['This / other', ...titles], rows),
  );
}
