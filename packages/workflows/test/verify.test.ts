import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { benchmarkSplitFiles, splitFiles, verifySnapshot } from '@chronosplit/workflows/internal';
import { expect, test } from 'vitest';
import { csv, readJson, scratch, sql } from '../../../test/support/files';
import { minute, windowsOf } from '../../../test/support/windows';
import { writeManifest } from '../src/snapshot-folder';

const log = (user) => csv(windowsOf(user, 20, (index) => ({ label: 'ab'[index % 2], hr: 60 + index })));

async function snapshot(options = {}) {
  const at = scratch({ 'logs/ann.csv': log('ann'), 'logs/bob.csv': log('bob') });
  await splitFiles({ inputs: [at('logs')], out: at('snap'), ...options });
  const verify = (more = {}) => verifySnapshot({ snapshot: at('snap'), inputs: [at('logs')], ...more });
  return { at, verify };
}

const contents = (folder) =>
  readdirSync(folder).map((name) => [name, readFileSync(`${folder}/${name}`, 'latin1')]);

async function withByteChanged(file, position, check) {
  const bytes = readFileSync(file);
  writeFileSync(
    file,
    bytes.map((byte, index) => (index === (position ?? bytes.length >> 1) ? byte ^ 1 : byte)),
  );
  await check();
  writeFileSync(file, bytes);
}

/** As one would who edits a snapshot and covers it up: every hash is made to fit. */
async function reseal(folder, edit = (_manifest) => {}) {
  const { checksum: _, ...manifest } = readJson(`${folder}/manifest.json`);
  for (const output of manifest.outputs) {
    const bytes = readFileSync(`${folder}/${output.name}`);
    Object.assign(output, { bytes: bytes.length, sha256: createHash('sha256').update(bytes).digest('hex') });
  }
  edit(manifest);
  await writeManifest(folder, manifest);
}

test('one changed byte in any input or output fails, naming that file alone', async () => {
  const { at, verify } = await snapshot({ imbalance: 'balanced-sampling' });
  const files = ['logs', 'snap'].flatMap((folder) =>
    readdirSync(at(folder)).map((name) => at(`${folder}/${name}`)),
  );
  expect(files).toHaveLength(10);
  for (const file of files) {
    await withByteChanged(file, undefined, async () => {
      expect(await verify()).toMatchObject({ verified: false, differences: [{ file }] });
    });
  }
  expect(await verify()).toMatchObject({ verified: true, reproduced: true, warnings: [] });
});

test('every byte of the manifest is covered, white space too', async () => {
  const { at, verify } = await snapshot();
  const file = at('snap/manifest.json');
  const text = readFileSync(file, 'latin1');
  for (let position = 0; position < text.length; position++) {
    await withByteChanged(file, position, async () => {
      expect((await verify()).differences).toMatchObject([{ code: 'manifest_changed', file }]);
    });
  }
  writeFileSync(file, text.replace(' ', '\t'));
  expect((await verify()).verified).toBe(false);
});

test('a missing file fails, and a further file is only a warning', async () => {
  const { at, verify } = await snapshot();
  renameSync(at('snap/test.csv'), at('snap/notes.csv'));
  expect(await verify({ inputs: [] })).toMatchObject({
    reproduced: null,
    differences: [{ code: 'file_missing', file: at('snap/test.csv') }],
    warnings: [{ code: 'unlisted_files', details: { files: ['notes.csv'] } }],
  });
});

test('a moved snapshot is rebuilt to the byte from inputs that were renamed in a folder that has grown', async () => {
  const rows = csv(
    windowsOf('', 20, (index) => ({ hr: index || '' })).map(({ user_id, label, ...row }) => row),
  );
  const at = scratch({
    'logs/site=a/ann.csv': rows,
    'logs/site=b/bob.csv': rows,
    'blocks.csv': csv([{ from: minute(0), end_ts: minute(30), label: 'work' }]),
  });
  const options = {
    userFromFilename: true,
    critical: ['hr'],
    blockStart: 'from',
    format: 'parquet',
    until: minute(19),
  };
  await splitFiles({ inputs: [at('logs')], blocks: at('blocks.csv'), out: at('snap'), ...options });
  mkdirSync(at('site=c'));
  renameSync(at('snap'), at('site=c/moved'));
  renameSync(at('logs/site=a/ann.csv'), at('logs/site=b/old.bak'));
  renameSync(at('blocks.csv'), at('logs/labels.txt'));
  writeFileSync(at('logs/cy.csv'), log('cy'));
  writeFileSync(at('logs/empty.csv'), '');
  const result = await verifySnapshot({
    snapshot: at('site=c/moved'),
    inputs: [at('logs')],
    out: at('again'),
  });
  expect(result).toMatchObject({ verified: true, checked: { inputs: 3 }, rebuilt: at('again') });
  expect(contents(at('again'))).toEqual(contents(at('site=c/moved')));

  rmSync(at('logs/site=b/old.bak'));
  const { differences } = await verifySnapshot({ snapshot: at('again'), inputs: [at('logs')] });
  expect(differences).toMatchObject([{ code: 'input_missing', file: 'site=a/ann.csv' }]);
});

