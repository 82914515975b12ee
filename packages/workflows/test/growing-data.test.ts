import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { temporalSplit } from '@chronosplit/temporal/internal';
import { diffFolders, splitFiles, verifySnapshot } from '@chronosplit/workflows/internal';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { csv, FORMAT_1, scratch, sql } from '../../../test/support/files';
import { minute, windowsOf } from '../../../test/support/windows';
import { chains, toTable } from '../../temporal/test/cases';

const range = (count) => Array.from({ length: count }, (_, index) => index);
const noLock = { knownVersions: [] };

test('ten weekly extensions move nobody across the line, though users join, leave and return', async () => {
  const at = scratch();
  const [heldOut, trained, trainedAfresh, heldOutAfresh] = range(4).map(() => new Set());
  for (const week of range(11)) {
    const present = range(10 + 6 * week).filter((user) => (user + week) % 3 !== 0);
    const rows = present.flatMap((user) =>
      windowsOf(`u${user}`, 10, (index) => ({ bucket_start_ts: minute(week * 10_080 + index) })),
    );
    const inputs = [at(`${week}.csv`)];
    writeFileSync(inputs[0], csv(rows));
    const manifest = await splitFiles({
      inputs,
      out: at(`week${week}`),
      extend: week ? at(`week${week - 1}`) : undefined,
    });
    rmSync(at(`week${week - 1}`), { recursive: true, force: true });

    expect(manifest.heldOutUsers).toEqual(expect.arrayContaining([...heldOut]));
    for (const user of manifest.heldOutUsers) heldOut.add(user);
    for (const { user_id } of await sql(`SELECT DISTINCT user_id FROM '${at(`week${week}/train.csv`)}'`))
      trained.add(user_id);
    expect([...heldOut].filter((user) => trained.has(user))).toEqual([]);
    expect(manifest.users.heldOut / present.length).toBeGreaterThanOrEqual(0.1);
    expect(await verifySnapshot({ snapshot: at(`week${week}`), inputs })).toMatchObject({
      verified: true,
      warnings: [],
    });

    const afresh = await splitFiles({ inputs, out: at(`afresh${week}`), assignmentsOnly: true });
    for (const user of present)
      (afresh.heldOutUsers.includes(`u${user}`) ? heldOutAfresh : trainedAfresh).add(user);
  }
  // The same data does move users without --extend.
  expect([...heldOutAfresh].some((user) => trainedAfresh.has(user))).toBe(true);
});

test('an extension changes a data setting only under another version', async () => {
  const at = scratch({ 'a.csv': csv(windowsOf('ann', 20, (hr) => ({ hr }))) });
  const inputs = [at('a.csv')];
  await splitFiles({ inputs, out: at('one'), critical: ['hr'] });
  const next = { inputs, out: at('two'), extend: at('one') };
  await expect(splitFiles(next)).rejects.toThrow('"1.0" in the earlier snapshot has critical ["hr"], not []');
  const { warnings } = await splitFiles({ ...next, policyVersion: '1.1' }, noLock);
  expect(warnings.map(({ code }) => code)).toContain('policy_changed');
  await verifySnapshot({ snapshot: at('two'), inputs, out: at('again') });
  expect(readFileSync(at('again/manifest.json'), 'utf8')).toBe(readFileSync(at('two/manifest.json'), 'utf8'));
  await expect(splitFiles({ ...next, out: at('one'), force: true })).rejects.toThrow('holds an input');
});

test('diff gives the changes of policy, users and classes, and the test windows that now train', async () => {
  const others = ['bob', 'cy'].flatMap((user) => windowsOf(user, 20));
  const at = scratch({
    'one/w.csv': csv([...windowsOf('ann', 20), ...others]),
    'two/w.csv': csv([...others, ...windowsOf('dee', 20, () => ({ label: 'b' })), ...windowsOf('ann', 40)]),
  });
  await splitFiles({ inputs: [at('one')], out: at('a') });
  await splitFiles({ inputs: [at('two')], out: at('b'), holdout: ['bob'], policyVersion: '2' }, noLock);
  expect(await diffFolders({ earlier: at('a'), later: at('b') })).toMatchObject({
    sameAssignments: false,
    policy: [
      { name: 'version', from: '1.0', to: '2' },
      { name: 'holdout', from: 15, to: ['bob'] },
    ],
    inputs: { added: [], removed: [], changed: ['w.csv'] },
    classes: { added: ['b'], removed: [] },
    users: { added: ['dee'], heldOut: { added: ['bob'] }, seenThenHeldOut: ['bob'], heldOutThenSeen: [] },
    windows: {
      moves: {
        train: { train: 28, test: 14 },
        validation: { train: 3, validation: 3, test: 3 },
        test: { train: 3, test: 6 },
      },
      added: { train: 22, validation: 9, test: 9 },
      testToTrain: { users: 1, examples: [{ user: 'ann', start: '2026-01-01T00:17:00Z' }] },
    },
    warnings: [{ code: 'hold_out_crossed' }],
  });
});

