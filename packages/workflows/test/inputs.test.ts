import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  auditFiles,
  driftFiles,
  evaluateFiles,
  foldsFiles,
  predictFiles,
  splitFiles,
} from '@chronosplit/workflows/internal';
import { describe, expect, test } from 'vitest';
import { csv, FORMAT_1, scratch, sql } from '../../../test/support/files';
import { minute, windowsOf } from '../../../test/support/windows';

const MODEL = join(import.meta.dirname, '../../../test/support/model.mjs');
const USERS = ['ann', 'bo', 'cy', 'di', 'ed'];
const COUNT = 120;
const STEP = 360;

/** Windows six hours apart, with the users interleaved. Some test rows repeat the features of training rows. */
const windows = (more = (_index) => ({})) =>
  USERS.flatMap((user, at) =>
    windowsOf(user, COUNT, (i) => ({
      bucket_start_ts: minute(STEP * i),
      label: i % 31 === 5 ? null : ['sit', 'run', 'walk'][(i + at) % 3],
      pulse: i % 23 === 0 ? null : 60.5 + 12 * ((i + at) % 3) + ((i * 37 + at) % 29),
      steps: (i * 7) % 11,
      device: ['watch', 'phone', 'ring', 'clip'][(i + (i >> 2)) % 4],
      ...more(i),
    })),
  ).sort((a, b) => +a.bucket_start_ts - +b.bucket_start_ts);

const write = (path, name, text) => {
  mkdirSync(join(path(name), '..'), { recursive: true });
  writeFileSync(path(name), text);
  return path(name);
};
async function parquet(path, name, rows) {
  await sql(`COPY (FROM read_csv('${write(path, 'raw.csv', csv(rows))}')) TO '${write(path, name, '')}'`);
  return path(name);
}

/** Each gives the options of a split, and may name the `by` columns. */
const CASES = {
  Parquet: async (path) => ({ inputs: [await parquet(path, 'w.parquet', windows())] }),
  'CSV with its own separator, decimal commas and marks': (path) => {
    const text = csv(windows((i) => (i % 9 ? {} : { steps: -999, device: '?' })));
    const inputs = [write(path, 'w.data', text.replaceAll(',', ';').replaceAll('.5', ',5'))];
    return { inputs, inputFormat: 'csv', naValues: ['-999', '?'] };
  },
  'several files, which name the user and a column': (path) => {
    for (const [at, user] of USERS.entries()) {
      const own = windows().filter(({ user_id }) => user_id === user);
      write(path, `logs/site=${at % 2}x/${user}.csv`, csv(own.map(({ user_id, ...row }) => row)));
    }
    return { inputs: [path('logs')], userFromFilename: true, by: ['site', 'device'] };
  },
  'labels from blocks': async (path) => {
    const blocks = USERS.flatMap((user_id) =>
      Array.from({ length: 23 }, (_, k) => ({
        user_id,
        start_ts: minute(STEP * 5 * k),
        end_ts: minute(STEP * 5 * (k + 1)),
        label: k % 2 ? 'work' : 'rest',
      })),
    );
    const inputs = [await parquet(path, 'w.parquet', windows())];
    return { inputs, blocks: write(path, 'blocks.csv', csv(blocks)), by: ['label', 'device'] };
  },
  'a regression in JSON Lines': (path) => {
    const rows = windows((i) => ({ label: (i % 7) * 1.25 + (i % 3) }));
    return { inputs: [write(path, 'w.jsonl', rows.map((row) => JSON.stringify(row)).join('\n'))] };
  },
  'invalid rows that were dropped': (path) => {
    const [header, ...lines] = csv(windows()).split('\n');
    lines.splice(
      40,
      0,
      header,
      'ann,2026-01-02T00:01:00Z,sit,high',
      '',
      ',2026-01-02T00:01:00Z,sit,1,many,ring',
    );
    return { inputs: [write(path, 'w.csv', [header, ...lines].join('\n'))], dropInvalid: true };
  },
  'whole sessions and a balanced sample': (path) => {
    const rows = windows((i) => ({ session_id: i % 20 < 4 ? 'NA' : `s${i >> 2}` }));
    return { inputs: [write(path, 'w.csv', csv(rows))], boundary: 'session', imbalance: 'balanced-sampling' };
  },
  'sessions that cross partitions': async (path) => ({
    inputs: [
      await parquet(
        path,
        'w.parquet',
        windows((i) => ({ session_id: i >> 4 })),
      ),
    ],
  }),
};

