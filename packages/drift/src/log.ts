// Reads the log of a deployed model, from a table in memory or from files.
import {
  checkClassCount,
  findColumn,
  indexAll,
  inferTask,
  isWord,
  labelSurveyRequests,
  MISSING,
  mapColumns,
  messageFields,
  msg,
  option,
  optionalColumn,
  orderClasses,
  quoteList,
  recode,
  requireColumn,
  sampleRows,
  surveyLabels,
  type TextColumn,
  toWindows,
  type Warning,
  windowOptions,
  windowRequests,
} from '@chronosplit/core/internal';
import {
  checkTruths,
  evaluateOptions,
  mapModelColumns,
  type ScoredTask,
  statedTask,
} from '@chronosplit/metrics/internal';
import * as z from 'zod';
import { describeFeatures, type Feature, type Table } from './features/kinds';
import { foldSettings, logFoldOptions, resultOptions } from './options';
import type { Timeline } from './timeline';

export const logOptions = z.strictObject({
  ...evaluateOptions.omit({ by: true, gates: true }).shape,
  ...windowOptions.omit({ rejected: true, critical: true }).shape,
  ...logFoldOptions.shape,
  ...resultOptions.shape,
});
export type LogOptions = z.input<typeof logOptions>;
export type CheckedLogOptions = z.output<typeof logOptions>;

export const logSettings = ({ step, horizon = step }: CheckedLogOptions) =>
  foldSettings({ history: '0', step, horizon });

export interface Log {
  timeline: Timeline;
  task: ScoredTask;
  features: Feature[];
  warnings: Warning[];
}

/** Columns that our own commands add to predictions. */
const BOOKKEEPING = ['row_id', 'split', 'model', 'chronosplit_stamp'];

/** `users` stands in for a user column. */
export async function readLog(table: Table, options: CheckedLogOptions, users?: TextColumn): Promise<Log> {
  const names = table.columnNames;
  const usualUser = findColumn(names, 'user_id');
  const singleUser = options.singleUser || !(options.user || usualUser || users);
  const found = mapColumns(names, { ...options, singleUser }, { task: 'none', userFromFilename: !!users });
  const task = options.task ?? statedTask(names, options) ?? (await findTask(table, found.label, options));
  const model = mapModelColumns(names, { ...options, task });
  const unseenColumn = options.unseen
    ? requireColumn(names, options.unseen, 'unseen')
    : findColumn(names, 'unseen');
  const mapping = {
    ...found,
    task: task === 'regression' ? task : undefined,
    end: null,
    session: null,
    rejected: null,
  };

  const { unseen, ...columns } = await table.read({
    ...windowRequests(mapping),
    unseen: optionalColumn('flag', unseenColumn),
  });
  const { user, start, dropped, label, target, warnings } = toWindows(
    { ...columns, user: users ?? columns.user },
    mapping,
  );
  const valid = new Uint8Array(dropped.length);
  for (let row = 0; row < valid.length; row++) valid[row] = +(dropped[row] === 0);
  const truth =
    task === 'regression' ? markTargets(valid, target) : toClasses(valid, label, options.rejectLabel);
  if (unseen) checkTruths({ truth: truth.codes, unseen }, { label: found.label ?? '', unseen: unseenColumn });

  const others = [model.prediction, model.confidence, ...model.probabilities, unseenColumn, usualUser];
  const taken = new Set([...others, ...BOOKKEEPING.map((name) => findColumn(names, name))]);
  const named = new Set(options.features?.map((name) => findColumn(names, name)));
  const candidates = await describeFeatures(
    table,
    found.features.filter((name) => named.has(name) || !taken.has(name)),
  );
  const skipped = candidates
    .filter(({ name, isUnique }) => isUnique && !named.has(name))
    .map(({ name }) => name);
  if (skipped.length) {
    const message = msg`${quoteList(skipped)} ${skipped.length > 1 ? 'are' : 'is'} not watched, as nearly every row has another text. Leave such columns out with ${option('ignore')}, or name them in ${option('features')}.`;
    warnings.push({ code: 'features_skipped', ...messageFields(message), details: { columns: skipped } });
  }
  const timeline = {
    user,
    truth,
    target: task === 'regression' ? (target ?? new Float64Array(valid.length).fill(Number.NaN)) : undefined,
    start,
    end: undefined,
    duration: 0,
    eligible: valid,
    valid,
    scoresUnlabelled: true,
    heldOutUsers: [],
    log: { unseen },
  };
  return { timeline, task, features: candidates.filter(({ name }) => !skipped.includes(name)), warnings };
}

/** By the labels or, if there are none, by the predictions. */
async function findTask(table: Table, label: string | null, options: CheckedLogOptions): Promise<ScoredTask> {
  for (const column of [label, mapModelColumns(table.columnNames, options).prediction]) {
    if (!column) continue;
    const [sample] = await table.readRows([column], sampleRows(table.rowCount));
    if (sample.some(isWord)) return 'classification';
    const read = await table.read(labelSurveyRequests(column));
    if (read.missing.includes(0)) return inferTask([surveyLabels(read)]) as ScoredTask;
  }
  return 'classification';
}

function markTargets(valid: Uint8Array, target: Float64Array | undefined): TextColumn {
  const codes = new Int32Array(valid.length).fill(MISSING);
  if (target)
    for (let row = 0; row < codes.length; row++) if (valid[row] && !Number.isNaN(target[row])) codes[row] = 0;
  return { codes, values: [] };
}

/** The classes are the labels of valid rows, less the reject label. */
function toClasses(valid: Uint8Array, label: TextColumn | undefined, rejectLabel: string): TextColumn {
  if (!label) return { codes: new Int32Array(valid.length).fill(MISSING), values: [] };
  const { codes, values } = label;
  const isUsed = new Uint8Array(values.length);
  for (let row = 0; row < codes.length; row++) {
    if (!valid[row]) codes[row] = MISSING;
    else if (codes[row] !== MISSING) isUsed[codes[row]] = 1;
  }
  const classes = orderClasses(values.filter((value, code) => isUsed[code] && value !== rejectLabel));
  checkClassCount(classes, 'label');
  return { codes: recode(codes, indexAll(values, classes)), values: classes };
}
