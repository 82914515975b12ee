import {
  buildDictionary,
  EXCLUDED,
  type Mapping,
  MISSING,
  plural,
  type TextColumn,
  toWindows,
  type Windows,
} from '@chronosplit/core/internal';
import type { AuditMapping } from './mapping';
import { similarIds } from './spellings';

/** One partition's rows, as read on their own. */
export interface PartitionRows {
  windows: Pick<Windows, 'count' | 'user' | 'start' | 'end' | 'label' | 'warnings'>;
  /** Text, because ids must be compared between partitions. */
  session: TextColumn | undefined;
}

export interface JoinedPartitions {
  windows: Windows;
  split: Uint8Array;
  /** Where the rows of train, validation and test begin. */
  offsets: number[];
  /** There is no time column, and the windows' times mean nothing. */
  isUntimed?: boolean;
}

/** Lays train, validation and test end to end, with one numbering of users, labels and sessions. */
export function joinPartitions(
  parts: readonly (PartitionRows | undefined)[],
  mapping: AuditMapping | undefined,
): JoinedPartitions {
  const offsets = [0];
  for (const part of parts) offsets.push(offsets[offsets.length - 1] + (part?.windows.count ?? 0));
  const count = offsets.pop() as number;
  const split = new Uint8Array(count);
  for (const [code, offset] of offsets.entries()) split.fill(code, offset);

  const times = (name: 'start' | 'end') => {
    const micros = new Float64Array(count);
    for (const [code, part] of parts.entries()) micros.set(part?.windows[name] ?? [], offsets[code]);
    return { micros, warnings: [] };
  };
  const text = (pick: (part: PartitionRows) => TextColumn | undefined) =>
    joinText(
      parts.map((part) => part && pick(part)),
      offsets,
      count,
    );
  // Ids in one partition alone could never be found in two.
  const session = parts.filter((part) => part?.session).length > 1 ? text((part) => part.session) : undefined;
  const columns = {
    user: text(({ windows }) => windows.user) ?? { codes: new Int32Array(0), values: [] },
    start: times('start'),
    end: mapping?.end ? times('end') : undefined,
    label: text(({ windows }) => windows.label),
    session: session?.codes,
    rejected: undefined,
    missingCritical: undefined,
  };
  // Only when no partition has a row is there no mapping, and then none of it is needed.
  const windows = toWindows(columns, { ...(mapping as Mapping), since: null, until: null });
  const warnings = parts.flatMap((part) => part?.windows.warnings ?? []);
  windows.warnings = [...new Map(warnings.map((warning) => [warning.message, warning])).values()];
  windows.warnings.push(
    ...similarIds('users', columns.user.values),
    ...similarIds('sessions', session?.values),
  );
  if (mapping?.dropInvalid) excludeDropped(windows, split);
  return { windows, split, offsets, isUntimed: mapping?.time === null };
}

function joinText(
  columns: readonly (TextColumn | undefined)[],
  offsets: readonly number[],
  count: number,
): TextColumn | undefined {
  if (!columns.some(Boolean)) return undefined;
  const { values, codeOf } = buildDictionary(columns.flatMap((column) => column?.values ?? []));
  const codes = new Int32Array(count).fill(MISSING);
  let firstValue = 0;
  for (const [index, column] of columns.entries()) {
    if (!column) continue;
    const [from, to] = [column.codes, codes.subarray(offsets[index])];
    for (let row = 0; row < from.length; row++) if (from[row] >= 0) to[row] = codeOf[firstValue + from[row]];
    firstValue += column.values.length;
  }
  return { codes, values };
}

function excludeDropped({ dropped, warnings }: Windows, split: Uint8Array): void {
  let count = 0;
  for (let row = 0; row < split.length; row++) {
    if (dropped[row] === 0) continue;
    split[row] = EXCLUDED;
    count++;
  }
  if (count === 0) return;
  const message = `${plural(count, 'invalid row was', 'invalid rows were')} left out, and not checked.`;
  warnings.push({ code: 'invalid_rows_dropped', message, details: { count } });
}
