import {
  encodeText,
  InputError,
  MISSING,
  msg,
  option,
  type Place,
  parseDecimal,
  plural,
  type TextColumn,
  textAt,
  type Warning,
} from '@chronosplit/core/internal';
import { presentValues, toClasses } from './classes';
import { type Task, taskOfNumbers, taskOfText } from './task';

/** Text, or numbers with NaN for a missing one. Numbers spare a regression one string per distinct value. */
export type TargetColumn = TextColumn | Float64Array;

export type Target = { warnings: Warning[] } & (
  | {
      task: 'classification';
      /** The values are in class order. A dropped row's code is `MISSING`. */
      classes: TextColumn;
    }
  | {
      task: 'regression';
      /** Not finite for a dropped row. */
      numbers: Float64Array;
    }
);

interface TargetOptions {
  task?: Task;
  dropInvalid?: boolean;
  /** The target's column, for messages. */
  name?: string;
}

/** Settles the task and reads the target for it, leaving `column` as it was. */
export function readTarget(column: TargetColumn, { task, dropInvalid, name }: TargetOptions = {}): Target {
  const place = name === undefined ? {} : { column: name };
  const target =
    column instanceof Float64Array ? fromNumbers(column, task, place) : fromText(column, task, place);
  const { count, first } = findInvalid(target);
  if (count === 0) return target;

  const lack = `${plural(count, 'row has', 'rows have')} no ${target.task === 'regression' ? 'finite number as ' : ''}target`;
  if (!dropInvalid) {
    const value = column instanceof Float64Array ? numberCell(column[first]) : textAt(column, first);
    throw new InputError(
      'missing_target',
      `${lack}${count > 1 ? '; this is the first' : ''}.`,
      msg`Fill in the target, or give ${option('dropInvalid', true)} to split the remaining rows.`,
      { ...place, rowId: first, value },
    );
  }
  target.warnings.push({
    code: 'dropped_rows',
    message: `${lack} and ${count === 1 ? 'is' : 'are'} in neither set, starting at row_id ${first}.`,
    details: { count, firstRowId: first },
  });
  return target;
}

const numberCell = (value: number) => (Number.isNaN(value) ? null : String(value));

function fromNumbers(numbers: Float64Array, task: Task | undefined, place: Place): Target {
  if ((task ?? taskOfNumbers(numbers, place)) === 'regression') {
    return { task: 'regression', numbers, warnings: [] };
  }
  return fromText(encodeText(numbers), 'classification', place);
}

function fromText(column: TextColumn, given: Task | undefined, place: Place): Target {
  const text = presentValues(column);
  const numberOf = Float64Array.from(text.values, parseDecimal);
  const task = given ?? (text.kind === 'number' ? taskOfNumbers(numberOf, place) : taskOfText(text, place));
  if (task === 'classification') return { task, ...toClasses(text) };

  const { codes } = text;
  const numbers = new Float64Array(codes.length);
  for (let row = 0; row < codes.length; row++) {
    numbers[row] = codes[row] === MISSING ? Number.NaN : numberOf[codes[row]];
  }
  return { task, numbers, warnings: [] };
}

function findInvalid(target: Target): { count: number; first: number } {
  let count = 0;
  let first = -1;
  if (target.task === 'regression') {
    const { numbers } = target;
    for (let row = 0; row < numbers.length; row++) {
      if (!Number.isFinite(numbers[row]) && count++ === 0) first = row;
    }
  } else {
    const { codes } = target.classes;
    for (let row = 0; row < codes.length; row++) if (codes[row] === MISSING && count++ === 0) first = row;
  }
  return { count, first };
}
