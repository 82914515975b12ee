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
