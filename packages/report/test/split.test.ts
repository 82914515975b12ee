import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { splitFiles } from '@chronosplit/workflows/internal';
import { expect, test } from 'vitest';
import { readJson, scratch } from '../../../test/support/files';
import { windowsOf } from '../../../test/support/windows';
import { AS_MARKUP, BROKEN_VALUE, MARKUP, textOf } from './pages';

async function report(rows) {
  const path = scratch({ 'in.jsonl': rows.map((row) => JSON.stringify(row)).join('\n') });
  await splitFiles({ inputs: [path('in.jsonl')], out: path('out'), assignmentsOnly: true });
  return { page: readFileSync(path('out/report.html'), 'utf8'), ...readJson(path('out/manifest.json')) };
}

test('the report gives counts, warnings, exclusions and the rules that were not applied', async () => {
  const { page } = await report(windowsOf('ann', 25, (i) => ({ label: i < 20 ? 'a' : null })));
  const text = textOf(page);
  expect(text).toContain('train 14 56.0% of rows validation 3 12.0% of rows test 3 12.0% of rows excluded 5');
  expect(text).toContain('too_few_users');
  expect(text).toContain('unlabeled has no label 5 5 0 0');
  expect(text).toContain('Not applied multiple_blocks needs label blocks');
  // This split wrote only its assignments.
  expect(text).not.toContain('Ignored columns');
  expect(page).not.toMatch(BROKEN_VALUE);
});

test('a timeline is blue, orange and green for 70, 15 and 15% of its width', async () => {
  const { page } = await report(windowsOf('ann', 20));
  expect(page).toContain('d="M0 3H280v12H0z" fill="#0072b2"');
  expect(page).toContain('d="M280 3H340v12H280z" fill="#e69f00"');
  expect(page).toContain('d="M340 3H400v12H340z" fill="#009e73"');
});

test('the manifest hashes the report, whose bytes are the same on every run', async () => {
  const { page, outputs } = await report(windowsOf('zoë', 20));
  const sha256 = createHash('sha256').update(page).digest('hex');
  expect(outputs).toContainEqual({ name: 'report.html', bytes: Buffer.byteLength(page), sha256 });
  expect((await report(windowsOf('zoë', 20))).page).toBe(page);
});

test('users, labels and column names are text, never markup', async () => {
  const { page } = await report(
    MARKUP.flatMap((user) => windowsOf(user, 20, (i) => ({ label: MARKUP[i % 5], [MARKUP[0]]: i }))),
  );
  expect(page).not.toMatch(AS_MARKUP);
  for (const label of MARKUP) expect(textOf(page)).toMatch(new RegExp(`${label} (12|8) `));
});

test('the page stays small with thousands of users and 200 classes', async () => {
  const users = Array.from({ length: 3000 }, (_, i) =>
    windowsOf(`u${i}`, 4, () => ({ label: `c${i % 200}` })),
  );
  const { page } = await report(users.flat());
  expect(page.length).toBeLessThan(100_000);
  expect(textOf(page)).toMatch(/40 of 3,000 users.*The 20 largest of 200 classes/);
});
