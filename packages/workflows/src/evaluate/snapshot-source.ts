// The source for predictions whose truth is in a snapshot. It joins them by `row_id`, a part of the snapshot at a
// time, so that the same code serves a snapshot that fits in memory and one that does not.
import {
  findColumn,
  gather,
  indexAll,
  MISSING,
  recode,
  rowsWhere,
  SPLITS,
  type Split,
} from '@chronosplit/core/internal';
import type { FileTable, RowRange } from '@chronosplit/io/internal';
import {
  byColumns,
  type Counted,
  countBatch,
  countWithAccurateRanks,
  dayRange,
  type Floats,
  finishCounting,
  type GroupedRows,
  lowestFinite,
  type Plan,
  planEvaluation,
  RowMatcher,
  type ScoredTask,
  spansDays,
  startCounting,
  truthWarnings,
  usesDaysAsUnits,
} from '@chronosplit/metrics/internal';
import type { CheckedLineage, ModelRecord } from '@chronosplit/snapshot/internal';
import { indexRows } from '../predict/scored';
import { checkSnapshotLineage } from '../record/lineage';
import { ASSIGNMENTS_FILE, readSnapshotTable } from '../snapshot-folder';
import type { Snapshot } from '../snapshot-rows';
import type { FileSettings } from './options';
import { readGroups } from './read-groups';
import {
  collect,
  findRowIdColumn,
  type PredictionFile,
  type Predictions,
  placeByRow,
  planPredictions,
  type WantedRows,
  withFileLocation,
  withModelErrorLocation,
  withValuesInUse,
} from './read-predictions';
import { AFTER_TRAINING, labelledRows } from './score';
import { openSnapshotColumns } from './snapshot-columns';

export interface SnapshotJob extends Snapshot {
  split: Split;
  /** The model's predictions, and any second one's. */
  tables: FileTable[];
  /** In the same order. */
  records: (ModelRecord | undefined)[];
  options: FileSettings & { task: ScoredTask };
  /** For what is held in memory. */
  freeBytes: number;
  onProgress?: (fraction: number) => void;
}

/** What a first pass learns of a file of predictions. */
interface Surveyed {
  file: PredictionFile;
  ignored: number;
  /** For each value of the prediction column, 1 if a scored row has it. */
  isUsed: Uint8Array;
  /** For each part of the snapshot, the run of the file's rows that holds all its predictions. */
  runs: Record<'from' | 'to', number>[];
}

type CountedSnapshot = Counted & { ignored: number; checked: CheckedLineage };

export function countSnapshot(job: SnapshotJob): Promise<CountedSnapshot> {
  const { tables, folder, manifest } = job;
  return readSnapshotTable(tables[0].engine, folder, manifest, [ASSIGNMENTS_FILE], (table) =>
    count(job, table),
  );
}

