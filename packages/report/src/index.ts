export { type Axis, linearAxis, percentTick, timeAxis } from './charts/axis';
export { type HeatCell, type HeatMap, heatMap } from './charts/heat-map';
export { type LineOptions, lineChart, type Point, type Series } from './charts/lines';
export {
  type BarRow,
  barChart,
  type ChartRow,
  type IntervalOptions,
  type IntervalRow,
  intervalChart,
  meter,
  rowChart,
} from './charts/rows';
export { estimateOf, formatValue, whyNoInterval } from './evaluation/estimates';
export { comparedMetric, type Outline, outlineOf, type ShownSlice } from './evaluation/outline';
export { type EvaluationContext, evaluationReport } from './evaluation/report';
export { type ReportedUser, UserRanking } from './evaluation/user-ranking';
export { capitalize, formatAmount, formatChange, formatScore, shorten } from './kit/format';
export { type Content, type Html, html } from './kit/html';
export {
  code,
  columns,
  facts,
  legend,
  note,
  page,
  panel,
  section,
  type Tile,
  tiles,
  verdict,
  warningsBlock,
} from './kit/page';
export { PALETTE, SLICE_COLORS, SPLIT_COLORS, shade } from './kit/palette';
export { table } from './kit/table';
export { type ReportedSplit, splitReport } from './split/report';
