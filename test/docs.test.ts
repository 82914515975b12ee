import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { chronosplit } from './support/cli';
import { blocks, ROOT, read, readersShell } from './support/docs';
import { csv, scratch } from './support/files';
import { minute, windowsOf } from './support/windows';

const PYTHON = process.env.CHRONOSPLIT_PYTHON;
const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

/** The reader's own data, which the pages call `windows.csv` and `logs/`. */
function week(number) {
  const cells = (i) => ({
    bucket_start_ts: minute(10_080 * number + i),
    label: i % 3 ? 'sit' : 'walk',
    heart_rate: 60 + (i % 7),
  });
  return csv([...'abcdef'].flatMap((user) => windowsOf(user, 60, cells)));
}

/** Pages mark as `shell` the commands that install or deploy, which the install tests and CI cover. */
describe.each(PAGES.filter((page) => blocks(page, 'sh').length))('%s', (page) => {
  test('has commands that all run', ({ skip }) => {
    const commands = blocks(page, 'sh');
    const runnable = commands.filter((code) => PYTHON || !/\bpython\b/.test(code));
    const path = scratch({
      'windows.csv': week(0),
      'logs/week-1.csv': week(1),
      'logs/week-2.csv': week(2),
      'policy.json': blocks('docs/policies.md', 'json')[0],
    });
    const { PATH } = readersShell(path, ...(PYTHON ? [dirname(PYTHON)] : []));
    const { status, stderr } = spawnSync('bash', ['--norc', '-ec', runnable.join('')], {
      cwd: path(),
      env: { ...process.env, PATH },
      encoding: 'utf8',
    });
    expect(status, stderr).toBe(0);
    skip(runnable.length < commands.length, 'its Python commands need CHRONOSPLIT_PYTHON');
  });
});

test.each(PAGES)('%s links only to files that exist', (page) => {
  const targets = Array.from(read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g), ([, target]) => target);
  expect(targets.filter((target) => !existsSync(join(ROOT, dirname(page), target)))).toEqual([]);
});

test('the command reference is the real help (refresh it with `npx vitest run test/docs -u`)', async () => {
  const sections = (words) => {
    const help = chronosplit([...words, '--help']).stdout;
    const listed = /^Commands:\n((?: {2}.*\n)+)/m.exec(help)?.[1] ?? '';
    const names = Array.from(listed.matchAll(/^ {2}([a-z]+)/gm), ([, name]) => name).filter(
      (name) => name !== 'help',
    );
    return [
      `## ${['chronosplit', ...words].join(' ')}\n\n\`\`\`text\n${help}\`\`\`\n`,
      ...names.flatMap((name) => sections([...words, name])),
    ];
  };
  const page = ['# Command reference\n\nThis page is generated from `--help`.\n', ...sections([])].join('\n');
  await expect(page).toMatchFileSnapshot('../docs/cli.md');
});

test('the list of codes has every error and warning in the source, and no other', () => {
  const sources = ['packages', 'apps'].flatMap((group) =>
    readdirSync(join(ROOT, group)).flatMap((name) => {
      const folder = join(group, name, 'src');
      return readdirSync(join(ROOT, folder), { recursive: true })
        .filter((file) => file.endsWith('.ts'))
        .map((file) => read(join(folder, file)));
    }),
  );
  const text = sources.join('\n');
  const used = Array.from(text.matchAll(/(?:InputError\(|\bcode: )\s*'([a-z_]+)'/g), ([, code]) => code);
  const firstCells = read('docs/errors.md')
    .match(/^\| `[^|]+/gm)
    .join();
  const listed = Array.from(firstCells.matchAll(/`([a-z_]+)`/g), ([, code]) => code);
  expect([...new Set(used)].filter((code) => !listed.includes(code))).toEqual([]);
  expect(listed.filter((code) => !text.includes(`'${code}'`))).toEqual([]);
});
