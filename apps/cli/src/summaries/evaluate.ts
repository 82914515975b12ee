import { basename, join } from 'node:path';
import type {
  AnyEvaluationSummary,
  EvaluateFilesOptions,
  Outline,
  ShownSlice,
} from '@chronosplit/workflows/internal';
import type { Workflows } from '../run';
import { flagOf } from '../spelling';
import { table, wrappedTable } from './table';

type Metric = Outline['metrics'][number];
type Side = 'own' | 'difference';

const MAX_SLICES = 5;
const MAX_LABEL_LENGTH = 28;

export function evaluationSummary(
  evaluation: AnyEvaluationSummary,
  options: Pick<EvaluateFilesOptions, 'predictions' | 'against' | 'out'>,
  workflows: Workflows,
): string {
  const outline = workflows.outlineOf(evaluation);
  const sections = [
    describeScored(evaluation, nameOf(evaluation.model, options.predictions), workflows),
    scoreTable(outline, 'own', workflows),
  ];
  if (evaluation.difference) {
    const other = nameOf(evaluation.againstModel, options.against);
    sections.push(`This model less ${other}:\n${scoreTable(outline, 'difference', workflows)}`);
  }
  sections.push(
    ...outline.columns.map((column) => worstSlices(column, outline, workflows)),
    intervalNotes(outline, workflows),
    gateTable(evaluation),
    `Report: ${join(options.out, 'report.html')}`,
  );
  return sections.filter(Boolean).join('\n\n');
}

const nameOf = (model: string | undefined, file = '') => (model ? `the ${model} model` : basename(file));

function describeScored(
  evaluation: AnyEvaluationSummary,
  name: string,
  { describeLineage, plural, quote }: Workflows,
): string {
  const { overall, classes, userCount, snapshot, ignoredRows } = evaluation;
  const rows = plural(overall?.count ?? 0, snapshot ? `${snapshot.split} row` : 'row');
  const users = userCount ? ` of ${plural(userCount, 'user')}` : '';
  const scored = `Scored ${name} on ${rows}${users}`;
  const lines =
    evaluation.task === 'regression'
      ? [`${scored} as a regression.`]
      : [
          `${scored} in ${plural(classes.length, 'class', 'classes')}.`,
          evaluation.positive !== undefined && `The positive class is ${quote(evaluation.positive)}.`,
          evaluation.approximateRanks &&
            'ROC AUC and average precision are approximate: scores were counted in narrow bins.',
        ];
  if (ignoredRows) lines.push(`Passed over ${plural(ignoredRows, 'row')} of other partitions.`);
  const dropped = evaluation.droppedRows?.total;
  if (dropped !== undefined) lines.push(`--drop-trained left out ${plural(dropped, 'row')}.`);
  lines.push(`Lineage: ${describeLineage(evaluation, flagOf)}`);
  return lines.filter(Boolean).join('\n');
}

/** A value and its interval, as two cells. */
function estimateCells(slice: ShownSlice, side: Side, metric: Metric, workflows: Workflows): string[] {
  const { value, interval } = workflows.estimateOf(slice[side], metric);
  // ASCII, so that a number can be pasted into a gate.
  const show = (number: number | null) =>
    workflows.formatValue(metric, number, side === 'difference').replace(/[−–]/, '-');
  return [show(value), interval ? `[${show(interval.low)}, ${show(interval.high)}]` : ''];
}

/** A row for each metric and a column for each slice. */
export function scoreTable({ metrics, named }: Outline, side: Side, workflows: Workflows): string {
  if (named.length === 0) return '';
  const shown = metrics.filter((metric) => workflows.estimateOf(named[0][side], metric).value !== null);
  const hasCounts = side === 'own';
  const columns = named.map((slice) => {
    const cells = shown.map((metric) => estimateCells(slice, side, metric, workflows));
    if (hasCounts) cells.unshift([workflows.formatCount(slice.count), '']);
    return [slice.label, ...joinCells(cells)];
  });
  return wrappedTable(['', ...(hasCounts ? ['rows'] : []), ...shown.map(({ label }) => label)], columns, 'l');
}

/** Makes one column of values and their intervals, with the values aligned to the right. */
function joinCells(cells: string[][]): string[] {
  const width = Math.max(...cells.map(([value]) => value.length));
  return cells.map(([value, interval]) => `${value.padStart(width)} ${interval}`.trimEnd());
}

function worstSlices(
  { column, slices, byDifference }: Outline['columns'][number],
  outline: Outline,
  workflows: Workflows,
): string {
  const { comparedMetric, estimateOf, formatCount, shorten } = workflows;
  const list = (title: string, all: ShownSlice[], side: Side, [leading, ...others]: Metric[]) => {
    const shown = all.slice(0, MAX_SLICES);
    const estimates = joinCells(shown.map((slice) => estimateCells(slice, side, leading, workflows)));
    const rows = shown.map((slice, i) => [
      shorten(slice.label.replace(/\s/g, ' '), MAX_LABEL_LENGTH),
      formatCount(slice.count),
      estimates[i],
      ...others.map((metric) => estimateCells(slice, side, metric, workflows)[0]),
    ]);
    const order =
      shown.length < all.length ? `the worst ${shown.length} of ${formatCount(all.length)}` : 'worst first';
    const unranked = all.filter((slice) => estimateOf(slice[side], leading).value === null).length;
    const aside = unranked ? ` (${leading.label} has no value in ${formatCount(unranked)})` : '';
    const header = ['', 'rows', leading.label, ...others.map(({ label }) => label)];
    return `${title}, ${order}${aside}:\n${table(`lrl${'r'.repeat(others.length)}`, [header, ...rows])}`;
  };
  const compared = comparedMetric(outline);
  const own = list(`By ${column}`, slices, 'own', outline.headline);
  if (!compared || byDifference.length === 0) return own;
  return `${own}\n\n${list(`This model less the other by ${column}`, byDifference, 'difference', [compared])}`;
}

function intervalNotes({ metrics, named, columns }: Outline, { whyNoInterval }: Workflows): string {
  const [overall] = named;
  if (!overall) return '';
  const listed = columns.flatMap(({ slices, byDifference }) => [
    ...slices.slice(0, MAX_SLICES),
    ...byDifference.slice(0, MAX_SLICES),
  ]);
  const { unit, pooled } = overall.own.intervals ?? {};
  const method = `In brackets: 95% intervals, from leaving out each ${pooled ? `pool of ${unit}s` : unit} in turn.`;
  return [...(unit ? [method] : []), ...whyNoInterval([...named, ...listed], metrics, overall)].join('\n');
}

function gateTable({ gates }: AnyEvaluationSummary): string {
  const results = gates.map(({ gate, value, passed }) => [
    passed ? 'passed' : 'FAILED',
    gate,
    value === null ? 'these predictions give it no value' : `is ${Number(value.toPrecision(9))}`,
  ]);
  return gates.length ? `Gates:\n${table('lll', results)}` : '';
}