async function count(job: SnapshotJob, assignments: FileTable): Promise<CountedSnapshot> {
  const { manifest, split, options, onProgress } = job;
  const { task } = options;
  const { classes } = manifest;
  if (manifest.counts[split] === 0) truthWarnings(0, 0);
  const partRows = rowsPerPart(job);
  const choose = (name: string | null) => +(name === split);
  const { isScored } = await assignments.read({
    isScored: { as: 'choice', column: 'split', among: SPLITS, choose },
  });
  const checked = await checkSnapshotLineage({
    assignments,
    manifest,
    isScored,
    models: job.tables.map((table, index) => ({ table, record: job.records[index] })),
    options,
  });
  const { isDropped } = checked;
  const isWanted = isDropped ? isScored.map((flag, row) => flag & ~isDropped[row]) : isScored;
  const rowCount = manifest.counts[split] - (checked.result.droppedRows?.total ?? 0);
  const models: Surveyed[] = [];
  for (const table of job.tables)
    models.push(
      await withFileLocation(table, async () =>
        survey(await planFile(table, job), isWanted, partRows, isDropped),
      ),
    );

  const readPlan = await assignments.plan({
    user: { as: 'text', column: 'user' },
    label:
      task === 'regression'
        ? { as: 'number', column: 'label' }
        : { as: 'text', column: 'label', among: classes },
    unseen: { as: 'flag', column: 'unseen' },
    start: { as: 'time', column: 'start' },
  });
  const users = readPlan.values.user;
  const { centre, byDay } = await surveyTruths(
    assignments,
    isWanted,
    task === 'regression',
    usesDaysAsUnits(users),
  );
  const groupings = await readByColumns(job, assignments, models[0].file, isWanted, isDropped && isScored);
  const headers = models.map(({ file, isUsed }) => ({
    columns: file.columns,
    predictions: file.plan.values.prediction?.filter((_, code) => isUsed[code]),
  }));
  const header = {
    task,
    centre,
    users,
    rowCount,
    labels: classes,
    models: headers,
    groupings: [AFTER_TRAINING, ...groupings],
  };
  const plan = await withFileLocation(job.tables[0], () => planEvaluation(header, options));

  let parts: Predictions[] = [];
  const countParts = async (by: Plan) => {
    const counted = startCounting(by);
    for (const [index, range] of assignments.ranges(partRows).entries()) {
      const rows = markedRows(isWanted.subarray(range.from, range.to));
      if (rows.length === 0) continue;
      const { label, start, ...columns } = await assignments.collect(readPlan, { range });
      const truth =
        label instanceof Float64Array
          ? label
          : { values: classes, codes: recode(label.codes, indexAll(label.values, classes)) };
      parts = [];
      for (const model of models)
        parts.push(
          await readPart(
            model,
            model.runs[index],
            range,
            { rows, rowCount: range.to - range.from, truth },
            isWanted,
          ),
        );
      const scored = labelledRows(
        { ...columns, truth, start: start.micros },
        rows,
        manifest,
        checked.endOfTraining,
      );
      const done = counted.rowCount;
      await withModelErrorLocation(parts, () =>
        countBatch(by, counted, {
          label: scored.label instanceof Float64Array ? scored.label : scored.label.codes,
          user: scored.user.codes,
          unseen: scored.unseen,
          start: byDay ? scored.start : undefined,
          groups: [
            scored.groups[0].codes,
            ...groupings.map(({ codes }) => codes.subarray(done, done + rows.length)),
          ],
          models: parts,
        }),
      );
      onProgress?.(counted.rowCount / rowCount);
    }
    return counted;
  };
  const counted = await countWithAccurateRanks(plan, countParts);
  return {
    ...(await withModelErrorLocation(parts, () => finishCounting(plan, counted))),
    ignored: models[0].ignored,
    checked,
  };
}

const markedRows = (flags: Uint8Array) => new Int32Array(rowsWhere(flags, 1).buffer);

/** The most that a row of the snapshot takes in memory, and that each number predicted for it does. */
const [ROW_BYTES, VALUE_BYTES] = [40, 8];
/** Longer parts are no quicker to work through. */
const MAX_PART_ROWS = 8_000_000;

function rowsPerPart({ manifest: { counts }, split, tables, freeBytes }: SnapshotJob): number {
  const scoredBytes = ROW_BYTES + VALUE_BYTES * tables.flatMap(({ columnNames }) => columnNames).length;
  if (counts.total * ROW_BYTES + counts[split] * scoredBytes <= freeBytes) return counts.total;
  // Allows for every row of a part being scored, and for the previous part not being garbage-collected yet.
  return Math.min(MAX_PART_ROWS, Math.ceil(freeBytes / 3 / (ROW_BYTES + scoredBytes)));
}

function planFile(table: FileTable, { manifest, options }: SnapshotJob): Promise<PredictionFile> {
  // A copy of a partition has the snapshot's own name for the label.
  const present = (name: string | null) => table.columnNames.find((column) => column === name);
  const rowIdColumn = findRowIdColumn(table.columnNames, options.rowIdColumn, manifest);
  const label = options.label ?? (manifest.blockMapping ? undefined : present(manifest.mapping.label));
  return planPredictions(
    table,
    { ...options, rowIdColumn, label, classes: manifest.classes },
    { byId: true, withLabels: true },
  );
}

