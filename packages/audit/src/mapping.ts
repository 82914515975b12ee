import {
  chooseFeatures,
  columnParts,
  findColumn,
  type Mapping,
  type MappingContext,
  mapColumns,
  requireColumnParts,
  type WindowColumns,
  windowRequests,
} from '@chronosplit/core/internal';
import type { AuditOptions } from './options';

/** `time` is null in a split by user that has no time column. */
export type AuditMapping = Omit<Mapping, 'time'> & { time: string | null };

/** Columns that a split adds. They differ between partitions, and so would hide rows that are equal. */
const BOOKKEEPING = ['row_id', 'split', 'partition'];

const USUAL_TIMES = ['bucket_start_ts', 'timestamp'];
const TIME_OPTIONS = ['time', 'end', 'window', 'sessionGap', 'timezone', 'timeFormat'] as const;

/**
 * Maps the columns of the first partition that has rows. The label is optional, and so is the time of a split by
 * user, unless an option speaks of it. `partitions` has the columns of each.
 */
export function mapFirstPartition(
  columns: readonly string[],
  options: AuditOptions & { userFromFilename?: boolean },
  partitions: readonly (readonly string[])[] = [],
): AuditMapping {
  const { userFromFilename } = options;
  const usualTime = USUAL_TIMES.find((name) => findColumn(columns, name));
  const isUntimed =
    options.disjointUsers &&
    TIME_OPTIONS.every((name) => options[name] === undefined) &&
    !(usualTime && partitions.every((names) => findColumn(names, usualTime)));
  const context = { userFromFilename, labelsFromBlocks: true };
  const mapping = isUntimed
    ? mapWithoutTime(columns, options, context)
    : mapColumns(columns, options, context);
  const isFeature = (name: string) =>
    options.features?.includes(name) || !BOOKKEEPING.some((added) => findColumn([name], added));
  return { ...mapping, labelFrom: 'column', features: mapping.features.filter(isFeature) };
}

/** The first column stands in for the time while the others are mapped, and may then be a feature again. */
function mapWithoutTime(
  columns: readonly string[],
  options: AuditOptions,
  context: MappingContext,
): AuditMapping {
  const mapping = mapColumns(columns, { ...options, time: columns[0] }, context);
  const { user, label, session, rejected } = mapping;
  const mapped = [...(user === null ? [] : columnParts(columns, user)), label, session, rejected];
  const features = chooseFeatures(columns, mapped, label, options);
  return { ...mapping, time: null, end: null, window: null, features };
}

/**
 * What to read from a partition, under its own spelling of the columns. It must have the user and any
 * times; it may lack the rest, as a test set lacks labels that are kept secret.
 */
export function mapPartition(columns: readonly string[], first: AuditMapping): AuditMapping {
  const optional = (name: string | null) => (name && findColumn(columns, name)) ?? null;
  return {
    ...first,
    user: first.user && requireColumnParts(columns, first.user, 'user'),
    time: first.time && requireColumnParts(columns, first.time, 'time'),
    end: first.end && requireColumnParts(columns, first.end, 'end'),
    label: optional(first.label),
    session: first.sessionGap ? null : optional(first.session),
    rejected: null,
  };
}

/** How to read a partition's windows. Sessions are left for when the partitions have been joined. */
export function windowReadPlan(own: AuditMapping, rowCount: number) {
  const mapping: Mapping = { ...own, time: own.time ?? '', session: null, sessionGap: null };
  const { start, ...rest } = windowRequests(mapping);
  return {
    mapping,
    requests: { ...rest, start: own.time === null ? undefined : start },
    /** Without times, every row is given the same. */
    complete: (
      columns: Omit<WindowColumns, 'start'> & { start: WindowColumns['start'] | undefined },
    ): WindowColumns => ({
      ...columns,
      start: columns.start ?? { micros: new Float64Array(rowCount), warnings: [] },
    }),
  };
}

/** The features that train and test both have, as each spells them. */
export function sharedFeatures(features: readonly string[], testColumns: readonly string[]) {
  const train = features.filter((name) => findColumn(testColumns, name));
  return { train, test: train.map((name) => findColumn(testColumns, name) as string) };
}
