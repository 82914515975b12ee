import { findColumn, gather, optionalColumn, type TextColumn, type TimeColumn } from '@chronosplit/core';
import type { FileTable } from '@chronosplit/io';
import {
  type Counted,
  checkLabelsAgree,
  FEWEST_USERS,
  type LabelledRows,
  lacksUsers,
  mapModelColumns,
  mapTruthColumns,
  pairRows,
  planClasses,
  truthWarnings,
  wantsStart,
} from '@chronosplit/metrics';
import type { CountAll } from './counters';
import type { FileSettings } from './options';
import { inFile, modelRequests, readAllPredictions, truthRequests } from './read-predictions';
import { countModels } from './score';

type OnProgress = (fraction: number) => void;

/** Counts a file that carries its own labels as it streams by, so that memory does not grow with its rows. */
export function countFile(
  table: FileTable,
  options: FileSettings,
  countAll: CountAll,
  onProgress?: OnProgress,
): Promise<Counted> {
  return inFile(table, async () => {
    const columns = mapTruthColumns(table.columnNames, options);
    const model = mapModelColumns(table.columnNames, options);
    const plan = await table.plan({ ...truthRequests(columns), ...modelRequests(model) });
    const { label, user, prediction } = plan.values;
    const classPlan = planClasses(
      { values: label, column: columns.label },
      [{ columns: model, predictions: prediction }],
      options.rejectLabel,
    );
    const job = { plan, classPlan, columns, rejectThreshold: options.rejectThreshold };
    const hasFewUsers = (user?.length ?? 0) < FEWEST_USERS;
    let time = hasFewUsers ? await readTime(table, columns.time, options) : undefined;
    let counted = await countAll({ ...job, start: time?.micros }, onProgress);
    // That one cohort has too few users shows only now. It is rare in a large file, unlike a column of times.
    if (!time && columns.time !== undefined && lacksUsers(counted.counts)) {
      time = await readTime(table, columns.time, options);
      counted = await countAll({ ...job, start: time?.micros }, onProgress);
    }
    const warnings = [
      ...classPlan.warnings,
      ...truthWarnings(counted.withoutTruth, table.rowCount),
      ...(time?.warnings ?? []),
    ];
    return { counts: counted.counts, warnings };
  });
}

/** Counts two models on the labels of the first. Pairing their rows takes both into memory. */
export async function countFilePair(
  table: FileTable,
  other: FileTable,
  options: FileSettings,
  onProgress?: OnProgress,
): Promise<Counted> {
  const columns = await inFile(table, () => mapTruthColumns(table.columnNames, options));
  const rows: LabelledRows = { ...(await table.read(truthRequests(columns))), columns };
  const time = wantsStart(rows, options.rejectLabel)
    ? await readTime(table, columns.time, options)
    : undefined;
  const model = await readAllPredictions(table, options, undefined, onProgress);

  const identify = async (from: FileTable) => ({
    rowCount: from.rowCount,
    ids: await readText(from, options.rowIdColumn ?? 'row_id'),
  });
  const [first, second] = [await identify(table), await identify(other)];
  const positions = await inFile(other, async () => {
    const { inFirst } = pairRows(first, second);
    const [column, label] = [
      findColumn(other.columnNames, columns.label),
      await readText(other, columns.label),
    ];
    if (label && column)
      checkLabelsAgree(label, { ...rows.label, codes: gather(rows.label.codes, inFirst) }, column);
    return inFirst;
  });
  const against = await readAllPredictions(other, options, positions, onProgress);
  const counted = await countModels({ ...rows, start: time?.micros }, model, { ...options, against });
  return { ...counted, warnings: [...counted.warnings, ...(time?.warnings ?? [])] };
}

async function readText(table: FileTable, name: string): Promise<TextColumn | undefined> {
  const column = await inFile(table, () => findColumn(table.columnNames, name));
  return column === undefined ? undefined : (await table.read({ text: optionalColumn('text', column) })).text;
}

async function readTime(
  table: FileTable,
  column: string | undefined,
  { timezone, timeFormat }: FileSettings,
): Promise<TimeColumn | undefined> {
  if (column === undefined) return undefined;
  return (await inFile(table, () => table.read({ time: { as: 'time', column, timezone, timeFormat } }))).time;
}