/** A regression's centre, and whether a lone user's rows lie on several days. */
async function surveyTruths(
  assignments: FileTable,
  isWanted: Uint8Array,
  needsCentre: boolean,
  needsDays: boolean,
) {
  let centre = Number.POSITIVE_INFINITY;
  const days: [number, number][] = [];
  const plan = await assignments.plan({
    label: needsCentre ? ({ as: 'number', column: 'label' } as const) : undefined,
    start: needsDays ? ({ as: 'time', column: 'start' } as const) : undefined,
  });
  await assignments.scan(plan, ({ label, start }, firstRow) => {
    if (label) centre = Math.min(centre, lowestFinite(label));
    if (start) days.push(dayRange(start.filter((_, row) => isWanted[firstRow + row])));
  });
  return { centre: needsCentre ? centre : undefined, byDay: spansDays(days) };
}

/** For the scored rows in order of `row_id`. A column of the predictions comes before one of the snapshot. */
async function readByColumns(
  job: SnapshotJob,
  assignments: FileTable,
  file: PredictionFile,
  isWanted: Uint8Array,
  /** Given if some rows of the partition are not wanted. */
  isInPartition?: Uint8Array,
): Promise<GroupedRows[]> {
  const { table } = file;
  const { by = [] } = job.options;
  const absent = by.find((name) => !findColumn(table.columnNames, name));
  const stored =
    absent === undefined
      ? undefined
      : await openSnapshotColumns(job, assignments, absent, isWanted, isInPartition);
  const others = stored?.names.filter((name) => !findColumn(table.columnNames, name)) ?? [];
  let sourceRows: Int32Array | undefined;
  const groupings: GroupedRows[] = [];
  for (const column of byColumns([...table.columnNames, ...others], by)) {
    if (stored && others.includes(column)) groupings.push(await stored.readGroups(column));
    else {
      sourceRows ??= gather(
        indexRows((await table.read({ ids: { as: 'number', column: file.id ?? '' } })).ids),
        markedRows(isWanted),
      );
      groupings.push(await readGroups(table, column, sourceRows));
    }
  }
  return groupings;
}

async function survey(
  file: PredictionFile,
  isWanted: Uint8Array,
  partRows: number,
  isDropped?: Uint8Array,
): Promise<Surveyed> {
  const { table, plan } = file;
  const matcher = new RowMatcher(isWanted);
  const isUsed = new Uint8Array(plan.values.prediction?.length ?? 0);
  const runs = Array.from({ length: Math.ceil(isWanted.length / partRows) }, () => ({
    from: table.rowCount,
    to: 0,
  }));
  const columns = plan.columns.filter(({ key }) => key === 'id' || key === 'prediction');
  const idsAndPredictions: typeof plan = { ...plan, columns };
  let dropped = 0;
  await table.scan(idsAndPredictions, ({ id, prediction }, firstRow) => {
    const rows = matcher.match(id as Floats);
    for (let i = 0; i < rows.length; i++) {
      if (isDropped?.[(id as Floats)[i]]) dropped++;
      if (rows[i] === MISSING) continue;
      if (prediction && prediction[i] !== MISSING) isUsed[prediction[i]] = 1;
      const run = runs[Math.floor(rows[i] / partRows)];
      run.from = Math.min(run.from, firstRow + i);
      run.to = Math.max(run.to, firstRow + i + 1);
    }
  });
  return { file, isUsed, runs, ignored: matcher.finish().ignored - dropped };
}

function readPart(
  { file, isUsed, ignored }: Surveyed,
  run: Surveyed['runs'][number],
  { from, to }: RowRange,
  wanted: WantedRows,
  isWanted: Uint8Array,
): Promise<Predictions> {
  const match = (ids: Floats) => {
    const rows = new Int32Array(ids.length);
    for (let i = 0; i < rows.length; i++)
      rows[i] = ids[i] >= from && ids[i] < to && isWanted[ids[i]] ? ids[i] - from : MISSING;
    return rows;
  };
  const placing = { ...placeByRow(file, wanted, match), range: file.table.range(run.from, run.to) };
  return withFileLocation(file.table, async () => ({
    ...withValuesInUse(await collect(file, placing), isUsed),
    ignored,
  }));
}
