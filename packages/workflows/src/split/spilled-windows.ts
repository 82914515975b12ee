import {
  gather,
  groupRows,
  InputError,
  type Mapping,
  MISSING,
  mergeTimeWarnings,
  type Spans,
  toWindows,
  type Warning,
  type WindowColumns,
  type Windows,
  windowRequests,
} from '@chronosplit/core/internal';
import { type Extent, type FileTable, type RowRange, SpilledColumn } from '@chronosplit/io/internal';
import { withFileUsers } from './read-inputs';

/** Users are grouped into this many ranges of codes. How many buckets fit in a shard is known only after spilling. */
const BUCKETS = 1024;

/** Some whole users, and where their rows lie in the spilled columns. */
export interface ShardPlace {
  firstUser: number;
  endUser: number;
  extents: Extent[];
}

/**
 * A table's key columns on disk. Within each slice of the input, rows are grouped by user, so both a slice
 * and a shard can be read back with a few long reads.
 */
export class SpilledWindows {
  users: string[] = [];
  warnings: Warning[] = [];
  slices: readonly RowRange[] = [];
  private labels?: string[];
  private duration = 0;
  /** For each slice, where each bucket begins in it. */
  private readonly offsets: Int32Array[] = [];
  private readonly columns;

  private constructor(
    table: FileTable,
    private readonly mapping: Mapping,
  ) {
    const requests = windowRequests(mapping);
    const column = <Values extends Int32Array | Uint8Array | Float64Array>(
      Type: ConstructorParameters<typeof SpilledColumn<Values>>[1],
    ) => new SpilledColumn(table.engine, Type);
    this.columns = {
      /** The row's position in its slice. */
      order: column<Int32Array>(Int32Array),
      user: column<Int32Array>(Int32Array),
      start: column<Float64Array>(Float64Array),
      end: requests.end && column<Float64Array>(Float64Array),
      label: requests.label && column<Int32Array>(Int32Array),
      target: requests.target && column<Float64Array>(Float64Array),
      session: requests.session && column<Int32Array>(Int32Array),
      rejected: requests.rejected && column<Uint8Array>(Uint8Array),
      missingCritical: requests.missingCritical && column<Uint8Array>(Uint8Array),
    };
  }

  static async read(
    table: FileTable,
    mapping: Mapping,
    sliceRows: number,
    onProgress?: (fraction: number) => void,
  ): Promise<SpilledWindows> {
    const spilled = new SpilledWindows(table, mapping);
    await table.withErrorLocation(async () => {
      const plan = await table.plan(windowRequests(mapping));
      spilled.slices = table.ranges(sliceRows);
      for (const slice of spilled.slices) {
        spilled.add(slice, withFileUsers(await table.collect(plan, { range: slice }), table, mapping, slice));
        onProgress?.(slice.to / table.rowCount);
      }
    });
    // In the order of a whole read, whichever column warned first.
    const byColumn = (column: string | null) =>
      spilled.warnings.filter(({ details }) => details?.column === column);
    spilled.warnings = mergeTimeWarnings([...byColumn(mapping.time), ...byColumn(mapping.end)]);
    return spilled;
  }

  private add(slice: RowRange, read: WindowColumns): void {
    const { user, start, end, label, target, rejected, missingCritical, duration, warnings } = checkRows(
      read,
      this.mapping,
      slice,
    );
    this.users = user.values;
    this.labels = label?.values;
    this.duration = duration;
    this.warnings.push(...warnings);
    const { rows, offsets } = groupRows(bucketsOf(user.codes, user.values.length), BUCKETS);
    this.offsets.push(offsets);
    const { columns } = this;
    const whole = extentsOf(slice);
    columns.order.write(whole, rows);
    columns.user.write(whole, gather(user.codes, rows));
    columns.start.write(whole, gather(start, rows));
    if (end) columns.end?.write(whole, gather(end, rows));
    if (label) columns.label?.write(whole, gather(label.codes, rows));
    if (target) columns.target?.write(whole, gather(target, rows));
    if (read.session) columns.session?.write(whole, gather(read.session, rows));
    if (rejected) columns.rejected?.write(whole, gather(rejected, rows));
    if (missingCritical) columns.missingCritical?.write(whole, gather(missingCritical, rows));
  }