async function bothSnapshots(make) {
  const path = scratch();
  const { by = ['device', 'pulse'], ...options } = await make(path);
  const split = (name, more) => splitFiles({ ...options, ...more, out: path(name) }, { knownVersions: [] });
  await split('full', {});
  await split('bare', { assignmentsOnly: true });
  /** Runs `work` on the snapshot with partitions, and on the other with its inputs. */
  const same = async (work) => {
    const expected = await work({ snapshot: path('full') }, (name) => path(`full-${name}`));
    const found = await work({ snapshot: path('bare'), inputs: options.inputs }, (name) =>
      path(`bare-${name}`),
    );
    expect(found).toEqual(expected);
    return found;
  };
  return { path, by, same, inputs: options.inputs };
}

describe.each(Object.entries(CASES))('with inputs, %s', (_, make) => {
  test('gives the predictions, slices and drift that partitions give', async () => {
    const { same, by } = await bothSnapshots(make);
    const predicted = await same(async (given, at) => {
      const { out, ...result } = await predictFiles({ ...given, model: 'baseline', out: at('p.csv') });
      return { ...result, rows: readFileSync(out, 'utf8') };
    });
    expect(predicted.features).toEqual(expect.arrayContaining(['pulse', 'steps', 'device']));
    expect(predicted.textFeatures.filter((name) => name !== 'site')).toEqual(['device']);

    const { slices } = await same((given, at) =>
      evaluateFiles({ ...given, predictions: at('p.csv'), by, out: at('scores') }).then(
        ({ predictions, ...result }) => result,
      ),
    );
    expect(new Set(slices.map(({ column }) => column))).toEqual(new Set(by));

    await same((given, at) => driftFiles({ ...given, model: 'baseline', out: at('retrained') }));
    const frozen = await same(async (given, at) => {
      const { predictions, ...result } = await driftFiles({
        ...given,
        predictions: at('p.csv'),
        out: at('frozen'),
      });
      return result;
    });
    expect(JSON.stringify(frozen)).toContain('"pulse"');
  });

  test('hands a command the same files', async () => {
    const { same } = await bothSnapshots(make);
    const [train] = await same(async (given, at) => {
      const query = 'SELECT row_id, 1 AS prediction FROM input';
      const model = `'${process.execPath}' '${MODEL}' '${at('kept')}' '${query}' {output} {input} {train} {validation} {manifest}`;
      await predictFiles({ ...given, model, out: at('p.parquet') });
      const tables = ['train', 'validation', 'input'].map((name) =>
        sql(`FROM '${at('kept')}/${name}.parquet'`),
      );
      return [...(await Promise.all(tables)), readFileSync(`${at('kept')}/manifest.json`, 'utf8')];
    });
    expect(train.length).toBeGreaterThan(200);
  });

  test('gives the same audit and folds', async () => {
    const { same } = await bothSnapshots(make);
    const withoutPlaces = (key, value) => (['file', 'row', 'index'].includes(key) ? undefined : value);
    const { findings } = await same(async (given) =>
      JSON.parse(JSON.stringify(await auditFiles(given), withoutPlaces)),
    );
    expect(findings.map(({ code }) => code)).toContain('duplicate_features');
    await same((given, at) => foldsFiles({ ...given, count: 3, out: at('folds') }));
  });
});

test("an audit's examples point into the inputs", async () => {
  const { path, inputs } = await bothSnapshots(CASES.Parquet);
  const { findings } = await auditFiles({ snapshot: path('bare'), inputs });
  const [example] = findings.find(({ code }) => code === 'duplicate_features').examples;
  const [own, other] = [example, example.other].map(({ file, row, user, start }) => {
    const { user_id, bucket_start_ts, label, ...features } = windows()[row - 1];
    expect([file, user, Date.parse(start)]).toEqual(['w.parquet', user_id, +bucket_start_ts]);
    return features;
  });
  expect(own).toEqual(other);
});

test('a word in a row that no model sees leaves its column numeric', async () => {
  const { same } = await bothSnapshots((path) => {
    const rows = windows((i) => (i % 31 === 5 ? { steps: 'broken' } : {}));
    return { inputs: [write(path, 'w.csv', csv(rows))] };
  });
  const textFeatures = await same(
    async (given, at) => (await predictFiles({ ...given, model: 'baseline', out: at('p.csv') })).textFeatures,
  );
  expect(textFeatures).toEqual(['device']);
});

