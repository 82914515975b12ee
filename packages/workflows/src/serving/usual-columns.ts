import { findColumn, looseForm } from '@chronosplit/core/internal';
import {
  copiedColumns,
  copyRows,
  Engine,
  FileTable,
  findInputFiles,
  type readOptions,
} from '@chronosplit/io/internal';
import { classesOfColumns, mapModelColumns, PROBABILITY_PREFIX } from '@chronosplit/metrics/internal';
import type * as z from 'zod';
import { checkEvaluateOptions, type EvaluateFilesOptions } from '../evaluate/options';
import type { AnyEvaluationSummary } from '../evaluate/write-evaluation';

export const COLUMN_OPTIONS = ['prediction', 'confidence', 'probabilities', 'rowIdColumn', 'label'] as const;
export type FileOptions = Pick<
  EvaluateFilesOptions,
  (typeof COLUMN_OPTIONS)[number] | keyof z.input<typeof readOptions>
>;

/** Writes evaluated predictions as Parquet that `evaluate` reads the same with none of the `FileOptions`. */
export async function copyWithUsualColumns(
  given: Omit<EvaluateFilesOptions, 'out'>,
  evaluation: AnyEvaluationSummary,
  path: string,
): Promise<void> {
  const options = checkEvaluateOptions({ ...given, out: path });
  const files = await findInputFiles([options.predictions]);
  await Engine.use(async (engine) => {
    const table = await FileTable.open(engine, files, options);
    const names = table.columnNames;
    const { task, classes } = evaluation;
    const model = mapModelColumns(names, { ...options, task });
    const probabilityClasses = model.probabilities.length
      ? classesOfColumns(model, {
          truths: classes,
          match: (name) => classes.find((each) => each === name),
          positive: 'positive' in evaluation ? evaluation.positive : undefined,
        })
      : [];
    const usual = Object.entries({
      prediction: model.prediction,
      confidence: model.confidence,
      row_id: findColumn(names, options.rowIdColumn ?? 'row_id'),
      label: findColumn(names, options.label ?? 'label'),
      ...Object.fromEntries(model.probabilities.map((name, i) => [`p_${probabilityClasses[i]}`, name])),
    });
    // A column that has a usual name but was not used must not be used now.
    const others = names.filter(
      (name) =>
        !PROBABILITY_PREFIX.test(name) && !usual.some(([each]) => looseForm(each) === looseForm(name)),
    );
    const copied = await copiedColumns(table, {
      format: 'parquet',
      columns: [...names],
      // Text stays text, so that the user `007` does not become 7.
      textColumns: names,
    });
    const columns = [...usual, ...others.map((name) => [name, name])].flatMap(([name, source]) =>
      copied
        .filter((column) => column.name === source)
        .map((column) => ({ ...column, name: name as string })),
    );
    await copyRows(table, { path, format: 'parquet', columns });
  });
}
