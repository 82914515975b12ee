import {
  InputError,
  type Mapping,
  MemoryTable,
  mapColumns,
  perSplit,
  type ResultTable,
  rowsWhere,
  type Split,
  sampleRows,
  type TableInput,
  toWindows,
  windowRequests,
} from '@chronosplit/core';
import {
  type Blocks,
  blockRequests,
  mapBlockColumns,
  settleBlockUsers,
  toBlocks,
  unmappedColumns,
} from '@chronosplit/exclusion';
import { assignmentDigest, type Policy, resolvePolicy, type SplitRecord } from '@chronosplit/snapshot';
import { type HoldOutHistory, holdOutHistory } from '@chronosplit/split';
import * as z from 'zod';
import { decideSplit, digestColumns } from './decide';
import { parseTemporalOptions, type TemporalOptions, temporalOptions } from './options';
import { recordSplit } from './record';

export interface TemporalSplitOptions extends TemporalOptions {
  /** A table of label blocks, which replace the label column. */
  blocks?: TableInput;
  /** An earlier split's `history`. No user in it changes sides of the hold-out line. */
  extend?: HoldOutHistory;
}

/** `train`, `validation`, `test` and `excluded` are row indices, in order. */
export interface TemporalSplit extends SplitRecord, Record<Split, Uint32Array> {
  /** With `imbalance: 'balanced-sampling'`, the rows to train on. */
  balancedSample: Uint32Array | undefined;
  /** One row per input row; see `toRows` and `toArrow`. */
  assignments: ResultTable;
  /** The columns to give a model. */
  features: string[];
  policy: Policy;
  mapping: Mapping;
  /** Plain JSON to keep, and to pass as `extend` when the data has grown. */
  history: HoldOutHistory;
}

/** For data that is already a table, and not files. */
export const tableOptions = temporalOptions.extend({
  blocks: z.unknown().optional(),
  extend: z.object({ heldOutUsers: z.array(z.string()), neverHeldOutUsers: z.array(z.string()) }).optional(),
});

/** Splits an Arrow table or an array of plain objects under the temporal policy. No row is copied. */
export function temporalSplit(data: TableInput, options: TemporalSplitOptions = {}): TemporalSplit {
  const checked = parseTemporalOptions(tableOptions, options);
  const policy = resolvePolicy(checked);
  const table = openTable(data, 'data');
  const mapping = mapColumns(table.columnNames, checked, { labelsFromBlocks: Boolean(options.blocks) });
  const windows = table.locating(() => toWindows(table.read(windowRequests(mapping)), mapping));
  const blocks = options.blocks && readBlocks(options.blocks, checked, mapping, windows.user.values);
  const { features } = mapping;
  const rows = sampleRows(table.rowCount);
  const sample = { features, rows, cells: table.readRows(features, rows) };

  const plan = { mapping, policy, options: checked, history: checked.extend };
  const decision = decideSplit(windows, blocks, plan);
  const record = {
    assignmentDigest: assignmentDigest(digestColumns(decision)),
    ...recordSplit(decision, sample, plan),
  };
  const { assignment, assignments, balancedSample } = decision;
  const partitions = perSplit((code) => rowsWhere(assignment.split, code));
  const history = holdOutHistory(assignment.eligibleUsers, assignment.heldOutUsers, checked.extend);
  return { ...partitions, balancedSample, assignments, features, ...record, policy, mapping, history };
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
    const names = unmappedColumns(table.columnNames, mapping);
    const unmapped = { names, cells: table.readRows(names, sampleRows(table.rowCount)) };
    return table.locating(() => {
      const columns = settleBlockUsers(table.read(blockRequests(mapping, windows.timezone)), unmapped, users);
      return toBlocks(columns, mapping, windows.dropInvalid);
    });
  } catch (error) {
    throw error instanceof InputError ? error.at({ file: 'blocks' }) : error;
  }
}
