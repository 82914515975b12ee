import { auditSplit } from '@chronosplit/audit/internal';
import { expect, test } from 'vitest';

const rows = (...users) => users.map((user_id) => ({ user_id }));
const statuses = ({ checks }) => Object.fromEntries(checks.map(({ code, status }) => [code, status]));
const disjointUsers = true;

test('a user in any two partitions is an error, with no time column', () => {
  const audit = auditSplit(
    { train: rows('ann', 'bo', 'bo'), validation: rows('cy', 'ann'), test: rows('di', 'cy', 'bo', 'bo') },
    { disjointUsers },
  );
  expect(audit.passed).toBe(false);
  expect(audit.findings).toMatchObject([
    {
      code: 'user_in_two_partitions',
      severity: 'error',
      count: 3,
      details: { users: ['ann', 'bo', 'cy'], windows: 4 },
      examples: [
        {
          user: 'ann',
          partition: 'validation',
          index: 1,
          start: null,
          other: { partition: 'train', index: 0, end: null },
        },
        { user: 'cy', partition: 'test', index: 1, other: { partition: 'validation', index: 0 } },
        { user: 'bo', partition: 'test', index: 2, other: { partition: 'train', index: 1 } },
      ],
    },
  ]);
});

test('a sound split passes, and the checks that need times are skipped and not passed', () => {
  const audit = auditSplit({ train: rows('ann'), test: rows('bo') }, { disjointUsers });
  expect(audit).toMatchObject({ passed: true, findings: [], warnings: [] });
  expect(statuses(audit)).toMatchObject({
    user_in_two_partitions: 'passed',
    out_of_order: 'skipped',
    overlapping_windows: 'skipped',
    cross_user_overlap: 'skipped',
  });
});

test('the first column is a feature like any other', () => {
  const audit = auditSplit(
    { train: [{ x: 1, user_id: 'ann' }], test: [{ x: 1, user_id: 'bo' }] },
    { disjointUsers },
  );
  expect(audit.findings).toMatchObject([{ code: 'duplicate_features', details: { features: ['x'] } }]);
});

test('times are checked too where every partition has them', () => {
  const on = (day) => [{ user_id: 'ann', timestamp: `2026-01-0${day}` }];
  expect(statuses(auditSplit({ train: on(1), test: on(2) }, { disjointUsers }))).toMatchObject({
    user_in_two_partitions: 'error',
    out_of_order: 'passed',
  });
  expect(statuses(auditSplit({ train: on(1), test: rows('bo') }, { disjointUsers })).out_of_order).toBe(
    'skipped',
  );
});

test('a time column is still needed without the option, or when another speaks of it', () => {
  const data = { train: rows('ann'), test: rows('bo') };
  for (const options of [{}, { disjointUsers, window: '1m' }, { disjointUsers, time: 'ts' }])
    expect(() => auditSplit(data, options)).toThrow('`time`');
});

test('an empty partition leaves nothing to compare', () => {
  const audit = auditSplit({ train: rows('ann'), test: [] }, { disjointUsers });
  expect([audit.passed, statuses(audit).user_in_two_partitions]).toEqual([false, 'skipped']);
});

test('users who differ only in leading zeros are a warning', () => {
  const { warnings } = auditSplit({ train: rows('007', '10'), test: rows(7, 1, 0) }, { disjointUsers });
  expect(warnings).toMatchObject([{ code: 'similar_users', details: { count: 2 } }]);
});
