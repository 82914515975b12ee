import { benchmarkSplit, refuseSplitSettings } from '@chronosplit/benchmark/internal';
import { tableFromJSON } from 'apache-arrow';
import { expect, test } from 'vitest';

const INDICES = [...Array(50).keys()];

function split(column, cell) {
  const table = tableFromJSON(INDICES.map((i) => ({ [column]: cell(i), y: i + 0.5 })));
  return benchmarkSplit(table, 'y').summary;
}

test.each(['user_id', 'Subject', 'patient_nbr', 'customerID', 'participant-id', 'student_id'])(
  'users of %s in both sets are counted',
  (column) => {
    // scikit-learn tests rows 13, 39, 30, 45, 17, 48, 26, 25, 32 and 19, each of another pair.
    const { warnings } = split(column, (i) => `u${Math.floor(i / 2)}`);
    expect(warnings).toMatchObject([
      { code: 'user_in_train_and_test', details: { column, users: 10, count: 10, share: 1 } },
    ]);
  },
);

test('only test rows of a training user count, whatever the size of the ids', () => {
  const { warnings } = split('uid', (i) => ([0, 13, 39].includes(i) ? 2e9 : i < 45 ? i : null));
  expect(warnings).toMatchObject([{ details: { users: 1, count: 2, share: 0.2 } }]);
});

test.each([
  ['user_id', (i) => `u${i}`],
  ['user_id', () => 'only'],
  ['user_age', (i) => i % 5],
  ['new_customer', (i) => i % 2],
  ['student', (i) => (i % 2 ? 'yes' : 'no')],
  ['device', (i) => `model ${i % 3}`],
])('%s is no warning with %s', (column, cell) => {
  expect(split(column, cell).warnings).toEqual([]);
});

test.each(['--k-fold', 'cv', '--no-shuffle'])('the refusal of %s points to folds', (name) => {
  expect(() => refuseSplitSettings([name])).toThrow('`folds`');
});
