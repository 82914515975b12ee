import { auditSplit } from '@chronosplit/audit/internal';
import { tableFromJSON } from 'apache-arrow';
import { expect, test } from 'vitest';
import { windowsOf } from '../../../test/support/windows';

/** Users whose windows, at the same instants, are cut 70/15/15. */
function soundSplit(users, count, more = undefined) {
  const all = Array.from({ length: users }, (_, user) => windowsOf(`u${user}`, count, more));
  const part = (from, to) => all.flatMap((rows) => rows.slice((from * count) / 100, (to * count) / 100));
  return { train: part(0, 70), validation: part(70, 85), test: part(85, 100) };
}

const errors = ({ findings }) =>
  Object.fromEntries(
    findings.filter(({ severity }) => severity === 'error').map(({ code, count }) => [code, count]),
  );
const finding = ({ findings }, code) => findings.find((found) => found.code === code);

test('windows of different users at the same instant, and windows that touch, are no error', () => {
  expect(auditSplit(soundSplit(3, 100))).toMatchObject({
    passed: true,
    counts: { train: 210, validation: 45, test: 45 },
  });
  const audit = auditSplit({ train: windowsOf('a', 5), test: windowsOf('b', 5) });
  expect(audit.passed).toBe(true);
  expect(audit.warnings.map(({ code }) => code)).toEqual(['no_shared_user']);
});

test('one test window moved to train among 100,000 counts as one, and is the example', () => {
  const split = soundSplit(10, 10_000);
  split.train.push(...split.test.splice(4000, 1));
  const audit = auditSplit(split);
  expect(errors(audit)).toEqual({ out_of_order: 1 });
  expect(audit.findings[0]).toMatchObject({
    details: { users: 1, pairs: 2500 },
    examples: [
      { partition: 'train', index: 70_000, user: 'u2', other: { partition: 'validation', index: 3000 } },
    ],
  });
});

test('two windows that swapped places among 100,000 count as two', () => {
  const split = soundSplit(10, 10_000);
  [split.train[100], split.test[1000]] = [split.test[1000], split.train[100]];
  const audit = auditSplit(split);
  expect(errors(audit)).toEqual({ out_of_order: 2 });
  expect(audit.findings[0].examples).toMatchObject([
    { partition: 'train', index: 100 },
    { partition: 'test', index: 1000 },
  ]);
});

test('a shuffled split counts every test window that training windows follow', () => {
  const rows = windowsOf('a', 1000).reverse();
  const isTest = (index) => index % 5 === 2;
  const audit = auditSplit({
    train: rows.filter((_, i) => !isTest(i)),
    test: rows.filter((_, i) => isTest(i)),
  });
  expect([audit.passed, errors(audit)]).toEqual([false, { out_of_order: 200 }]);
});

test('five-minute windows a minute apart overlap four times at each cut', () => {
  expect(errors(auditSplit(soundSplit(3, 100), { window: '5m' }))).toEqual({ overlapping_windows: 24 });
});

test('a held-out user in train is an error, and a name found nowhere a warning', () => {
  const audit = auditSplit(soundSplit(3, 100), { holdoutUsers: [' u1', 'u1', 'U2'] });
  expect(errors(audit)).toEqual({ held_out_user_seen: 1 });
  expect(audit.findings[0]).toMatchObject({
    details: { users: ['u1'], windows: 85 },
    examples: [{ index: 70 }],
  });
  expect(audit.warnings).toMatchObject([{ code: 'held_out_user_unknown', details: { users: ['U2'] } }]);
});

test('an empty train or test is an error, an empty validation a warning, and no validation nothing', () => {
  const { train, test } = soundSplit(1, 100);
  const empty = (split) =>
    auditSplit(split).findings.flatMap(({ code, severity, details }) =>
      code === 'empty_partition' ? `${severity} ${details.partition}` : [],
    );
  expect(empty({ train, test })).toEqual([]);
  expect(empty({ train: [], test })).toEqual(['error train']);
  expect(empty({ train: [], validation: [], test: [] })).toEqual([
    'error train',
    'error test',
    'warning validation',
  ]);
});

test('a check that lacks its input is skipped, not passed', () => {
  const { checks } = auditSplit(
    soundSplit(1, 100, () => ({ label: undefined })),
    { ignore: ['label'] },
  );
  expect(checks.filter(({ status }) => status === 'skipped').map(({ code }) => code)).toEqual([
    'held_out_user_seen',
    'session_in_two_partitions',
    'class_absent_from_train',
    'duplicate_features',
    'feature_determines_label',
  ]);
});

test('derived sessions reach across partitions', () => {
  expect(
    finding(auditSplit(soundSplit(3, 100), { sessionGap: '5m' }), 'session_in_two_partitions').count,
  ).toBe(3);
});

test('a feature that gives the label away is named, and row_id is no feature', () => {
  const split = soundSplit(1, 200, (i) => ({ label: `c${i % 2}`, hint: i % 2, row_id: i }));
  const audit = auditSplit(split);
  expect(finding(audit, 'feature_determines_label')).toMatchObject({
    count: 1,
    details: { features: ['hint'] },
  });
  expect(finding(audit, 'duplicate_features').count).toBe(30);
});

test('Arrow tables and plain rows mix, whatever their types', () => {
  const train = tableFromJSON([
    { user_id: 7, timestamp: '2026-01-02', x: 1.5 },
    { user_id: 7, timestamp: '2026-01-04', x: 2 },
  ]);
  const audit = auditSplit({
    train,
    test: [{ 'User ID': '7', timestamp: new Date('2026-01-03'), x: '2.0' }],
  });
  expect(errors(audit)).toEqual({ out_of_order: 1 });
  expect(finding(audit, 'duplicate_features').examples).toMatchObject([{ index: 0, other: { index: 1 } }]);
});

test('an unreadable row names its table, unless it is dropped and counted', () => {
  const split = soundSplit(1, 100);
  split.test[2].bucket_start_ts = 'soon';
  expect(() => auditSplit(split)).toThrow('test, row_id 2, column "bucket_start_ts", value "soon"');
  expect(auditSplit(split, { dropInvalid: true })).toMatchObject({
    counts: { test: 14 },
    warnings: [{ code: 'invalid_rows_dropped' }],
  });
});

test('ids that two partitions spell differently get a warning', () => {
  const part = (user, session_id) => windowsOf(user, 1, () => ({ session_id }));
  const { warnings } = auditSplit({ train: part('Ana', 7), test: part('ana', '7.0') });
  expect(warnings.map(({ code }) => code)).toEqual(['similar_users', 'similar_sessions', 'no_shared_user']);
});