test('a damaged snapshot fails, and is still rebuilt whole', async () => {
  const { at, verify } = await snapshot({ assignmentsOnly: true });
  const whole = contents(at('snap'));
  writeFileSync(at('snap/assignments.parquet'), 'lost');
  expect(await verify({ out: at('again') })).toMatchObject({ verified: false, reproduced: true });
  expect(contents(at('again'))).toEqual(whole);
  await expect(verify({ out: at('snap'), force: true })).rejects.toMatchObject({ code: 'output_exists' });
});

test('an edit whose hashes were made to fit is found by running again, and nothing is rebuilt', async () => {
  const { at, verify } = await snapshot();
  writeFileSync(at('snap/train.csv'), readFileSync(at('snap/train.csv'), 'utf8').replace(',62', ',99'));
  await reseal(at('snap'), (manifest) => manifest.counts.test++);
  expect((await verify({ inputs: [] })).verified).toBe(true);
  const { differences, rebuilt } = await verify({ out: at('again') });
  expect(differences.map(({ message }) => message)).toEqual([
    'It records counts.test 7, and the run from the inputs gives 6.',
    'Against the run from the inputs, data row 3 has another value in column "hr".',
  ]);
  expect([rebuilt, readdirSync(at())]).toEqual([null, ['logs', 'snap']]);
});

test('other bytes for the same tables, as another release may write, pass with a warning', async () => {
  const { at, verify } = await snapshot({ format: 'parquet' });
  const names = ['train.parquet', 'excluded.parquet', 'assignments.parquet'];
  for (const name of names) {
    await sql(
      `COPY (FROM '${at(`snap/${name}`)}') TO '${at(name)}' (COMPRESSION gzip, KV_METADATA { writer: 'other' })`,
    );
    renameSync(at(name), at(`snap/${name}`));
  }
  writeFileSync(at('snap/report.html'), '<p>An older report');
  await reseal(at('snap'), (manifest) => delete manifest.shares);
  expect(await verify()).toMatchObject({
    verified: true,
    warnings: [{ code: 'bytes_differ', details: { files: [...names, 'report.html'] } }],
  });
});

test('a Parquet partition whose rows are in another order does not pass', async () => {
  const { at, verify } = await snapshot({ format: 'parquet' });
  await sql(`COPY (FROM '${at('snap/test.parquet')}' ORDER BY row_id DESC) TO '${at('test.parquet')}'`);
  renameSync(at('test.parquet'), at('snap/test.parquet'));
  await reseal(at('snap'), () => {});
  expect(await verify()).toMatchObject({ verified: false, differences: [{ code: 'rerun_differs' }] });
});

test('a newer format, a folder with no manifest and a manifest that points outside are each named', async () => {
  const { at, verify } = await snapshot();
  await expect(verify({ snapshot: at('logs') })).rejects.toMatchObject({ code: 'not_a_snapshot' });
  await reseal(at('snap'), (manifest) => Object.assign(manifest.outputs[0], { name: '../logs/ann.csv' }));
  expect((await verify()).differences).toMatchObject([{ code: 'manifest_changed' }]);
  await reseal(at('snap'), (manifest) => manifest.formatVersion++);
  await expect(verify()).rejects.toThrow(/format 2.*Upgrade/);
});

test('a benchmark snapshot is rebuilt too, and each of its files is covered', async () => {
  const rows = Array.from({ length: 30 }, (_, index) => ({ x: index % 7, y: 'ab'[index % 2] }));
  const at = scratch({ 'data/table.csv': csv(rows) });
  await benchmarkSplitFiles({ inputs: [at('data/table.csv')], target: 'y', out: at('snap') });
  renameSync(at('data/table.csv'), at('data/renamed.csv'));
  expect(
    (await verifySnapshot({ snapshot: at('snap'), inputs: [at('data')], out: at('again') })).verified,
  ).toBe(true);
  expect(contents(at('again'))).toEqual(contents(at('snap')));
  for (const file of readdirSync(at('snap')).map((name) => at(`snap/${name}`))) {
    await withByteChanged(file, undefined, async () => {
      expect((await verifySnapshot({ snapshot: at('snap') })).differences).toMatchObject([{ file }]);
    });
  }
});
