import { expect, test } from 'vitest';
import {
  command,
  InputError,
  joinMessages,
  messageFields,
  messageOf,
  msg,
  option,
  spell,
} from '../src/internal';

const shout = ({ name, value }) => `${name.toUpperCase()}${value === undefined ? '' : `=${value}`}`;

test('an error reads as the library takes options, and lists each once', () => {
  const error = new InputError(
    'ambiguous_date',
    msg`${option('timeFormat')} is not set.`,
    msg`Give ${option('timeFormat', 'day-first')}, or see ${option('timeFormat')} and ${command('split')}.`,
  );
  expect(error.message).toBe(
    '`timeFormat` is not set. Give `timeFormat: "day-first"`, or see `timeFormat` and `split`.',
  );
  expect(error.options).toEqual([{ name: 'timeFormat' }, { name: 'timeFormat', value: 'day-first' }]);
});

test.each(['--label', '`label`', '{"name":"label"}', '{label}', '$&', '\0label\0'])(
  'the text %j of a user stays as it is',
  (text) => {
    const error = new InputError('missing_column', `No ${text}.`, msg`Give ${option('user')}, not ${text}.`);
    expect(spell(messageOf(error), shout)).toBe(`No ${text}. Give USER, not ${text}.`);
    expect(error.options).toEqual([{ name: 'user' }]);
  },
);

test.each([structuredClone, (data) => JSON.parse(JSON.stringify(data))])(
  'an error keeps its options when it is placed and copied (%#)',
  (copy) => {
    const error = new InputError('x', 'Bad.', msg`Give ${option('seed', 0)}.`).at({ column: 'a' });
    const again = InputError.from(copy(error.data)).at({ file: 'f.csv' });
    expect(spell(messageOf(again), shout)).toBe('f.csv, column "a": Bad. Give SEED=0.');
    expect(again.options).toEqual([{ name: 'seed', value: 0 }]);
  },
);

test('a warning has options and parts only if it names something', () => {
  expect(messageFields(msg`${0} rows of ${'a'}.`)).toEqual({ message: '0 rows of a.' });
  expect(messageFields(joinMessages([option('since'), 'x', option('until')], ', '))).toEqual({
    message: '`since`, x, `until`',
    options: [{ name: 'since' }, { name: 'until' }],
    parts: [{ name: 'since' }, ', x, ', { name: 'until' }],
  });
});
