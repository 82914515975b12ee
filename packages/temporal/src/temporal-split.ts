import {
  InputError,
  type Mapping,
  MemoryTable,
  mapColumns,
  perSplit,
  type ResultTable,
  rowsWhere,
  type Sessions,
  type Split,
  sampleRows,
  type TableInput,
  type Task,
  toWindows,
  type Warning,
  windowRequests,
} from '@chronosplit/core/internal';
import {
  type Blocks,
  blockRequests,
  mapBlockColumns,
  settleBlockUsers,
  toBlocks,
  unmappedColumns,
} from '@chronosplit/exclusion/internal';
import {
  assignmentDigest,
  type Policy,
  resolvePolicy,
  type SplitRecord,
} from '@chronosplit/snapshot/internal';
import {
  cutHistory,
  type EarlierSplits,
  earlierCut,
  holdOutHistory,
  measureEdges,
} from '@chronosplit/split/internal';
import * as z from 'zod';
import { type FeatureChoice, labelsOf, reviewFeatures, runTableReview } from './choose-features';
import { decideSplit, digestColumns } from './decide';
import { parseTemporalOptions, type TemporalOptions, temporalOptions } from './options';
import { recordSplit } from './record';
import { inferTableTask, labelToRead, refuseNestedLabel, withTask } from './task';

/** What a later split keeps: each user's side of the hold-out line and cuts, the task and the choice of features. */
export interface SplitHistory extends EarlierSplits, Partial<FeatureChoice> {
  task?: Task;
}

export interface TemporalSplitOptions extends TemporalOptions {
  /** A table of label blocks, which replace the label column. */
  blocks?: TableInput;
  /** An earlier split's `history`. No user in it changes sides of the hold-out line, and no cut moves backwards. */
  extend?: SplitHistory;
}

/** `train`, `validation`, `test` and `excluded` are row indices, in order. */
export interface TemporalSplit extends SplitRecord, FeatureChoice, Record<Split, Uint32Array> {
  task: Task;
  /** With `imbalance: 'balanced-sampling'`, the rows to train on. */
  balancedSample: Uint32Array | undefined;
  /** One row per input row; see `toRows` and `toArrow`. */
  assignments: ResultTable;
  policy: Policy;
  mapping: Mapping;
  /** With `boundary: 'session'`, for `tuningFolds`. */
  sessions?: Sessions;
  /** Plain JSON to keep, and to pass as `extend` when the data has grown. */
  history: SplitHistory;
}

/** For data that is already a table, and not files. */
export const tableOptions = temporalOptions.extend({
  blocks: z.unknown().optional(),
  extend: z
    .object({
      heldOutUsers: z.array(z.string()),
      neverHeldOutUsers: z.array(z.string()),
      cuts: z.array(earlierCut).optional(),
      task: temporalOptions.shape.task,
      features: z.array(z.string()).optional(),
      leftOutFeatures: z.array(z.string()).optional(),
    })
    .optional(),
});

export function parseTableOptions(options: unknown) {
  const checked = parseTemporalOptions(tableOptions, options);
  return { ...checked, task: checked.task ?? checked.extend?.task };
}

/** Splits an Arrow table or an array of plain objects under the temporal policy. No row is copied. */
export function temporalSplit(data: TableInput, options: TemporalSplitOptions = {}): TemporalSplit {
  const checked = parseTableOptions(options);
  const policy = resolvePolicy(checked);
  const table = openTable(data, 'data');
  const columns = mapColumns(table.columnNames, checked, {
    labelsFromBlocks: Boolean(options.blocks),
    task: checked.task,
  });
  const label = labelToRead(columns, checked.task);
  refuseNestedLabel(table, label);
  const task = checked.task ?? inferTableTask(table, label);
  const mapping = withTask(columns, task, checked);
  const windows = table.withErrorLocation(() => toWindows(table.read(windowRequests(mapping)), mapping));
  const blocks = options.blocks && readBlocks(options.blocks, checked, mapping, windows.user.values);

  const plan = {
    mapping,
    policy,
    options: checked,
    history: checked.extend,
    earlierFeatures: checked.extend,
  };
  const decision = decideSplit(windows, blocks, plan);
  const record = {
    assignmentDigest: assignmentDigest(digestColumns(decision)),
    ...recordSplit(decision, plan),
  };
  const { assignment, screening, assignments, balancedSample } = decision;
  const review = reviewFeatures(plan, {
    split: assignment.split,
    trainCount: record.counts.train,
    labelsAt: labelsOf(screening.target ?? screening.truth),
  });
  const { warnings, ...chosen } = runTableReview(table, review);
  record.warnings.push(...warnings, ...historyWarnings(checked.extend));
  const partitions = perSplit((code) => rowsWhere(assignment.split, code));
  const history = holdOutHistory(assignment.eligibleUsers, assignment.heldOutUsers, checked.extend);
  const cuts = cutHistory([measureEdges(windows, assignment.split, policy)], policy, checked.extend?.cuts);
  return {
    ...partitions,
    balancedSample,
    assignments,
    task,
    ...chosen,
    ...record,
    policy,
    mapping: { ...mapping, features: chosen.features },
    ...(policy.boundary === 'session' && { sessions: windows.sessions }),
    history: { ...history, cuts, task, ...chosen },
  };
}

/** Warns of a history without cuts. Unlike a snapshot's, they cannot be recovered from rows. */
export function historyWarnings(history: SplitHistory | undefined): Warning[] {
  if (!history || history.cuts) return [];
  const message =
    'The history has no cuts, so these were made afresh, and rows that trained earlier may now be tested. Split the earlier data again to get a history with cuts.';
  return [{ code: 'history_without_cuts', message }];
}

function openTable(input: TableInput, name: string): MemoryTable {
  const table = new MemoryTable(input);
  if (table.rowCount > 0) return table;
  throw new InputError('empty_input', `The ${name} table has no rows.`, 'Pass a table with rows.');
}

function readBlocks(
  input: TableInput,
  options: TemporalOptions,
  windows: Mapping,
  users: readonly string[],
): Blocks {
  const table = openTable(input, 'blocks');
  try {
    const mapping = mapBlockColumns(table.columnNames, options, windows);
    refuseNestedLabel(table, mapping.label);
    const names = unmappedColumns(table.columnNames, mapping);
    const unmapped = { names, cells: table.readRows(names, sampleRows(table.rowCount)) };
    return table.withErrorLocation(() => {
      const columns = settleBlockUsers(table.read(blockRequests(mapping, windows.timezone)), unmapped, users);
      return toBlocks(columns, mapping, windows.dropInvalid);
    });
  } catch (error) {
    throw error instanceof InputError ? error.at({ file: 'blocks' }) : error;
  }
}
