import { expect, test } from 'vitest';
import { chronosplit } from '../../../test/support/cli';
import { csv, scratch } from '../../../test/support/files';
import { windowsOf } from '../../../test/support/windows';

test('audit exits 0 on warnings, 1 on an error and 2 on bad input', () => {
  const rows = windowsOf('a', 10);
  const cwd = scratch({ 'early.csv': csv(rows.slice(0, 7)), 'late.csv': csv(rows.slice(7)) })();
  const audit = (train, test) => chronosplit(['audit', '--train', train, '--test', test], { cwd });
  expect(audit('early.csv', 'late.csv')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Audit passed: 0 errors, 1 warning'),
  });
  expect(audit('late.csv', 'early.csv')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('late.csv row 1'),
  });
  expect(audit('early.csv', 'absent.csv').status).toBe(2);
});

test('--disjoint-users needs no times, whether a column or the file names the user', () => {
  const at = scratch({
    'train.csv': 'user_id,x\nann,1\nbo,2\n',
    'test.csv': 'user_id,x\ncy,3\nbo,4\n',
    'a/ann.csv': 'x\n1\n',
    'b/bo.csv': 'x\n2\n',
  });
  const audit = (line) => chronosplit(`audit --disjoint-users ${line}`.split(' '), { cwd: at() });
  const { status, stdout } = audit('--train train.csv --test test.csv --out out');
  expect(status).toBe(1);
  expect(stdout).toContain('user "bo": test.csv row 2 against train.csv row 2\n');
  expect(audit('--train a --test b --user-from-filename').status).toBe(0);
  expect(audit('--train a --test a b --user-from-filename').status).toBe(1);
});
