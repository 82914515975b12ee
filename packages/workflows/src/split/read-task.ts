import {
  hasFraction,
  inferTask,
  isWord,
  type LabelSurvey,
  labelSurveyRequests,
  type Mapping,
  mapColumns,
  surveyLabels,
  type Task,
} from '@chronosplit/core/internal';
import { columnKind, type FileTable } from '@chronosplit/io/internal';
import {
  firstLabelRows,
  labelToRead,
  refuseNestedLabel,
  type TemporalOptions,
  withTask,
} from '@chronosplit/temporal/internal';

/** Maps a table's columns, and settles the task from its labels unless it is given. */
export function mapWithTask(
  table: FileTable,
  options: TemporalOptions & { userFromFilename?: boolean },
  labelsFromBlocks: boolean,
): Promise<Mapping> {
  const { task, userFromFilename } = options;
  return table.withErrorLocation(async () => {
    const mapping = mapColumns(table.columnNames, options, { userFromFilename, labelsFromBlocks, task });
    const label = labelToRead(mapping, task);
    checkLabelType(table, label);
    return withTask(mapping, task ?? (await inferFileTask(table, label)), options);
  });
}

export function checkLabelType(table: FileTable, column: string | null): void {
  // Some writers store text as bytes, and it is read as text.
  const isNested = (name: string) =>
    columnKind(table, name) === 'compound' && table.column(name).type !== 'BLOB';
  refuseNestedLabel({ isNested }, column);
}

async function inferFileTask(table: FileTable, column: string | null): Promise<Task> {
  if (column === null || !(await mayHoldFractions(table, column))) return 'classification';
  const requests = labelSurveyRequests(column);
  // Looking for words costs more than looking for fractions, and whole numbers do not need it.
  let isFractional = false;
  await table.scan(await table.plan({ numbers: requests.numbers }), ({ numbers }) => {
    isFractional ||= hasFraction(numbers);
  });
  if (!isFractional) return 'classification';
  const surveys: LabelSurvey[] = [];
  await table.scan(await table.plan(requests), (batch) => void surveys.push(surveyLabels(batch)));
  return inferTask(surveys);
}

async function mayHoldFractions(table: FileTable, column: string): Promise<boolean> {
  const { type, marks } = table.column(column);
  const hasUnclearMarks = typeof marks === 'object';
  if (hasUnclearMarks || !/^(VARCHAR|FLOAT|DOUBLE|DECIMAL)/.test(type)) return false;
  const [cells] = await table.readRows([column], firstLabelRows(table.rowCount));
  return !cells.some(isWord);
}
