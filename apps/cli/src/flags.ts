import type { Command } from 'commander';

/** For a flag that takes `a,b` and may be repeated. */
export const list = (text: string, earlier: string[] = []) => [
  ...earlier,
  ...text
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean),
];

/** Text that is no number is passed on as it is, for the workflow to refuse with the other problems. */
export const number = (text: string) =>
  text.trim() === '' || Number.isNaN(Number(text)) ? text : Number(text);

export function addOutputFlags(command: Command): Command {
  return command
    .optionsGroup('Output:')
    .option('--out <dir>', 'the folder to write (required); it appears whole or not at all')
    .option('--force', 'replace an earlier result in --out');
}

export const MEMORY_FLAG = [
  '--memory <size>',
  'beyond this, work in parts and spill to the temporary folder (default: 2GB)',
] as const;

export const INPUTS_FLAG = [
  '--inputs <input...>',
  'the files that were split, for a snapshot made with --assignments-only; they are checked by hash',
] as const;

export function addReadingFlags(command: Command): Command {
  return command
    .optionsGroup('Reading files:')
    .option('--input-format <format>', 'parquet, csv, jsonl, arrow or xlsx (default: by extension)')
    .option('--encoding <name>', 'of text files, such as windows-1252 or utf-16le (default: utf-8)')
    .option(
      '--separator <char>',
      'of CSV files; or "tab", or "space" for runs of spaces (default: found among , ; | and tab)',
    )
    .option('--escape <char>', 'what escapes a quote inside a quoted cell (default: another quote)')
    .option(
      '--na-values <a,b>',
      "the cells that mean missing, or '' for none (default: NA, N/A, #N/A, NaN, null, \\N)",
      list,
    )
    .option('--sheet <name>', 'of xlsx workbooks (default: the first)')
    .option('--no-header', 'the CSV file or sheet has no header; its columns are column1, column2, ...');
}

export function addWindowFlags(command: Command): Command {
  return command
    .optionsGroup('Columns (matched ignoring case, spaces and _):')
    .option('--user <column>', 'who the window belongs to; may be several, as store,item (default: user_id)')
    .option('--user-from-filename', "the user is the file's name up to its first dot")
    .option('--single-user', 'all rows belong to one user')
    .option(
      '--time <column>',
      'when it starts; may be several, as Date,Time (default: bucket_start_ts, else timestamp)',
    )
    .option('--end <column>', 'when it ends (default: bucket_end_ts, if present)')
    .option('--label <column>', 'its class or number (default: label)')
    .option('--session <column>', 'its session (default: session_id, if present)')
    .option('--features <a,b>', 'names or globs of what a model is given (default: all other columns)', list)
    .option('--ignore <a,b>', 'names or globs of columns that are not features', list)
    .optionsGroup('Time (durations such as 90s, 5m, 7d):')
    .option(
      '--window <duration>',
      'length of a window with no end column (default: 60s for bucket_start_ts, else 0)',
    )
    .option('--session-gap <duration>', 'derive sessions: a pause this long opens a new one')
    .option('--timezone <zone>', 'of times that have none (default: UTC)')
    .option(
      '--time-format <format>',
      "day-first, month-first, epoch-s|ms|us|ns, or a pattern such as '%d/%m/%y %H:%M'",
    );
}

/** `usual` says how the task is found. */
export function addTaskFlags(command: Command, usual: string): Command {
  return command
    .option('--task <task>', `classification or regression (default: ${usual})`)
    .option(
      '--positive <class>',
      'of two classes, the one to detect (default: the last in order, such as 1 or yes)',
    );
}

export function addPredictionFlags(command: Command): Command {
  return command
    .optionsGroup('Predictions (columns are matched ignoring case, spaces and _):')
    .option(
      '--prediction <column>',
      'the predicted class or number (default: prediction, else the most probable)',
    )
    .option(
      '--probabilities <a,b>',
      'columns named after classes, or class=column (default: p_<class>)',
      list,
    )
    .option('--confidence <column>', "(default: confidence, else the predicted class's probability)");
}

/** `source` is where the defaults come from first, if anywhere. */
export function addRejectFlags(command: Command, source = ''): Command {
  return command
    .optionsGroup('Rejecting:')
    .option('--reject-threshold <0..1>', `a lower confidence is rejected (default: ${source}0.55)`, number)
    .option('--reject-label <label>', `the prediction that abstains (default: ${source}Mixed/Unknown)`);
}
