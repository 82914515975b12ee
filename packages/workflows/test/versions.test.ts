import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { definitionOf, splitFiles } from '@chronosplit/workflows/internal';
import { expect, test } from 'vitest';
import { csv, readJson, scratch } from '../../../test/support/files';
import { windowsOf } from '../../../test/support/windows';

function project() {
  const at = scratch({ 'a.csv': csv(windowsOf('ann', 100, (hr) => ({ hr, steps: 1 }))) });
  let runs = 0;
  const split = (policy, flags = {}, context = {}) => {
    const run = ++runs;
    writeFileSync(at(`policy${run}.json`), JSON.stringify(policy));
    return splitFiles(
      { inputs: [at('a.csv')], out: at(`out${run}`), policy: at(`policy${run}.json`), ...flags },
      context,
    );
  };
  const lock = at('chronosplit.lock.json');
  return { at, split, lock, versions: () => readJson(lock).policies.map(({ version }) => version) };
}

test.each([
  { ratios: { train: 80, validation: 10, test: 10 } },
  { holdout: 20 },
  { minBlockDuration: '1m' },
  { exclusion: { scope: 'all' } },
  { rejectThreshold: 0.7 },
])('%j needs a new version, against the built-in policy and against the lock file', async (change) => {
  const { split, versions } = project();
  const [name] = Object.keys(change);
  await expect(split({ version: '1.0', ...change })).rejects.toThrow(`"1.0" has ${name} `);
  await split({ version: '2.0' });
  await expect(split({ version: '2.0', ...change })).rejects.toThrow(
    new RegExp(`lock.json has ${name} .*policyVersion: "2.1"`),
  );
  expect((await split({ version: '2.1', ...change })).policy.version).toBe('2.1');
  expect(versions()).toEqual(['2.0', '2.1']);
});

test('data settings that a policy file sets are locked in any spelling, and the others stay open', async () => {
  const { split } = project();
  const policy = { version: '2', window: '60s', critical: ['steps', 'hr'] };
  await split(policy);
  await split({ ...policy, window: '1m', critical: ['hr', 'steps'] }, { timezone: 'Europe/Paris' });
  await expect(split({ ...policy, window: '30s' })).rejects.toThrow('window "1m", not "30s"');
  await expect(split({ version: '2', window: '60s' })).rejects.toThrow('critical ["hr","steps"], not unset');
  await expect(split(policy, { critical: ['hr'] })).rejects.toMatchObject({
    code: 'policy_version_conflict',
  });
});

test('a flag changes a policy file only under another version, even on the first run', async () => {
  const { split, versions } = project();
  await expect(split({ version: '2' }, { gap: '1m' })).rejects.toThrow('policy1.json has gap "0s", not "1m"');
  await split({ version: '2' }, { gap: '1m', policyVersion: '__proto__' });
  expect(versions()).toEqual(['__proto__']);
});

test('a run that fails records nothing', async () => {
  const { at, split } = project();
  await expect(split({ version: '2', gap: '7d' })).rejects.toMatchObject({ code: 'empty_training_set' });
  expect(readdirSync(at())).toEqual(['a.csv', 'policy1.json']);
});

test('concurrent runs lose no entry, and only one can give a version its settings', async () => {
  const { at, split, versions } = project();
  const runs = await Promise.allSettled([...'aabcde'].map((version, seed) => split({ version, seed })));
  expect(versions()).toEqual([...'abcde']);
  expect(runs.flatMap(({ reason }) => reason?.code ?? [])).toEqual(['policy_version_conflict']);
  expect(readdirSync(at()).filter((name) => name.startsWith('out'))).toHaveLength(5);
});

test('a caller can supply the known versions in place of the lock file', async () => {
  const { split, lock } = project();
  const knownVersions = [
    definitionOf(await split({ version: '2', window: '30s' }, {}, { knownVersions: [] })),
  ];
  await split({ version: '2', window: '30s' }, {}, { knownVersions });
  await expect(split({ version: '2', window: '20s' }, {}, { knownVersions })).rejects.toThrow(
    'in the catalogue',
  );
  expect(existsSync(lock)).toBe(false);
});

test('a damaged lock file stops the run, and is left as it is', async () => {
  const { split, lock } = project();
  writeFileSync(lock, '{ "policies": 1 }');
  await expect(split({ version: '2' })).rejects.toMatchObject({ code: 'invalid_lock_file' });
  expect(readJson(lock)).toEqual({ policies: 1 });
});
