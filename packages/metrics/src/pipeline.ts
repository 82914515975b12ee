// Every evaluation goes plan, count, finish, summarize. A source supplies the header and the batches: a table in
// memory as one batch, and a file, a snapshot or a Spark job as many, on any number of threads.
import { gather, InputError, msg, option, plural, quote, type Warning } from '@chronosplit/core/internal';
import { addBatch } from './add-batch';
import { type Counts, createCounts, type Grouping, type Layout, mergeCounts } from './counts';
import type { Floats, ModelOutput, Truths } from './input/batch';
import {
  type ClassPlan,
  type ModelHeader,
  modelOutput,
  planClasses,
  strayPredictions,
} from './input/classes';
import { checkTruths, type TruthColumns } from './input/columns';
import type { ModelBatch } from './input/requests';
import { DEFAULT_REJECT_LABEL } from './options';
import { flush } from './statistics/class-scores';
import { readCells } from './statistics/confusion';

/** What a source knows of all its rows before it yields any. */
export interface Header extends Pick<Layout, 'task' | 'users' | 'centre' | 'groupings' | 'rowCount'> {
  /** Names for errors. */
  columns?: TruthColumns;
  /** What the codes of the true labels stand for. A regression has none. */
  labels?: readonly string[];
  /** The model, and any second one. */
  models: readonly ModelHeader[];
}

export interface Settings
  extends Pick<Layout, 'rejectThreshold' | 'positive' | 'perUser' | 'ranks' | 'isPaired' | 'unit'> {
  rejectLabel?: string;
}

/** Plain data, for any thread or executor. */
export interface Plan {
  layout: Layout;
  columns: TruthColumns;
  models: readonly ModelHeader[];
  classPlan?: ClassPlan;
}

export function planEvaluation(header: Header, settings: Settings = {}): Plan {
  const { task, users, centre, rowCount, labels = [], models, columns = { label: 'label' } } = header;
  const { rejectThreshold, perUser, ranks, unit, rejectLabel = DEFAULT_REJECT_LABEL } = settings;
  const classPlan =
    task === 'regression'
      ? undefined
      : planClasses({ values: labels, column: columns.label }, models, {
          rejectLabel,
          positive: settings.positive,
        });
  // A source may have each row's group beside them.
  const groupings = header.groupings?.map(({ column, groups }): Grouping => ({ column, groups }));
  const { classes, positive } = classPlan ?? {};
  const layout = {
    task,
    classes,
    positive,
    users,
    centre,
    rowCount,
    groupings,
    rejectThreshold,
    perUser,
    ranks,
    unit,
    isPaired: settings.isPaired ?? models.length > 1,
  };
  return { layout, columns, classPlan, models: models.map(({ columns }) => ({ columns })) };
}

/** Some rows of a source. */
export interface SourceBatch extends Omit<Truths, 'truth'> {
  /** Codes into the header's `labels`, or a regression's numbers. */
  label: Int32Array | Floats;
  /** In the order of the header's. */
  models: readonly ModelBatch[];
  /** The position of the first row, for errors. */
  firstRow?: number;
}

/** Ready, once finished, for `summarize(counted.counts, counted)`. */
export interface Counted {
  counts: Counts;
  against?: Counts;
  rowCount: number;
  withoutTruth: number;
  warnings: Warning[];
}

/** `shard` is for counts that list only some of the users. */
export function startCounting({ layout, models }: Plan, shard?: Pick<Layout, 'users' | 'allUsers'>): Counted {
  const [counts, against] = models.map(() => createCounts({ ...layout, ...shard }));
  // Only the first model is scored by user.
  if (against) against.perUser = false;
  return { counts, against, rowCount: 0, withoutTruth: 0, warnings: [] };
}

/** The `file` of an error that lies in the second model. */
export const SECOND_MODEL = 'against';

/** Checks and counts some rows, and gives the first model's outcomes. */
export function countBatch(
  plan: Plan,
  counted: Counted,
  { label, models, ...rows }: SourceBatch,
): Int32Array {
  const { classPlan } = plan;
  const needsCodes = classPlan?.truthCodes.some((code, index) => code !== index);
  const truths = {
    ...rows,
    truth: classPlan && needsCodes ? gather(classPlan.truthCodes, label as Int32Array) : label,
  };
  counted.withoutTruth += checkTruths(truths, plan.columns, rows.firstRow);
  counted.rowCount += label.length;
  const outputOf = (model: number): ModelOutput =>
    classPlan
      ? modelOutput(classPlan.models[model], models[model])
      : {
          quantity: models[model].quantity,
          names: { truth: plan.columns.label, quantity: plan.models[model].columns.prediction },
        };
  const outcomes = addBatch(counted.counts, { ...truths, ...outputOf(0) });
  const { against } = counted;
  if (against) inSecondModel(() => addBatch(against, { ...truths, ...outputOf(1) }));
  return outcomes;
}

