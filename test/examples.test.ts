import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readmeExamples } from './support/readme';

const PACKAGES = join(import.meta.dirname, '../packages');

describe.each(readdirSync(PACKAGES))('@chronosplit/%s', (name) => {
  // This package depends on all the others, so their built files resolve from here.
  const cwd = join(PACKAGES, 'workflows');
  const node = (type, code) =>
    spawnSync(process.execPath, [`--input-type=${type}`, '-e', code], { cwd, encoding: 'utf8' });

  test('has README examples that print what they say they do', () => {
    const examples = readmeExamples(readFileSync(join(PACKAGES, name, 'README.md'), 'utf8'));
    expect(examples.length).toBeGreaterThan(0);
    for (const { code, output } of examples)
      expect(node('module', code)).toMatchObject({ stderr: '', stdout: output });
  });

  test('has the same exports in CommonJS as in ESM', () => {
    const print = (load) => `console.log(Object.keys(${load}('@chronosplit/${name}')).sort().join())`;
    const { stdout } = node('module', print('await import'));
    expect(stdout).toMatch(/\w/);
    expect(node('commonjs', print('require'))).toMatchObject({ status: 0, stdout });
  });
});
