import { InputError, type Place, parseDecimal, plural, type TextColumn } from '@chronosplit/core';

export type Task = 'classification' | 'regression';

const MOST_INFERRED_CLASSES = 20;

/** Values that are not finite are passed over. */
export function taskOfNumbers(numbers: Float64Array, place: Place): Task {
  const distinct = new Set<number>();
  for (let i = 0; i < numbers.length; i++) {
    if (!Number.isFinite(numbers[i])) continue;
    if (!Number.isInteger(numbers[i])) return 'regression';
    if (distinct.size <= MOST_INFERRED_CLASSES) distinct.add(numbers[i]);
  }
  if (distinct.size <= MOST_INFERRED_CLASSES) return 'classification';
  throw new InputError(
    'ambiguous_task',
    `The target holds more than ${MOST_INFERRED_CLASSES} different whole numbers, which could be classes or quantities.`,
    'Give --task classification or --task regression.',
    place,
  );
}

/** Text is classes, unless it is plainly measurements with a stray `?` or with decimal commas. */
export function taskOfText({ codes, values }: TextColumn, place: Place): Task {
  const numberLike = values.filter((value) => !Number.isNaN(parseDecimal(value.replace(',', '.')))).length;
  if (numberLike <= MOST_INFERRED_CLASSES || numberLike < 0.8 * values.length) return 'classification';
  const stray = values.findIndex((value) => Number.isNaN(parseDecimal(value)));
  throw new InputError(
    'ambiguous_task',
    `This target is not a plain number, yet the column has ${plural(numberLike, 'different value')} that look like numbers.`,
    'For quantities, write them like 3.5, or give --task regression --drop-invalid to leave such rows out. For classes, give --task classification.',
    { ...place, rowId: codes.indexOf(stray), value: values[stray] },
  );
}
