import { findColumn, likeliestColumn, parseOptions, TimeReader } from '@chronosplit/core/internal';
import { Engine, FileTable, findInputFiles, readOptions } from '@chronosplit/io/internal';
import { PROBABILITY_PREFIX } from '@chronosplit/metrics/internal';
import * as z from 'zod';

const previewOptions = readOptions.extend({ inputs: z.array(z.string().min(1)).min(1) });
const PREVIEW_ROWS = 5;
const PREVIEW_CHARACTERS = 200;

/** For each option, the columns that it takes unless it is given. */
const USUAL_COLUMNS = {
  user: ['user_id'],
  time: ['bucket_start_ts', 'timestamp'],
  end: ['bucket_end_ts'],
  label: ['label'],
  session: ['session_id'],
  rejected: ['rejected'],
  unseen: ['unseen'],
  prediction: ['prediction'],
  confidence: ['confidence'],
  rowIdColumn: ['row_id'],
  blockStart: ['start_ts'],
  blockEnd: ['end_ts'],
};
type ByOption = Partial<Record<keyof typeof USUAL_COLUMNS, string>>;

export interface Preview {
  rowCount: number;
  columns: { name: string; type: string; examples: (string | null)[] }[];
  /** The columns that are taken unless an option names others. */
  defaults: ByOption;
  /** For options with no such column, the likeliest by its name, or for a time by its cells. Nothing takes these unasked. */
  guesses: ByOption;
  /** The columns named `p_<class>`. */
  probabilities: string[];
}

/** A table's columns and first cells, for someone who is about to map them. */
export async function previewFiles(given: z.input<typeof previewOptions>): Promise<Preview> {
  const options = parseOptions(previewOptions, given);
  const files = await findInputFiles(options.inputs);
  return Engine.use(async (engine) => {
    // Cells are shown as they are, and a ragged row is for the split to refuse or set aside.
    const table = await FileTable.open(engine, files, { ...options, naValues: [], dropInvalid: true });
    const { rowCount, columnNames } = table;
    const cells = await table.readRows(columnNames, [...Array(Math.min(rowCount, PREVIEW_ROWS)).keys()]);
    const roles = findRoles(columnNames);
    if (!roles.defaults.time) roles.guesses.time ??= columnNames.find((_, index) => holdsDates(cells[index]));
    return {
      rowCount,
      columns: table.columns.map(({ name, type }, index) => ({
        name,
        type,
        examples: cells[index].map((cell) => cell?.slice(0, PREVIEW_CHARACTERS) ?? null),
      })),
      ...roles,
      probabilities: columnNames.filter((name) => PROBABILITY_PREFIX.test(name)),
    };
  });
}

function findRoles(columns: readonly string[]): Pick<Preview, 'defaults' | 'guesses'> {
  const [defaults, guesses]: Record<string, string | undefined>[] = [{}, {}];
  for (const [option, usual] of Object.entries(USUAL_COLUMNS)) {
    for (const name of usual) defaults[option] ??= findColumn(columns, name);
    if (!defaults[option]) guesses[option] = likeliestColumn(usual[0], columns, option);
  }
  return { defaults, guesses };
}

/** Numbers do not count, since any number can be read as an epoch. */
function holdsDates(cells: readonly (string | null)[]): boolean {
  const texts = cells.filter((cell): cell is string => Boolean(cell));
  if (texts.length === 0 || texts.some((text) => Number.isFinite(Number(text)))) return false;
  return ['day-first', 'month-first'].some((timeFormat) => {
    const reader = new TimeReader('time', { timeFormat });
    const micros = reader.beginBatch(0, texts.length);
    for (const [row, text] of texts.entries()) reader.setCell(row, text);
    return !micros.some(Number.isNaN);
  });
}
