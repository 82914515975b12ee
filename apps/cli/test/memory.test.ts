import { expect, test } from 'vitest';
import { chronosplit } from '../../../test/support/cli';
import { readJson, scratch } from '../../../test/support/files';
import { writeWindows } from '../../../test/support/large';

test('a CSV whose width alone outgrows the budget is split all the same', async () => {
  const path = scratch();
  const features = Object.fromEntries(Array.from({ length: 1200 }, (_, k) => [`f${k}`, `(i + ${k}) % 10`]));
  await writeWindows(path('wide.csv'), 5000, 10, features);
  const { status, stderr } = chronosplit(['split', 'wide.csv', '--out', 'out', '--memory', '500MB'], {
    cwd: path(),
  });
  expect(status, stderr).toBe(0);
  expect(readJson(path('out/manifest.json')).counts.total).toBe(5000);
});

test.each([
  ['100MB', 'expected 500MB or more'],
  ['lots', 'expected a size such as'],
])('--memory %s is refused', (size, message) => {
  const { status, stderr } = chronosplit(['split', 'a.csv', '--out', 'out', '--memory', size]);
  expect(stderr).toContain(message);
  expect(status).toBe(2);
});