  /** The fewest shards of at most `mostRows` rows each. A bucket, and so a user, is never divided. */
  shards(mostRows: number): ShardPlace[] {
    const rowsBefore = (bucket: number) =>
      this.offsets.reduce((total, offsets) => total + offsets[bucket], 0);
    const firstUserOf = (bucket: number) => Math.ceil((bucket * this.users.length) / BUCKETS);
    const shards: ShardPlace[] = [];
    for (let first = 0, end = 1; first < BUCKETS; first = end++) {
      const limit = rowsBefore(first) + mostRows;
      while (end < BUCKETS && rowsBefore(end + 1) <= Math.max(limit, rowsBefore(end))) end++;
      const extents = this.offsets.map((offsets, slice) => ({
        at: this.slices[slice].from + offsets[first],
        length: offsets[end] - offsets[first],
      }));
      shards.push({ firstUser: firstUserOf(first), endUser: firstUserOf(end), extents });
    }
    return shards;
  }

  readShard({ firstUser, endUser, extents }: ShardPlace): Windows {
    const { user, start, end, label, target, session, rejected, missingCritical } = this.columns;
    const codes = user.read(extents);
    for (let row = 0; row < codes.length; row++) if (codes[row] !== MISSING) codes[row] -= firstUser;
    const columns = {
      user: { codes, values: this.users.slice(firstUser, endUser) },
      start: { micros: start.read(extents), warnings: [] },
      end: end && { micros: end.read(extents), warnings: [] },
      label: label && { codes: label.read(extents), values: this.labels ?? [] },
      target: target?.read(extents),
      session: session?.read(extents),
      rejected: rejected?.read(extents),
      missingCritical: missingCritical?.read(extents),
    };
    return toWindows(columns, this.mapping);
  }

  /** A slice's starts, grouped as they were spilled. */
  readStarts(slice: RowRange): Float64Array {
    return this.columns.start.read(extentsOf(slice));
  }

  /** A spilled column's values at some ascending rows of the input. */
  readRows(column: SpilledColumn<Float64Array>, rows: readonly number[]): Float64Array {
    const picked = this.slices.flatMap((slice) => {
      const within = rows.filter((row) => row >= slice.from && row < slice.to);
      if (within.length === 0) return [];
      const values = this.readSlice(slice).inOrder(column);
      return within.map((row) => values[row - slice.from]);
    });
    return Float64Array.from(picked);
  }

  /** A slice's users and times in the order of the input, and a way to read any other column in that order. */
  readSlice(slice: RowRange) {
    const whole = extentsOf(slice);
    const positions = invert(this.columns.order.read(whole));
    const inOrder = <Values extends Int32Array | Uint8Array | Float64Array>(column: SpilledColumn<Values>) =>
      gather(column.read(whole), positions);
    const { user, start, end } = this.columns;
    const spans: Spans = { start: inOrder(start), end: end && inOrder(end), duration: this.duration };
    return { windows: { ...spans, user: { codes: inOrder(user), values: this.users } }, inOrder };
  }
}

export const extentsOf = ({ from, to }: RowRange): Extent[] => [{ at: from, length: to - from }];

/** Sessions need whole users, but a bad row is refused here, so that the error names the first. */
function checkRows(columns: WindowColumns, mapping: Mapping, { from }: RowRange): Windows {
  try {
    return toWindows({ ...columns, session: undefined }, { ...mapping, sessionGap: null });
  } catch (error) {
    if (!(error instanceof InputError) || error.place.rowId === undefined) throw error;
    throw error.at({ rowId: from + error.place.rowId });
  }
}

function bucketsOf(users: Int32Array, userCount: number): Int32Array {
  const buckets = new Int32Array(users.length);
  for (let row = 0; row < users.length; row++) {
    if (users[row] > 0) buckets[row] = (users[row] * BUCKETS) / userCount;
  }
  return buckets;
}

function invert(order: Int32Array): Int32Array {
  const positions = new Int32Array(order.length);
  for (let at = 0; at < order.length; at++) positions[order[at]] = at;
  return positions;
}
