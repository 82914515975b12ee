import { findColumn, requireColumn, selectColumns } from '../column-names';
import { columnParts, requireColumnParts } from '../column-parts';
import { InputError, quote } from '../errors';
import { msg, option } from '../message';
import { conflictingOptions } from '../options';
import type { Task } from '../task';
import { formatDuration, formatTime, parseDuration } from '../time/duration';
import { parseTime } from '../time/time-reader';
import type { WindowOptions } from './options';

/** `WindowOptions` resolved against a table: real column names, one spelling for each value. */
export interface Mapping {
  userFrom: 'column' | 'filename' | 'single';
  /** These three may each list several columns; see `columnParts`. */
  user: string | null;
  time: string;
  end: string | null;
  /** Absent for classification, so that the ids of such snapshots do not depend on it. Read it with `taskOf`. */
  task?: Exclude<Task, 'classification'>;
  labelFrom: 'column' | 'blocks';
  /** With blocks or the task `none`, a column that is not read, and only kept out of the features. */
  label: string | null;
  session: string | null;
  rejected: string | null;
  critical: string[];
  features: string[];
  /** Null when there is an end column. */
  window: string | null;
  sessionGap: string | null;
  timezone: string;
  timeFormat: string | null;
  since: string | null;
  until: string | null;
  dropInvalid: boolean;
}

export interface MappingContext {
  labelsFromBlocks?: boolean;
  /** The task `none` needs no label column. */
  task?: Task;
  userFromFilename?: boolean;
}

export function mapColumns(
  columns: readonly string[],
  options: WindowOptions,
  context: MappingContext = {},
): Mapping {
  refuseConflicts(options, context);
  const optional = (name: 'label' | 'session' | 'rejected', usual: string) =>
    options[name] ? requireColumn(columns, options[name], name) : (findColumn(columns, usual) ?? null);

  const userFrom = context.userFromFilename ? 'filename' : options.singleUser ? 'single' : 'column';
  const noUserColumn = msg`If there is none, give ${option('singleUser', true)} or ${option('userFromFilename', true)}.`;
  const bucketStart = findColumn(options.time ? [] : columns, 'bucket_start_ts');
  const usualTime = bucketStart ?? findColumn(options.time ? [] : columns, 'timestamp') ?? 'bucket_start_ts';
  const roles = {
    user:
      userFrom === 'column'
        ? requireColumnParts(columns, options.user ?? 'user_id', 'user', noUserColumn)
        : null,
    time: requireColumnParts(columns, options.time ?? usualTime, 'time'),
    end: options.end
      ? requireColumnParts(columns, options.end, 'end')
      : (findColumn(columns, 'bucket_end_ts') ?? null),
    label:
      context.labelsFromBlocks || context.task === 'none'
        ? optional('label', 'label')
        : requireColumn(
            columns,
            options.label ?? 'label',
            'label',
            msg`Or take the labels from ${option('blocks')}, or give ${option('task', 'none')}.`,
          ),
    session: optional('session', 'session_id'),
    rejected: optional('rejected', 'rejected'),
  };

  const { timezone = 'UTC' } = options;
  const bound = (name: 'since' | 'until') =>
    options[name] === undefined ? undefined : parseTime(options[name], name, timezone);
  const [since, until] = [bound('since'), bound('until')];
  if (since !== undefined && until !== undefined && since >= until) {
    throw conflictingOptions(
      msg`${option('since')} is not before ${option('until')}.`,
      'Swap them, or widen the range.',
    );
  }
  const usualWindow = findColumn([roles.time], 'bucket_start_ts') ? '60s' : '0s';
  const mapped = Object.values(roles).flatMap((name) => (name === null ? [] : columnParts(columns, name)));
  return {
    userFrom,
    labelFrom: context.labelsFromBlocks ? 'blocks' : 'column',
    ...roles,
    critical: selectColumns(columns, options.critical ?? [], 'critical'),
    features: chooseFeatures(columns, mapped, roles.label, options),
    window: roles.end ? null : formatDuration(parseDuration(options.window ?? usualWindow)),
    sessionGap: options.sessionGap ? formatDuration(parseDuration(options.sessionGap)) : null,
    timezone,
    timeFormat: options.timeFormat ?? null,
    since: since === undefined ? null : formatTime(since),
    until: until === undefined ? null : formatTime(until),
    dropInvalid: options.dropInvalid ?? false,
  };
}

function refuseConflicts(options: WindowOptions, { userFromFilename }: MappingContext): void {
  if ([options.user, options.singleUser, userFromFilename].filter(Boolean).length > 1) {
    throw conflictingOptions(
      msg`${option('user')}, ${option('userFromFilename')} and ${option('singleUser')} each say who the user is.`,
      'Give only one of them.',
    );
  }
  if (options.end && options.window) {
    throw conflictingOptions(
      msg`${option('end')} and ${option('window')} both say when a window ends.`,
      'Give only one of them.',
    );
  }
  if (options.session && options.sessionGap) {
    throw conflictingOptions(
      msg`${option('session')} and ${option('sessionGap')} both define sessions.`,
      'Give only one of them.',
    );
  }
  if (options.sessionGap && parseDuration(options.sessionGap) === 0) {
    throw new InputError(
      'invalid_options',
      msg`${option('sessionGap')} is 0.`,
      'Give a duration above 0, such as 30m.',
    );
  }
}

/** pandas' saved index is a row number: it would hand a model the order of time. */
export const SAVED_INDEX = /^(__index_level_\d+__|Unnamed: \d+)$/;

/** The columns a model is given: `features`, else all but the mapped ones; in both cases less `ignore`. */
export function chooseFeatures(
  columns: readonly string[],
  mapped: readonly (string | null)[],
  label: string | null,
  { features, ignore = [] }: Pick<WindowOptions, 'features' | 'ignore'>,
): string[] {
  const named = new Set(features?.map((name) => findColumn(columns, name)));
  if (label !== null && named.has(label)) {
    throw conflictingOptions(
      `The label ${quote(label)} cannot be a feature.`,
      msg`Take it out of ${option('features')}.`,
    );
  }
  const ignored = new Set(selectColumns(columns, ignore, 'ignore'));
  return (features ? selectColumns(columns, features, 'features') : columns).filter(
    (column) =>
      !ignored.has(column) && (named.has(column) || !(mapped.includes(column) || SAVED_INDEX.test(column))),
  );
}
