import { type Columns, labelColumn, optionalColumn } from '../columns';
import { DROP_INVALID_FIX, InputError, type Warning } from '../errors';
import { msg, option } from '../message';
import { type Task, taskOf } from '../task';
import { NOT_A_FLAG } from '../text';
import { MISSING, type TextColumn } from '../text-column';
import { parseDuration } from '../time/duration';
import { parseTime, type TimeOptions } from '../time/time-reader';
import { unreadableTime } from '../time/unreadable';
import type { Mapping } from './mapping';
import { reasonCode } from './outcomes';
import { deriveSessions, measureSessions, type Sessions } from './sessions';

/** When each row starts and ends, in microseconds since 1970 UTC. Read ends with `endOf`. */
export interface Spans {
  start: Float64Array;
  /** Absent when every window lasts `duration`, which saves a column. */
  end: Float64Array | undefined;
  duration: number;
}

/** Rows as windows `[start, end)` of users. Every rule works on any set of whole users. */
export interface Windows extends Spans {
  count: number;
  user: TextColumn;
  /** The reason code of rows that take no part in anything (`out_of_range`, `invalid`), else 0. */
  dropped: Uint8Array;
  /** For classification, unless blocks give the labels. */
  label: TextColumn | undefined;
  /** For regression. NaN where the label is missing, and infinite where it is invalid. */
  target?: Float64Array;
  sessions: Sessions | undefined;
  rejected: Uint8Array | undefined;
  missingCritical: Uint8Array | undefined;
  warnings: Warning[];
}

/** What the exclusion rules decide, and the split starts from. */
export interface Screening {
  /** Codes into `REASONS`. */
  reason: Uint8Array;
  /**
   * Each window's class, or `MISSING` if it has no truth. The values are in class order.
   * A task without classes has no values, and the code 0 for a window with a truth.
   */
  truth: TextColumn;
  /** For regression, each window's label, or NaN if it has no truth. */
  target?: Float64Array;
}

export function endOf(spans: Spans, row: number): number {
  return spans.end === undefined ? spans.start[row] + spans.duration : spans.end[row];
}

/** For a loop that should not branch: a row ends at `ends[row] + length`. */
export function endsOf({ start, end, duration }: Spans): { ends: Float64Array; length: number } {
  return end ? { ends: end, length: 0 } : { ends: start, length: duration };
}

export function timeOptionsOf(mapping: Mapping): TimeOptions {
  return { timezone: mapping.timezone, timeFormat: mapping.timeFormat ?? undefined };
}

/** The columns to read from a table for `toWindows`. */
export function windowRequests(mapping: Mapping) {
  const time = (column: string) => ({ as: 'time' as const, column, ...timeOptionsOf(mapping) });
  const labelOf = (task: Task) =>
    mapping.labelFrom === 'column' && taskOf(mapping) === task ? mapping.label : null;
  const [label, target] = [labelOf('classification'), labelOf('regression')];
  return {
    user: optionalColumn('text', mapping.user),
    start: time(mapping.time),
    end: mapping.end === null ? undefined : time(mapping.end),
    label: label === null ? undefined : labelColumn(label),
    target: optionalColumn('number', target),
    missingTarget: target === null ? undefined : { as: 'missing' as const, columns: [target] },
    session: optionalColumn('id', mapping.sessionGap ? null : mapping.session),
    rejected: optionalColumn('flag', mapping.rejected),
    missingCritical: mapping.critical.length
      ? { as: 'missing' as const, columns: mapping.critical }
      : undefined,
  };
}

type AllColumns = Columns<ReturnType<typeof windowRequests>>;
type TargetKey = 'target' | 'missingTarget';
export type WindowColumns = Omit<AllColumns, TargetKey> & Partial<Pick<AllColumns, TargetKey>>;

const SINGLE_USER = 'user';
/** Checks each row and finds the sessions. It reuses and overwrites the arrays in `columns`. */
export function toWindows(columns: WindowColumns, mapping: Mapping): Windows {
  const count = columns.start.micros.length;
  const windows: Windows = {
    count,
    user: columns.user ?? { codes: new Int32Array(count), values: [SINGLE_USER] },
    start: columns.start.micros,
    end: columns.end?.micros,
    duration: parseDuration(mapping.window ?? '0'),
    dropped: new Uint8Array(count),
    label: columns.label,
    target: columns.target,
    sessions: undefined,
    rejected: columns.rejected,
    missingCritical: columns.missingCritical,
    warnings: [...columns.start.warnings, ...(columns.end?.warnings ?? [])],
  };
  if (columns.target && columns.missingTarget) markWords(columns.target, columns.missingTarget);
  markDropped(windows, mapping);
  if (mapping.sessionGap) windows.sessions = deriveSessions(windows, parseDuration(mapping.sessionGap));
  else if (columns.session) windows.sessions = measureSessions(windows, columns.session);
  return windows;
}

