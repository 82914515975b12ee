import {
  hasFraction,
  InputError,
  MAX_INFERRED_CLASSES,
  measurementsAmong,
  msg,
  option,
  type Place,
  parseDecimal,
  plural,
  type TextColumn,
} from '@chronosplit/core/internal';

export type Task = 'classification' | 'regression';

/** Values that are not finite are passed over. */
export function taskOfNumbers(numbers: Float64Array, place: Place): Task {
  if (hasFraction(numbers)) return 'regression';
  const distinct = new Set<number>();
  for (let i = 0; i < numbers.length && distinct.size <= MAX_INFERRED_CLASSES; i++) {
    if (Number.isFinite(numbers[i])) distinct.add(numbers[i]);
  }
  if (distinct.size <= MAX_INFERRED_CLASSES) return 'classification';
  throw new InputError(
    'ambiguous_task',
    `The target holds more than ${MAX_INFERRED_CLASSES} different whole numbers, which could be classes or quantities.`,
    msg`Give ${option('task', 'classification')} or ${option('task', 'regression')}.`,
    place,
  );
}

/** Text is classes, unless it is plainly measurements with a stray `?` or with decimal commas. */
export function taskOfText({ codes, values }: TextColumn, place: Place): Task {
  const numberLike = measurementsAmong(values).length;
  if (numberLike === 0) return 'classification';
  const stray = values.findIndex((value) => Number.isNaN(parseDecimal(value)));
  throw new InputError(
    'ambiguous_task',
    `This target is not a plain number, yet the column has ${plural(numberLike, 'different value')} that look like numbers.`,
    msg`For quantities, write them like 3.5, or give ${option('task', 'regression')} with ${option('dropInvalid', true)} to leave such rows out. For classes, give ${option('task', 'classification')}.`,
    { ...place, rowId: codes.indexOf(stray), value: values[stray] },
  );
}
