// The source for predictions that carry their own labels. The file streams by, on several threads if it is long.
import { availableParallelism } from 'node:os';
import {
  findColumn,
  InputError,
  isWord,
  labelSurveyRequests,
  msg,
  option,
  optionalColumn,
} from '@chronosplit/core/internal';
import { allFinished, type FileTable } from '@chronosplit/io/internal';
import {
  byColumns,
  type Counted,
  checkLabelsAgree,
  countWithAccurateRanks,
  dayRange,
  finishCounting,
  type GroupedRows,
  mapModelColumns,
  mapTruthColumns,
  mergeCounted,
  modelRequests,
  pairRows,
  planEvaluation,
  type ScoredTask,
  settleTask,
  spansDays,
  statedTask,
  surveyTargets,
  type TargetSurvey,
  type TruthColumns,
  takeLabels,
  truthRequests,
  usesDaysAsUnits,
} from '@chronosplit/metrics/internal';
import type { CheckedLineage, ModelRecord } from '@chronosplit/snapshot/internal';
import { readStamps } from '../record/lineage';
import { ROWS_PER_THREAD, Worker } from '../thread/worker';
import { type CountJob, countRange } from './count-range';
import { checkFileLineage } from './file-lineage';
import type { FileSettings } from './options';
import { readGroups } from './read-groups';
import {
  type Predictions,
  readAllPredictions,
  withFileLocation,
  withModelErrorLocation,
} from './read-predictions';

type OnProgress = (fraction: number) => void;

export interface FileJob {
  table: FileTable;
  /** A second model, which is scored on the labels of the first. */
  other?: FileTable;
  /** Of the model and the second one. */
  records: (ModelRecord | undefined)[];
  options: FileSettings;
  /** For what is held in memory. */
  freeBytes: number;
  onProgress?: OnProgress;
}

const MAX_THREADS = 4;
/** Each thread holds counts of its own, with bins for the scores. */
const THREAD_BYTES = 200 << 20;

type CountedFile = Counted & { checked: CheckedLineage };

export function countFile(job: FileJob): Promise<CountedFile> {
  const { table, other, freeBytes } = job;
  const worthwhile = table.relation.isInPlace && !other ? table.rowCount / ROWS_PER_THREAD : 1;
  const shares = Math.max(
    1,
    Math.floor(Math.min(worthwhile, availableParallelism(), MAX_THREADS, freeBytes / THREAD_BYTES)),
  );
  // The threads start up while this one plans.
  return Worker.useThreads(shares - 1, (workers) => withFileLocation(table, () => count(job, workers)));
}

async function count(
  { table, other, records, options: given, onProgress }: FileJob,
  workers: Worker[],
): Promise<CountedFile> {
  const names = table.columnNames;
  if (!given.label && !findColumn(names, 'label') && findColumn(names, 'row_id')) {
    throw new InputError(
      'missing_column',
      'These predictions have a row_id but no column "label".',
      msg`Give the snapshot that they were made for with ${option('snapshot')}, or name their true labels with ${option('label')}.`,
    );
  }
  const columns = mapTruthColumns(names, given);
  const { task, centre } = await findTask(table, columns.label, given);
  const options = { ...given, task };
  const model = mapModelColumns(names, options);
  const readPlan = await table.plan({ ...truthRequests(columns, task), ...modelRequests(model, task) });
  const { label: labels, user: users, prediction: predictions } = readPlan.values;
  const { timezone, timeFormat } = options;
  const { time } = await table.read({
    time:
      columns.time !== undefined && usesDaysAsUnits(users)
        ? ({ as: 'time', column: columns.time, timezone, timeFormat } as const)
        : undefined,
  });
  const groupings: GroupedRows[] = [];
  for (const column of byColumns(names, options.by)) groupings.push(await readGroups(table, column));
  const against = other && (await readPaired(table, other, columns, options));

  return withModelErrorLocation([undefined, against], async () => {
    const models = [{ columns: model, predictions }, ...(against ? [against] : [])];
    const plan = planEvaluation(
      { task, centre, columns, labels, users, models, groupings, rowCount: table.rowCount },
      options,
    );
    const evidence = [{ record: records[0], stamps: await readStamps(table) }];
    if (against)
      evidence.push({ record: records[1], stamps: await readStamps(against.table, against.positions) });
    const checked = await checkFileLineage(table, plan, evidence, options);
    const { isDropped } = checked;
    const times = isDropped ? time?.micros.filter((_, row) => !isDropped[row]) : time?.micros;
    const start = times && spansDays([dayRange(times)]) ? time?.micros : undefined;
    const job = { readPlan, start, groups: groupings.map(({ codes }) => codes), against, isDropped };
    const counted = await countWithAccurateRanks(plan, (by) =>
      countShares(table, { ...job, plan: by }, workers, onProgress),
    );
    // Dropped rows were passed over as rows without a truth, and are reported apart from those.
    const dropped = checked.result.droppedRows?.total ?? 0;
    counted.rowCount -= dropped;
    counted.withoutTruth -= dropped;
    return { ...finishCounting(plan, { ...counted, warnings: time?.warnings ?? [] }), checked };
  });
}

async function findTask(
  table: FileTable,
  column: string,
  options: FileSettings,
): Promise<{ task: ScoredTask; centre?: number }> {
  const stated = statedTask(table.columnNames, options);
  if (stated === 'classification' || (!stated && isWord((await table.readRows([column], [0]))[0][0])))
    return { task: 'classification' };
  const surveys: TargetSurvey[] = [];
  await table.scan(await table.plan(labelSurveyRequests(column)), (batch, firstRow) =>
    surveys.push(surveyTargets(batch, firstRow)),
  );
  return settleTask(surveys, column, stated);
}

/** The second model, whole and in the row order of the first. */
async function readPaired(
  table: FileTable,
  other: FileTable,
  { label }: TruthColumns,
  options: FileSettings,
): Promise<Predictions & { positions: Int32Array }> {
  const identify = (from: FileTable) =>
    withFileLocation(from, async () => {
      const column = findColumn(from.columnNames, options.rowIdColumn ?? 'row_id');
      return { rowCount: from.rowCount, ids: (await from.read({ ids: optionalColumn('text', column) })).ids };
    });
  const [first, second] = [await identify(table), await identify(other)];
  const positions = await withFileLocation(other, async () => {
    const { inFirst } = pairRows(first, second);
    const column = findColumn(other.columnNames, label);
    if (column === undefined) return inFirst;
    const labelsOf = async (from: FileTable, name: string) =>
      (await from.read({ label: truthRequests({ label: name }, options.task ?? 'classification').label }))
        .label;
    checkLabelsAgree(
      await labelsOf(other, column),
      takeLabels(await labelsOf(table, label), inFirst),
      column,
    );
    return inFirst;
  });
  return { ...(await readAllPredictions(other, options, positions)), positions };
}

async function countShares(
  table: FileTable,
  job: CountJob,
  workers: Worker[],
  onProgress?: OnProgress,
): Promise<Counted> {
  const { engine, rowCount } = table;
  const boundary = (index: number) => Math.floor((rowCount * index) / (workers.length + 1));
  const share = (index: number) => table.range(boundary(index), boundary(index + 1));
  const others = workers.map((worker, index) =>
    worker.run('countRange', engine.scratchFile('-'), job, share(index + 1)),
  );
  const parts = await table.withReadErrors(() =>
    allFinished([countRange(engine, job, share(0), onProgress), ...others]),
  );
  return parts.reduce(mergeCounted);
}
