import {
  type ClassProbabilities,
  columnOption,
  MemoryTable,
  parseOptions,
  requireColumn,
  selectColumns,
  type TableInput,
} from '@chronosplit/core/internal';
import * as z from 'zod';
import type { Feature } from './bins';
import { type ClassWeights, fitBaseline } from './fit';
import { predictBaseline } from './model';

const baselineOptions = z.strictObject({
  label: columnOption.default('label'),
  /** Names or globs; by default every column but the label and `row_id`. */
  features: z.array(columnOption).optional(),
  // Not z.record, which drops a class called `__proto__`.
  classWeights: z
    .custom<ClassWeights>((value) => Object.prototype.toString.call(value) === '[object Object]', {
      error: 'expected an object of weights by label',
    })
    .optional(),
});
export type BaselineOptions = z.input<typeof baselineOptions>;

/** Fits on `train` and scores every row of `input`. */
export function baseline(
  train: TableInput,
  input: TableInput,
  options: BaselineOptions = {},
): ClassProbabilities {
  const settings = parseOptions(baselineOptions, options);
  const [fitting, scoring] = [new MemoryTable(train), new MemoryTable(input)];
  const label = requireColumn(fitting.columnNames, settings.label, 'label');
  const candidates = fitting.columnNames.filter((name) => name !== label);
  const names = settings.features
    ? selectColumns(candidates, settings.features, 'features')
    : candidates.filter((name) => name !== 'row_id');

  const features = names.map((name) => readFeature(fitting, name));
  const { truth } = fitting.read({ truth: { as: 'text', column: label } });
  const model = fitBaseline(features, truth, settings.classWeights);
  if (scoring.rowCount === 0) {
    return { classes: model.classes, probabilities: model.classes.map(() => new Float64Array(0)) };
  }
  const inputs = names.map((name, index) => {
    const column = requireColumn(scoring.columnNames, name, 'features');
    return scoring.read({ values: { as: 'codes' in features[index] ? 'text' : 'number', column } }).values;
  });
  return predictBaseline(model, inputs, scoring.rowCount);
}

/** A column is numeric when each of its cells is a number or missing. */
function readFeature(table: MemoryTable, column: string): Feature {
  const { numbers, missing } = table.read({
    numbers: { as: 'number', column },
    missing: { as: 'missing', columns: [column] },
  });
  const isNumeric = numbers.every((value, row) => !Number.isNaN(value) || missing[row] === 1);
  return isNumeric ? numbers : table.read({ text: { as: 'text', column } }).text;
}