test('a column called row_id is a feature, and not the row number', async () => {
  const path = scratch();
  const inputs = [write(path, 'w.csv', csv(windows((i) => ({ row_id: 1000 + i }))))];
  await splitFiles({ inputs, out: path('bare'), assignmentsOnly: true, features: ['row_id'] });
  const model = `'${process.execPath}' '${MODEL}' '${path('kept')}' 'SELECT row_id FROM input' {output} {input}`;
  await predictFiles({ snapshot: path('bare'), inputs, model, out: path('p.parquet') });
  const rows = await sql(`FROM '${path('kept/input.parquet')}'`);
  expect(rows.at(-1)).toEqual({ row_id: '599', source_row_id: 1119 });
});

test('a snapshot of the first release finds its inputs', async () => {
  const snapshot = join(FORMAT_1, 'several-files/snapshot');
  const { checks } = await auditFiles({ snapshot, inputs: [join(FORMAT_1, 'several-files/lr=0.1')] });
  expect(checks.find(({ code }) => code === 'duplicate_features').status).not.toBe('skipped');
});

describe('the files', () => {
  async function project() {
    const path = scratch();
    const rows = windows((i) => ({ session_id: i >> 2 }));
    const inputs = [
      write(path, 'a.csv', csv(rows.slice(0, 300))),
      write(path, 'b.csv', csv(rows.slice(300))),
    ];
    const snapshot = path('bare');
    await splitFiles({ inputs, out: snapshot, assignmentsOnly: true, boundary: 'session' });
    const predictions = path('p.csv');
    await predictFiles({ snapshot, inputs, model: 'baseline', out: predictions });
    const out = path('out.csv');
    const commands = {
      predict: (more) => predictFiles({ snapshot, model: 'baseline', out, ...more }),
      drift: (more) => driftFiles({ snapshot, model: 'baseline', out, ...more }),
      folds: (more) => foldsFiles({ snapshot, out, ...more }),
      evaluate: (more) => evaluateFiles({ snapshot, predictions, by: ['device'], out, ...more }),
      audit: (more) => auditFiles({ snapshot, out, ...more }),
    };
    return { path, inputs, commands, out };
  }

  test('are found by content, whatever their names and order and whatever lies beside them', async () => {
    const { path, inputs, commands, out } = await project();
    write(path, 'moved/notes.txt', 'not data');
    renameSync(inputs[0], path('moved/z.bin'));
    renameSync(inputs[1], path('moved/a.csv'));
    await commands.predict({ inputs: [path('moved')] });
    expect(readFileSync(out, 'utf8')).toBe(readFileSync(path('p.csv'), 'utf8'));
  });

  test('are refused by every command if one is missing, longer, or changed in one cell', async () => {
    const { inputs, commands, out } = await project();
    const refused = async (given, file, words) => {
      for (const run of Object.values(commands)) {
        await expect(run({ inputs: given })).rejects.toMatchObject({
          code: 'input_mismatch',
          place: { file },
          message: expect.stringContaining(words),
        });
      }
    };
    await refused([inputs[0]], 'b.csv', 'was not found');
    writeFileSync(inputs[1], readFileSync(inputs[1], 'utf8').replace('ring', 'clip'));
    await refused(inputs, inputs[1], 'Its SHA-256 is not the one recorded');
    appendFileSync(inputs[0], '\n');
    await refused(inputs, inputs[0], 'bytes, not the');
    expect(existsSync(out)).toBe(false);
  });

  test('are asked for by name where they are needed', async () => {
    const { commands } = await project();
    const { audit, ...others } = commands;
    const options = expect.arrayContaining([{ name: 'inputs' }]);
    for (const run of Object.values(others))
      await expect(run({})).rejects.toMatchObject({ code: 'assignments_only', options });
    expect((await audit({})).warnings).toMatchObject([{ code: 'features_unchecked', options }]);
  });

  test('name their columns if a slice has none of them', async () => {
    const { inputs, commands } = await project();
    await expect(commands.evaluate({ inputs, by: ['devise'] })).rejects.toMatchObject({
      code: 'missing_column',
      message: expect.stringContaining('device'),
    });
  });

  test('are never replaced by the output', async () => {
    const { inputs, commands } = await project();
    const before = readFileSync(inputs[0], 'utf8');
    await expect(commands.predict({ inputs, out: inputs[0], force: true })).rejects.toMatchObject({
      code: 'output_exists',
    });
    expect(readFileSync(inputs[0], 'utf8')).toBe(before);
  });

  test('need a snapshot', async () => {
    const refusal = { code: 'conflicting_options' };
    await expect(
      evaluateFiles({ predictions: 'p.csv', inputs: ['a.csv'], out: 'out' }),
    ).rejects.toMatchObject(refusal);
    await expect(auditFiles({ train: 'a.csv', test: 'b.csv', inputs: ['a.csv'] })).rejects.toMatchObject(
      refusal,
    );
  });
});
