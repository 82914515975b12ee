import {
  type ClassProbabilities,
  columnOption,
  findColumn,
  InputError,
  indexAll,
  MemoryTable,
  MISSING,
  normalizeText,
  parseOptions,
  requireColumn,
  requireColumnParts,
  SPLITS,
  type TableInput,
  type TextColumn,
  TRAIN,
} from '@chronosplit/core/internal';
import { PROBABILITY_PREFIX } from '@chronosplit/metrics/internal';
import * as z from 'zod';
import type { Calibrators } from './calibrators';
import { type Fit, fitCalibrators, fitOptions } from './fit';
import { type CalibrationPlan, planCalibration, type SplitWindows } from './plan';

const applyOptions = z.strictObject({
  user: columnOption.default('user_id'),
  /** Columns named after their classes; by default, those called `p_<class>`. */
  probabilities: z.array(columnOption).min(1).optional(),
});
export type ApplyOptions = z.input<typeof applyOptions>;

const calibrateOptions = z.strictObject({
  ...applyOptions.shape,
  ...fitOptions.shape,
  label: columnOption.default('label'),
  split: columnOption.default('split'),
  time: columnOption.optional(),
  timezone: z.string().optional(),
  timeFormat: z.string().optional(),
});
export type CalibrateOptions = z.input<typeof calibrateOptions>;

/** Fits calibrators from a table of windows with their split and the model's probabilities. */
export function calibrate(input: TableInput, options: CalibrateOptions = {}): Fit {
  const { method, timezone, timeFormat, ...names } = parseOptions(calibrateOptions, options);
  const table = new MemoryTable(input);
  const column = (name: string, option: string) => requireColumn(table.columnNames, name, option);
  const splitColumn = column(names.split, 'split');
  const timeColumn = names.time ?? findColumn(table.columnNames, 'bucket_start_ts') ?? 'timestamp';
  return table.withErrorLocation(() => {
    const { user, truth, time, split } = table.read({
      user: { as: 'text', column: requireColumnParts(table.columnNames, names.user, 'user') },
      truth: { as: 'text', column: column(names.label, 'label') },
      time: {
        as: 'time',
        column: requireColumnParts(table.columnNames, timeColumn, 'time'),
        timezone,
        timeFormat,
      },
      split: { as: 'text', column: splitColumn },
    });
    const windows = { user, truth, start: time.micros, split: splitCodes(split, splitColumn) };
    const { classes, probabilities } = readScores(table, names.probabilities);
    const plan = planForScores(windows, probabilities);
    const planned = probabilities.map((all) => new Float64Array(plan.rows).map((row) => all[row]));
    const fit = fitCalibrators(plan, { classes, probabilities: planned }, { method });
    return { ...fit, warnings: [...time.warnings, ...fit.warnings] };
  });
}

/** Training rows may be left out of the table, or have empty probabilities, but then all of them. */
function planForScores(windows: SplitWindows, probabilities: readonly Float64Array[]): CalibrationPlan {
  const { split } = windows;
  const plan = planCalibration(windows, { globalOnly: !split.includes(TRAIN) });
  const isScored = (row: number) => probabilities.some((column) => !Number.isNaN(column[row]));
  const lacksScores =
    plan.users.some(({ calibration }) => calibration.length > 0) &&
    !split.some((code, row) => code === TRAIN && isScored(row));
  return lacksScores ? planCalibration(windows, { globalOnly: true }) : plan;
}

/** The calibrated probabilities of every row of a table. */
export function applyCalibrators(
  calibrators: Calibrators,
  input: TableInput,
  options: ApplyOptions = {},
): ClassProbabilities {
  const names = parseOptions(applyOptions, options);
  const table = new MemoryTable(input);
  const { classes } = calibrators;
  if (table.rowCount === 0) return { classes, probabilities: classes.map(() => new Float64Array(0)) };
  const column = requireColumnParts(table.columnNames, names.user, 'user');
  const { user } = table.read({ user: { as: 'text', column } });
  return calibrators.applyColumns(user, readScores(table, names.probabilities));
}

function readScores(table: MemoryTable, named: string[] | undefined): ClassProbabilities {
  const columns =
    named?.map((name) => requireColumn(table.columnNames, name, 'probabilities')) ??
    table.columnNames.filter((name) => PROBABILITY_PREFIX.test(name));
  if (columns.length === 0) {
    throw new InputError(
      'missing_column',
      'There are no columns called p_<class>.',
      'Name the probability columns with `probabilities`.',
    );
  }
  return {
    classes: (named ?? columns.map((name) => name.replace(PROBABILITY_PREFIX, ''))).map(normalizeText),
    probabilities: columns.map((column) => table.read({ values: { as: 'number', column } }).values),
  };
}

function splitCodes({ codes, values }: TextColumn, column: string): Uint8Array {
  const codeOf = indexAll(values, SPLITS);
  const rowId = codes.findIndex((code) => code === MISSING || codeOf[code] < 0);
  if (rowId >= 0) {
    const fix = `Write one of ${SPLITS.join(', ')}.`;
    throw new InputError('invalid_split', 'This is not a partition.', fix, { rowId, column });
  }
  return new Uint8Array(codes.map((code) => codeOf[code]));
}