test('a chain of snapshots has the cuts of the same chain in memory, and each verifies alone', async () => {
  let extensions = 0;
  for (const steps of await fc.sample(chains, { seed: 18, numRuns: 8 })) {
    const at = scratch();
    let earlier: { folder: string; history: object } | undefined;
    for (const [now, { rows, options }] of steps.entries()) {
      const [inputs, out] = [[at(`${now}.csv`)], at(`${now}`)];
      writeFileSync(inputs[0], csv(toTable(rows)));
      const inMemory = () => temporalSplit(toTable(rows), { ...options, extend: earlier?.history });
      const given = {
        ...options,
        inputs,
        out,
        extend: earlier?.folder,
        policyVersion: `v${now}`,
        assignmentsOnly: true,
      };
      const manifest = await splitFiles(given, noLock).catch((error) =>
        expect(inMemory).toThrow(error.problem),
      );
      if (!manifest?.id) continue;
      const { assignmentDigest, history } = inMemory();
      expect(manifest.assignmentDigest).toBe(assignmentDigest);
      expect(manifest.extends?.cuts).toEqual(earlier?.history.cuts);
      if (earlier) {
        extensions++;
        const { moves } = (await diffFolders({ earlier: earlier.folder, later: out })).windows;
        expect([moves.train.test, moves.train.validation, moves.validation.test]).toEqual([0, 0, 0]);
        rmSync(earlier.folder, { recursive: true });
        expect(await verifySnapshot({ snapshot: out, inputs })).toMatchObject({
          reproduced: true,
          warnings: [],
        });
      }
      earlier = { folder: out, history };
    }
  }
  expect(extensions).toBeGreaterThan(20);
});

test('given cuts may move on under one version, built in or from a policy file without ratios', async () => {
  const at = scratch({
    'w.csv': csv(windowsOf('ann', 20)),
    'policy.json': JSON.stringify({ version: '2', ratios: null, gap: '1m' }),
  });
  const inputs = [at('w.csv')];
  for (const [version, policy, train] of [
    ['1.0-cuts', undefined, 10],
    ['2', at('policy.json'), 9],
  ]) {
    const [first, second] = [at(`${version}-first`), at(`${version}-second`)];
    await splitFiles({ inputs, policy, out: first, cuts: [minute(5), minute(10)] });
    const manifest = await splitFiles({
      inputs,
      policy,
      out: second,
      cuts: [minute(10), minute(15)],
      extend: first,
    });
    expect(manifest).toMatchObject({ policy: { version }, counts: { train, test: 5 } });
    expect(manifest.warnings.map(({ code }) => code)).toEqual(['too_few_users']);
    expect(await verifySnapshot({ snapshot: second, inputs })).toMatchObject({ reproduced: true });
  }
  await expect(splitFiles({ inputs, policy: at('policy.json'), out: at('none') })).rejects.toThrow(
    'Give `cuts`',
  );
});

test('extending a stored extension, which records no cuts, says what could not be kept', async () => {
  const at = scratch();
  const inputs = [`${FORMAT_1}/moved-back/backfilled.csv`];
  const warningsOf = async (name) => {
    const { warnings } = await splitFiles({
      inputs,
      extend: `${FORMAT_1}/moved-back/${name}`,
      out: at(name),
    });
    return warnings.map(({ code }) => code);
  };
  expect(await warningsOf('first')).not.toContain('history_without_cuts');
  expect(await warningsOf('extended')).toContain('history_without_cuts');
  expect(await verifySnapshot({ snapshot: at('extended'), inputs })).toMatchObject({
    reproduced: true,
    warnings: [],
  });
});
