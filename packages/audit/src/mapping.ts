import { findColumn, type Mapping, mapColumns, requireColumnParts } from '@chronosplit/core';
import type { AuditOptions } from './options';

/** Columns that a split adds. They differ between partitions, and so would hide rows that are equal. */
const BOOKKEEPING = ['row_id', 'split', 'partition'];

/** Maps the columns of the first partition that has rows. The label is optional. */
export function mapFirstPartition(
  columns: readonly string[],
  options: AuditOptions & { userFromFilename?: boolean },
): Mapping {
  const { userFromFilename } = options;
  const mapping = mapColumns(columns, options, { userFromFilename, labelsFromBlocks: true });
  const isFeature = (name: string) =>
    options.features?.includes(name) || !BOOKKEEPING.some((added) => findColumn([name], added));
  return { ...mapping, labelFrom: 'column', features: mapping.features.filter(isFeature) };
}

/**
 * What to read from a partition, under its own spelling of the columns. It must have the user and the
 * times; it may lack the rest, as a test set lacks labels that are kept secret.
 */
export function mapPartition(columns: readonly string[], first: Mapping): Mapping {
  const optional = (name: string | null) => (name && findColumn(columns, name)) ?? null;
  return {
    ...first,
    user: first.user && requireColumnParts(columns, first.user, '--user'),
    time: requireColumnParts(columns, first.time, '--time'),
    end: first.end && requireColumnParts(columns, first.end, '--end'),
    label: optional(first.label),
    session: first.sessionGap ? null : optional(first.session),
    rejected: null,
  };
}

/** The features that train and test both have, as each spells them. */
export function sharedFeatures(features: readonly string[], testColumns: readonly string[]) {
  const train = features.filter((name) => findColumn(testColumns, name));
  return { train, test: train.map((name) => findColumn(testColumns, name) as string) };
}
