import {
  endOf,
  formatTime,
  type MessageFields,
  SPLITS,
  type Spans,
  type Split,
  type TextColumn,
} from '@chronosplit/core/internal';

export type Partition = Exclude<Split, 'excluded'>;
export const PARTITIONS: readonly Partition[] = ['train', 'validation', 'test'];
export const MAX_EXAMPLES = 5;

/** Windows of users, each in a partition. */
export interface PlacedWindows extends Spans {
  user: TextColumn;
  /** For each row, a code into `SPLITS`. Excluded rows are not looked at. */
  split: Uint8Array;
}

export interface ExampleRow {
  partition: Partition;
  /** The row's index in its table, from 0. */
  index: number;
  /** In an audit of files, the file and the position among its data rows, from 1. */
  file?: string;
  row?: number;
  user: string;
  /** Both are null in a split without times. */
  start: string | null;
  end: string | null;
}

export interface Example extends ExampleRow {
  /** What the row is an example of, such as its class. */
  note?: string;
  /** A row of another partition that it conflicts with. */
  other?: ExampleRow;
}

export type FindingCode =
  | 'out_of_order'
  | 'overlapping_windows'
  | 'held_out_user_seen'
  | 'user_in_two_partitions'
  | 'empty_partition'
  | 'session_in_two_partitions'
  | 'cross_user_overlap'
  | 'class_absent_from_train'
  | 'no_unseen_user'
  | 'duplicate_features'
  | 'feature_determines_label'
  | 'feature_named_like_label';

export interface Finding extends MessageFields {
  code: FindingCode;
  severity: 'error' | 'warning';
  count: number;
  /** What `count` counts. */
  unit: 'window' | 'user' | 'partition' | 'session' | 'class' | 'feature';
  details: Record<string, unknown>;
  examples: Example[];
}

export function exampleAt(windows: PlacedWindows, index: number, other?: number): Example {
  return {
    partition: SPLITS[windows.split[index]] as Partition,
    index,
    user: windows.user.values[windows.user.codes[index]],
    start: formatTime(windows.start[index]),
    end: formatTime(endOf(windows, index)),
    ...(other !== undefined && { other: exampleAt(windows, other) }),
  };
}

/** The first rows that pass `test`, as many as a finding shows. */
export function firstRows(rowCount: number, test: (row: number) => boolean, most = MAX_EXAMPLES): number[] {
  const rows: number[] = [];
  for (let row = 0; row < rowCount && rows.length < most; row++) if (test(row)) rows.push(row);
  return rows;
}

/** The first row of each of the first few groups. `groupOf` gives -1 for rows that are no example. */
export function firstRowOfGroups(
  rowCount: number,
  groupCount: number,
  groupOf: (row: number) => number,
): number[] {
  const shown = new Set([-1]);
  const isNew = (row: number) => shown.size < shown.add(groupOf(row)).size;
  return firstRows(rowCount, isNew, Math.min(groupCount, MAX_EXAMPLES));
}