/** Counts the scores that are still buffered, so that less is sent to another thread or machine. */
export function flushCounted(counted: Counted): Counted {
  for (const counts of [counted.counts, counted.against])
    for (const { states } of counts?.tallies?.grouped ?? []) states.ranks?.forEach(flush);
  return counted;
}

export function mergeCounted(into: Counted, part: Counted): Counted {
  mergeCounts(into.counts, part.counts);
  if (into.against && part.against) mergeCounts(into.against, part.against);
  into.rowCount += part.rowCount;
  into.withoutTruth += part.withoutTruth;
  return into;
}

/** Makes the checks that need all the rows, and adds the warnings. */
export function finishCounting(plan: Plan, counted: Counted): Counted {
  const { counts, against, withoutTruth, rowCount } = counted;
  const warnings = [...(plan.classPlan?.warnings ?? []), ...truthWarnings(withoutTruth, rowCount)];
  checkModel(counts, plan.models[0], plan.classPlan?.unknown);
  if (against) inSecondModel(() => checkModel(against, plan.models[1], plan.classPlan?.unknown));
  return { ...counted, warnings: [...warnings, ...counted.warnings] };
}

export function inSecondModel<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError ? error.at({ file: SECOND_MODEL }) : error;
  }
}

/** Says how many rows have no true label, and throws if that is all of them. */
export function truthWarnings(count: number, rowCount: number): Warning[] {
  if (count === rowCount) {
    const problem = rowCount ? 'No row has a true label.' : 'There are no rows to score.';
    throw new InputError('nothing_to_score', problem, 'Give at least one row with a label and a prediction.');
  }
  const message = `Left out ${plural(count, 'row')} whose true label is empty or the reject label.`;
  return count ? [{ code: 'rows_without_truth', message, details: { count } }] : [];
}

function checkModel(counts: Counts, { columns }: ModelHeader, unknown: readonly string[] = []): void {
  const { classes, tallies } = counts;
  if (!tallies || counts.task === 'regression') return;
  if (columns.confidence !== undefined && classes.length === 2)
    refuseScoreAsConfidence(tallies.confidenceRanges, columns.confidence, classes);
  const tally = tallies.grouped[0].states.confusion;
  if (!tally || unknown.length === 0 || columns.probabilities.length > 0) return;
  const { outcome, count } = readCells(tally, classes.length);
  const isUnknown = classes.map((label) => unknown.includes(label));
  // How many more rows have a prediction of no true class than have another.
  const excess = count.reduce((sum, rows, cell) => sum + (isUnknown[outcome[cell] >> 1] ? rows : -rows), 0);
  const truths = classes.filter((_, code) => !isUnknown[code]);
  if (excess > 0 && truths.length > 1) throw strayPredictions(unknown, truths, columns.prediction);
}

/**
 * Of two classes, the predicted one is the likelier. A "confidence" that is low whenever one class is predicted,
 * and higher whenever the other is, is the score of that other class.
 */
function refuseScoreAsConfidence(
  [lowest0, highest0, lowest1, highest1]: Float64Array,
  column: string,
  classes: readonly string[],
): void {
  const sides = [
    { lowest: lowest0, highest: highest0 },
    { lowest: lowest1, highest: highest1 },
  ];
  const wasPredicted = ({ lowest, highest }: (typeof sides)[number]) => lowest <= highest;
  const low = sides.findIndex((side, code) => {
    const other = sides[1 - code];
    return (
      wasPredicted(side) &&
      side.lowest < 0.5 &&
      (wasPredicted(other) ? side.highest <= other.lowest && side.lowest < other.highest : side.highest < 0.5)
    );
  });
  if (low < 0) return;
  throw new InputError(
    'invalid_confidence',
    `This column is low whenever ${quote(classes[low])} is predicted, so it is a score for ${quote(classes[1 - low])} and not the confidence in each prediction.`,
    msg`Give it as ${option('probabilities', [`${classes[1 - low]}=${column}`])}, and not as ${option('confidence')}.`,
    { column },
  );
}