/** Marks non-numeric labels as invalid. They read as NaN, and would otherwise count as missing. */
function markWords(target: Float64Array, missing: Uint8Array): void {
  for (let row = 0; row < target.length; row++) {
    if (Number.isNaN(target[row]) && !missing[row]) target[row] = Number.POSITIVE_INFINITY;
  }
}

function markDropped(windows: Windows, mapping: Mapping): void {
  const { count, start, rejected, dropped } = windows;
  const users = windows.user.codes;
  const since = mapping.since ? parseTime(mapping.since, 'since') : Number.NEGATIVE_INFINITY;
  const until = mapping.until ? parseTime(mapping.until, 'until') : Number.POSITIVE_INFINITY;
  const [outOfRange, invalid] = [reasonCode('out_of_range'), reasonCode('invalid')];
  // Where a column is absent, one that always passes stands in for it.
  const flags = windows.target ? flagInvalidTargets(windows.target, rejected) : (rejected ?? dropped);
  const ends = windows.end ?? start;
  for (let row = 0; row < count; row++) {
    row = nextToDrop(users, start, ends, flags, since, until, row);
    if (row === count) return;
    const isInRange = !(start[row] < since || start[row] >= until);
    if (isInRange && !mapping.dropInvalid) throw invalidRow(windows, mapping, row);
    dropped[row] = isInRange ? invalid : outOfRange;
  }
}

const isInfinite = (value: number) => Math.abs(value) === Number.POSITIVE_INFINITY;

/** Folds invalid labels into the flags, so that the row check needs no extra test for regression. */
function flagInvalidTargets(target: Float64Array, rejected: Uint8Array | undefined): Uint8Array {
  const flags = rejected?.slice() ?? new Uint8Array(target.length);
  for (let row = 0; row < target.length; row++) if (isInfinite(target[row])) flags[row] = NOT_A_FLAG;
  return flags;
}

/** The first row, starting at `from`, that is out of range or invalid. Every comparison with NaN is false. */
function nextToDrop(
  users: Int32Array,
  start: Float64Array,
  end: Float64Array,
  flags: Uint8Array,
  since: number,
  until: number,
  from: number,
): number {
  for (let row = from; row < users.length; row++) {
    const time = start[row];
    if (!(time >= since && time < until && end[row] >= time && users[row] >= 0 && flags[row] <= 1))
      return row;
  }
  return users.length;
}

function invalidRow(windows: Windows, mapping: Mapping, rowId: number): InputError {
  const at = (column: string | null) => ({ rowId, column: column ?? undefined });
  if (windows.user.codes[rowId] === MISSING) {
    return new InputError(
      'missing_user',
      'This row has no user.',
      msg`Fill it in, ${DROP_INVALID_FIX}`,
      at(mapping.user),
    );
  }
  if (windows.target && isInfinite(windows.target[rowId])) {
    return new InputError(
      'invalid_label',
      'A label for regression must be a finite number.',
      msg`Write it like 3.5, list it in ${option('naValues')} if it means missing, ${DROP_INVALID_FIX}`,
      at(mapping.label),
    );
  }
  return (
    invalidSpan(windows, rowId, mapping.time, mapping.end) ??
    new InputError(
      'invalid_flag',
      'This is neither true nor false.',
      msg`Write true, yes, y, t, 1 or their opposites, ${DROP_INVALID_FIX}`,
      at(mapping.rejected),
    )
  );
}

/** The error for a row whose start or end is unreadable, or that ends before it starts. */
export function invalidSpan(
  spans: Spans,
  rowId: number,
  startColumn: string,
  endColumn: string | null,
): InputError | undefined {
  const atEnd = { rowId, column: endColumn ?? undefined };
  if (Number.isNaN(spans.start[rowId])) return unreadableTime().at({ rowId, column: startColumn });
  if (Number.isNaN(endOf(spans, rowId))) return unreadableTime().at(atEnd);
  if (endOf(spans, rowId) >= spans.start[rowId]) return undefined;
  return new InputError(
    'end_before_start',
    'This end is before its start.',
    msg`Correct it, ${DROP_INVALID_FIX}`,
    atEnd,
  );
}
