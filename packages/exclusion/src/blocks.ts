import {
  type Columns,
  columnOption,
  columnParts,
  columnPartsOption,
  DROP_INVALID_FIX,
  findColumn,
  findColumnParts,
  InputError,
  invalidSpan,
  labelColumn,
  type Mapping,
  MISSING,
  msg,
  optionalColumn,
  requireColumn,
  requireColumnParts,
  type TextColumn,
  type Warning,
} from '@chronosplit/core/internal';
import * as z from 'zod';
import { fillOnlyUser, refuseUnmappedUsers, type UnmappedColumns } from './block-users';

export const blockOptions = z.strictObject({
  blockUser: columnPartsOption.optional(),
  blockStart: columnPartsOption.optional(),
  blockEnd: columnPartsOption.optional(),
  blockLabel: columnOption.optional(),
  blockTimeFormat: z.string().optional(),
});
export type BlockOptions = z.input<typeof blockOptions>;

export interface BlockMapping {
  /** Null when every block applies to all users. */
  user: string | null;
  start: string;
  end: string;
  label: string;
  timeFormat: string | null;
}

/** Labelled time ranges `[start, end)`. */
export interface Blocks {
  user: TextColumn | undefined;
  start: Float64Array;
  end: Float64Array;
  label: TextColumn;
  /** 1 for a block that is invalid or has no length. */
  skipped: Uint8Array;
  invalidCount: number;
  warnings: Warning[];
}

export function mapBlockColumns(
  columns: readonly string[],
  options: BlockOptions,
  windows: Mapping,
): BlockMapping {
  // Overlooking a user column would lay each user's blocks over everyone, so the windows' name counts too.
  const usualUser = () => {
    const asWindows = findColumnParts(columns, windows.user ?? 'user_id');
    // Beside `site,user_id`, a column `user_id` is only a part of the user.
    if (asWindows && columnParts(columns, asWindows).length > 1) return asWindows;
    return findColumn(columns, 'user_id') ?? asWindows ?? null;
  };
  return {
    user: options.blockUser ? requireColumnParts(columns, options.blockUser, 'blockUser') : usualUser(),
    start: requireColumnParts(columns, options.blockStart ?? 'start_ts', 'blockStart'),
    end: requireColumnParts(columns, options.blockEnd ?? 'end_ts', 'blockEnd'),
    label: requireColumn(columns, options.blockLabel ?? 'label', 'blockLabel'),
    timeFormat: options.blockTimeFormat ?? windows.timeFormat,
  };
}

/** The columns to read from a table for `toBlocks`. */
export function blockRequests(mapping: BlockMapping, timezone: string) {
  const timeFormat = mapping.timeFormat ?? undefined;
  return {
    user: optionalColumn('text', mapping.user),
    start: { as: 'time', column: mapping.start, timezone, timeFormat },
    end: { as: 'time', column: mapping.end, timezone, timeFormat },
    label: labelColumn(mapping.label, 'blockLabel'),
  } as const;
}

export type BlockColumns = Columns<ReturnType<typeof blockRequests>>;

/** The columns that play no part in a block, to be sampled for `settleBlockUsers`. */
export function unmappedColumns(
  columns: readonly string[],
  { user, start, end, label }: BlockMapping,
): string[] {
  const mapped = [user ?? [], start, end, label].flat().flatMap((name) => columnParts(columns, name));
  return columns.filter((name) => !mapped.includes(name));
}

/** Decides whom blocks without a user apply to, given the windows' users: everyone if no block names one. */
export function settleBlockUsers(
  columns: BlockColumns,
  unmapped: UnmappedColumns,
  users: readonly string[],
): BlockColumns {
  if (columns.user?.values.length) return { ...columns, user: fillOnlyUser(columns.user, users) };
  refuseUnmappedUsers(unmapped, users);
  return { ...columns, user: undefined };
}

export function toBlocks(columns: BlockColumns, mapping: BlockMapping, dropInvalid: boolean): Blocks {
  const { user, label } = columns;
  const [start, end] = [columns.start.micros, columns.end.micros];
  const skipped = new Uint8Array(start.length);
  let invalidCount = 0;
  for (let rowId = 0; rowId < start.length; rowId++) {
    const lacksUser = user?.codes[rowId] === MISSING;
    if (!lacksUser && label.codes[rowId] !== MISSING && end[rowId] >= start[rowId]) {
      if (end[rowId] === start[rowId]) skipped[rowId] = 1;
    } else if (dropInvalid) {
      skipped[rowId] = 1;
      invalidCount++;
    } else {
      throw (
        invalidSpan({ start, end, duration: 0 }, rowId, mapping.start, mapping.end) ??
        new InputError(
          'incomplete_block',
          `This block has no ${lacksUser ? 'user' : 'label'}.`,
          msg`Fill it in, ${DROP_INVALID_FIX}`,
          { rowId, column: (lacksUser && mapping.user) || mapping.label },
        )
      );
    }
  }
  const warnings = [...columns.start.warnings, ...columns.end.warnings];
  return { user, start, end, label, skipped, invalidCount, warnings };
}
