import { plural, type Warning } from '@chronosplit/core';
import { FEWEST_USERS } from './bootstrap/intervals';
import { compareModels, type Difference } from './compare';
import { type BySlice, readCells, SLICES, sliceCells } from './counts/cells';
import type { Counts } from './counts/counts';
import { checkGates, type GateResult } from './gates';
import { describeSlices, describeUsers, type Slice, type UserSlice } from './slices';

/** The content of `metrics.json`. */
export interface Evaluation extends BySlice<Slice> {
  formatVersion: 1;
  classes: string[];
  rejectThreshold: number;
  /** The second model, and this model less it. */
  against?: BySlice<Slice>;
  difference?: BySlice<Difference>;
  gates: GateResult[];
  users: UserSlice[];
  warnings: Warning[];
}

export interface SummaryOptions {
  /** A second model's counts on the same rows. */
  against?: Counts;
  gates?: readonly string[];
  /** False skips the bootstrap of each slice. */
  intervals?: boolean;
  /** False leaves `users` empty. */
  users?: boolean;
  /** Warnings from reading the input, to list first. */
  warnings?: readonly Warning[];
}

export function summarize(counts: Counts, options: SummaryOptions = {}): Evaluation {
  const { against, gates = [], intervals = true, users = true, warnings = [] } = options;
  const cells = readCells(counts.byUser, counts.classes.length);
  const slices = describeSlices(sliceCells(counts, cells), intervals);
  const metrics = {
    classes: [...counts.classes],
    rejectThreshold: counts.rejectThreshold,
    ...slices,
    ...(against && {
      against: describeSlices(sliceCells(against), intervals),
      difference: compareModels(counts, against),
    }),
  };
  return {
    formatVersion: 1,
    ...metrics,
    gates: checkGates(gates, metrics),
    users: users ? [...describeUsers(counts, cells)] : [],
    warnings: [...warnings, ...intervalWarnings(counts, slices)],
  };
}

/** Derives each user only when read, so that a million can be written without holding them. */
export function summarizeUsers(counts: Counts): Generator<UserSlice> {
  return describeUsers(counts, readCells(counts.byUser, counts.classes.length));
}

function intervalWarnings(counts: Counts, slices: BySlice<Slice>): Warning[] {
  return SLICES.flatMap((slice) => {
    const intervals = slices[slice]?.intervals;
    if (!intervals) return [];
    const { unit, units } = intervals;
    const areRowsRelated = unit === 'row' && (counts.users !== null || counts.given?.start);
    if (units >= FEWEST_USERS && !areRowsRelated) return [];
    const cause = areRowsRelated ? ', for want of enough users or days' : '';
    const message = `The ${slice} intervals resample ${plural(units, unit)}${cause}, so they are likely too narrow.`;
    return { code: 'narrow_interval', message, details: { slice, unit, units } };
  });
}
