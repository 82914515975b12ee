import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import {
  applyCalibratorsToFiles,
  calibrateFiles,
  evaluateFiles,
  splitFiles,
} from '@chronosplit/workflows/internal';
import { describe, expect, test } from 'vitest';
import { readJson, scratch, sql } from '../../../test/support/files';
import { minute, windowsOf } from '../../../test/support/windows';
import { project, windows } from './project';

const codes = ({ warnings }) =>
  warnings.map(({ code }) => code).filter((code) => !/class_never|narrow|scores_inverted/.test(code));

describe('a model is scored on a snapshot whose unseen user it trained on', () => {
  const rows = windows(['ann', 'bo', 'cy', 'di']);
  async function story() {
    const own = project();
    await own.split('first', rows, { holdout: ['cy'] });
    await own.split('other', rows, { holdout: ['bo', 'cy'] });
    await own.record('first');
    // It is right for those it trained on, and wrong for Cy.
    const wrong = { a: 'b', b: 'a' };
    own.write(
      'p.csv',
      rows.map(({ user_id, label }, row_id) => ({
        row_id,
        prediction: user_id === 'cy' ? wrong[label] : label,
      })),
    );
    return own;
  }
  const gates = ['unseen.accuracy>=0.5'];

  test('without a record it passes its gate, and is called unchecked', async () => {
    const result = await (await story()).evaluate('p.csv', { snapshot: 'other', gates });
    expect(result).toMatchObject({ lineage: 'unchecked', gates: [{ value: 0.5, passed: true }] });
  });

  test('its record makes that an error with counts and examples', async () => {
    await expect(
      (await story()).evaluate('p.csv', { snapshot: 'other', record: 'card' }),
    ).rejects.toMatchObject({
      code: 'trained_rows',
      problem:
        'The model trained on, or over the times of, 14 rows of 1 user, such as "bo" at 2026-01-01T00:00:00Z (row_id 20). ' +
        'The model trained on users who are called unseen here: 20 rows of 1 user, such as "bo" at 2026-01-01T00:00:00Z (row_id 20).',
    });
  });

  test('with those rows dropped it gets its honest score', async () => {
    const { evaluate } = await story();
    expect(
      await evaluate('p.csv', { snapshot: 'other', record: 'card', dropTrained: true, gates }),
    ).toMatchObject({
      lineage: 'checked',
      droppedRows: { total: 20, trained: 14, notUnseen: 6 },
      ignoredRows: 34,
      unseen: { count: 20 },
      userCount: 3,
      gates: [{ value: 0, passed: false }],
    });
  });

  test('the stamp of predict finds it with no record', async () => {
    const { predict, evaluate } = await story();
    await predict('first', 'stamped.csv');
    await expect(evaluate('stamped.csv', { snapshot: 'other' })).rejects.toMatchObject({
      problem: expect.stringMatching(/called unseen here: \d+ rows of 1 user, such as "bo"/),
    });
  });
});

describe("labels are backfilled, and a later split tests the champion's training rows", () => {
  // Ann's first 80 windows get their labels late. Her last 20 trained from 80 to 93, and now test from 85 on.
  const ann = (isLabelled) =>
    windowsOf('ann', 100, (i) => ({
      label: isLabelled(i) ? 'ab'[i % 2] : '',
      x: i % 5,
      side: i % 3 ? 'l' : 'r',
    }));
  const others = windows(['bo', 'cy'], () => ({ side: 'l' }));
  async function story() {
    const own = project();
    await own.split('week-1', [...ann((i) => i >= 80), ...others]);
    // Other row ids: the backfill comes in another order.
    await own.split('week-2', [...others, ...ann(() => true)]);
    await own.record('week-1', 'champion');
    await own.predict('week-2', 'challenger.parquet');
    await own.predict('week-2', 'champion.parquet', own.command());
    return own;
  }
  const duel = { snapshot: 'week-2', against: 'champion.parquet' };

  test('an extension keeps them out of test, even for a champion that was refitted', async () => {
    const { split, record, constant, evaluate, path } = project();
    await split('week-1', [...ann((i) => i >= 80), ...others]);
    await split('week-2', [...others, ...ann(() => true)], { extend: path('week-1') });
    await record('week-1', 'champion', { trainedOn: 'train+validation' });
    constant('p.csv', 140);
    const result = await evaluate('p.csv', { snapshot: 'week-2', record: 'champion' });
    expect([result.lineage, result.seen.count, codes(result)]).toEqual(['checked', 6, []]);
  });

  test("the champion's record refuses the comparison", async () => {
    const { evaluate } = await story();
    await expect(
      evaluate('challenger.parquet', { ...duel, againstRecord: 'champion' }),
    ).rejects.toMatchObject({
      code: 'trained_rows',
      problem:
        'The second model trained on, or over the times of, 9 rows of 1 user, such as "ann" at 2026-01-01T01:25:00Z (row_id 125).',
    });
  });

  test('without it, the stamp of a command that was not fitted here proves nothing', async () => {
    const result = await (await story()).evaluate('challenger.parquet', duel);
    expect(result.lineage).toBe('unchecked');
    expect(result.lineageOf).toMatchObject({
      model: { lineage: 'checked' },
      against: { lineage: 'unchecked' },
    });
  });

  test('the rows are dropped for both models, also from slices', async () => {
    const { evaluate, path } = await story();
    const options = { ...duel, againstRecord: 'champion', dropTrained: true, by: ['side', 'user_id'] };
    const result = await evaluate('challenger.parquet', options);
    expect(result).toMatchObject({
      lineage: 'checked',
      droppedRows: { total: 9, trained: 9, notUnseen: 0 },
      overall: { count: 29 },
      against: { overall: { count: 29 } },
      afterTraining: { count: 6 },
    });
    expect(result.slices.map(({ value, count }) => `${value} ${count}`)).toEqual([
      'l 27',
      'r 2',
      'ann 6',
      'bo 3',
      'cy 20',
    ]);
    expect(codes(result)).toEqual(['trained_rows_dropped']);
    expect(readFileSync(path('out/report.html'), 'utf8')).toContain('Left out 9 rows for both models');
  });

  test("last week's predictions are refused, as their row ids are another snapshot's", async () => {
    const { predict, evaluate, path } = await story();
    await predict('week-1', 'old.parquet');
    await expect(evaluate('old.parquet', { snapshot: 'week-2', record: 'champion' })).rejects.toMatchObject({
      code: 'other_snapshot',
      place: { file: path('old.parquet') },
    });
  });
});

describe('on its own snapshot', () => {
  const tied = (i) => ({ bucket_start_ts: minute(i >> 2) });
  test.each([
    ['windows that touch', windows(), {}],
    ['instants', windows(), { window: '0s' }],
    ['tied instants', windows(undefined, tied), { window: '0s' }],
    ['overlapping windows', windows(), { window: '90s' }],
    ['a gap', windows(), { gap: '1m' }],
    ['global cuts', windows(), { strategy: 'global-time' }],
    ['given cuts', windows(), { cuts: [minute(10), minute(15)] }],
    ['excluded rows', windows(undefined, (i) => ({ x: i % 4 ? 1 : '' })), { critical: ['x'] }],
    ['a regression', windows(undefined, (i) => ({ label: i + 0.5 })), {}],
    ['one series', windows(['ann']), { singleUser: true, holdout: undefined, ignore: ['user_id'] }],
  ])('%s raise no error', async (_, rows, options) => {
    const { split, record, predict, evaluate } = project();
    await split('s', rows, options);
    await predict('s', 'p.csv');
    await record('s');
    await record('s', 'refit', { trainedOn: 'train+validation' });
    // One more row makes it another snapshot with the same cuts, whose records can be matched only by time.
    await split('twin', [...rows, { ...rows[0], label: '' }], options);
    await record('twin', 'twin-card');
    await record('twin', 'twin-refit', { trainedOn: 'train+validation' });
    for (const more of [
      { record: 'refit' },
      { record: 'twin-refit' },
      { record: 'card', split: 'validation' },
      { record: 'twin-card', split: 'validation' },
    ]) {
      const result = await evaluate('p.csv', { snapshot: 's', ...more });
      expect([result.lineage, codes(result).filter((code) => code !== 'record_differs')]).toEqual([
        'checked',
        [],
      ]);
    }
  });

  test('a model that was refitted on validation cannot be scored there, nor be after training so soon', async () => {
    const { split, record, constant, evaluate } = project();
    await split('s', windows());
    await record('s', 'card', { trainedOn: 'train+validation' });
    constant('p.csv', 60);
    for (const dropTrained of [false, true])
      await expect(
        evaluate('p.csv', { snapshot: 's', record: 'card', split: 'validation', dropTrained }),
      ).rejects.toMatchObject({
        code: 'trained_rows',
        message: expect.stringMatching(/6 rows of 2 users.*No other row is left/),
      });
    expect((await evaluate('p.csv', { snapshot: 's' })).afterTraining.count).toBe(12);
    expect((await evaluate('p.csv', { snapshot: 's', record: 'card' })).afterTraining.count).toBe(9);
  });
});

describe('a stamp', () => {
  test.each(['csv', 'jsonl', 'arrow'])('survives in %s', async (format) => {
    const { split, predict, evaluate } = project();
    const { id } = await split('s', windows());
    await predict('s', `p.${format}`);
    expect((await evaluate(`p.${format}`, { snapshot: 's' })).lineageOf).toEqual({
      model: { lineage: 'checked', stamps: [id.slice(0, 12)] },
    });
  });

  test('holds for a snapshot of the same windows with other features', async () => {
    const { split, predict, evaluate } = project();
    await split('s', windows());
    await split(
      'wider',
      windows(undefined, (i) => ({ y: i % 3 })),
    );
    await predict('s', 'p.csv');
    await predict('wider', 'q.csv');
    expect((await evaluate('q.csv', { snapshot: 'wider', against: 'p.csv' })).lineage).toBe('checked');
  });

  test('is refused for the same windows in another order', async () => {
    const { split, predict, evaluate } = project();
    await split('s', windows());
    await split('swapped', windows(['bo', 'ann', 'cy']));
    await predict('s', 'p.csv');
    await expect(evaluate('p.csv', { snapshot: 'swapped' })).rejects.toMatchObject({
      code: 'other_snapshot',
    });
  });

  test('proves nothing of validation rows whose labels the command was handed', async () => {
    const { split, predict, evaluate, command } = project();
    await split('s', windows());
    await predict('s', 'p.csv', command('{train}', '{validation}'));
    expect((await evaluate('p.csv', { snapshot: 's' })).lineage).toBe('checked');
    const result = await evaluate('p.csv', { snapshot: 's', split: 'validation' });
    expect([result.lineage, codes(result)]).toEqual(['unchecked', ['lineage_unknown']]);
  });

  test('doubts those rows for a model that was fitted elsewhere too, whatever its record says', async () => {
    const { split, predict, record, evaluate, command } = project();
    await split('s', windows());
    await record('s');
    await predict('s', 'p.csv', command('{validation}'));
    const lineageOn = async (name) =>
      (await evaluate('p.csv', { snapshot: 's', record: 'card', split: name })).lineage;
    expect([await lineageOn('test'), await lineageOn('validation')]).toEqual(['checked', 'unchecked']);
  });

  test('must be on every scored row, and be one', async () => {
    const { split, predict, evaluate, path } = project();
    await split('s', windows());
    await predict('s', 'p.csv');
    const text = readFileSync(path('p.csv'), 'utf8');
    writeFileSync(path('p.csv'), text.replace(/\w+:\w+:unseen/, ''));
    expect((await evaluate('p.csv', { snapshot: 's' })).lineage).toBe('unchecked');
    writeFileSync(path('p.csv'), text.replace(':unseen', ':fine'));
    await expect(evaluate('p.csv', { snapshot: 's' })).rejects.toMatchObject({ code: 'invalid_stamp' });
  });

  test("is checked beside another snapshot's record, with a warning", async () => {
    const { split, predict, record, evaluate } = project();
    await split('s', windows());
    await split('other', windows(), { gap: '1m' });
    await record('other');
    await predict('s', 'p.csv');
    expect(codes(await evaluate('p.csv', { snapshot: 's', record: 'card' }))).toEqual(['record_differs']);
  });

  test('is checked without a snapshot, for either model in any order', async () => {
    const { split, predict, evaluate, path } = project();
    await split(
      's',
      ['ann', 'bo', 'cy'].flatMap((user) =>
        windowsOf(user, 400, (i) => ({ bucket_start_ts: minute(60 * i), label: 'ab'[i % 2], x: i % 5 })),
      ),
    );
    await predict('s', 'p.parquet');
    const joined = `FROM '${path('p.parquet')}' JOIN '${path('s/assignments.parquet')}' USING (row_id)`;
    await sql(`COPY (SELECT row_id, label, prediction ${joined} ORDER BY row_id) TO '${path('plain.csv')}'`);
    await sql(`COPY (FROM '${path('p.parquet')}' ORDER BY row_id DESC) TO '${path('reversed.csv')}'`);
    const [{ trained, right }] = await sql(
      `SELECT count_if(split = 'train')::INT AS trained, avg((label = prediction)::INT) FILTER (split <> 'train') AS right ${joined}`,
    );
    expect(trained).toBeGreaterThan(0);
    await expect(evaluate('plain.csv', { against: 'reversed.csv' })).rejects.toMatchObject({
      code: 'trained_rows',
    });
    expect(await evaluate('plain.csv', { against: 'reversed.csv', dropTrained: true })).toMatchObject({
      lineage: 'unchecked',
      droppedRows: { trained },
      overall: { count: 640, accuracy: right },
    });
  });
});

describe('without a snapshot', () => {
  /** Ann and Bo trained over the minutes 0 to 14. */
  async function scoring(rows, options = {}, splitting = {}) {
    const own = project();
    await own.split('s', windows(splitting.singleUser ? ['ann'] : undefined), splitting);
    await own.record('s');
    own.write(
      'p.csv',
      rows.map((row) => ({ label: 'a', prediction: 'a', ...row })),
    );
    return own.evaluate('p.csv', { record: 'card', ...options });
  }
  const at = (user_id, minutes, more = {}) => ({ user_id, timestamp: minute(minutes), ...more });

  test('a window may start where training ends, and not a microsecond before', async () => {
    expect((await scoring([at('ann', 14), at('cy', 0), at('new', 0)])).lineage).toBe('checked');
    await expect(
      scoring([at('cy', 0), { user_id: 'ann', timestamp: '2026-01-01T00:13:59.999999Z' }]),
    ).rejects.toMatchObject({
      problem: expect.stringContaining(
        '1 row of 1 user, such as "ann" at 2026-01-01T00:13:59.999999Z (data row 2)',
      ),
    });
  });

  test('the last instant that trained is found', async () => {
    await expect(scoring([at('ann', 13)], {}, { window: '0s' })).rejects.toMatchObject({
      code: 'trained_rows',
    });
  });

  test('a user who trained is not unseen, however late the row, and with no times', async () => {
    for (const row of [at('bo', 9999, { unseen: true }), { user_id: 'bo', unseen: true }])
      await expect(scoring([row])).rejects.toMatchObject({ code: 'user_not_unseen' });
  });

  test('rows without a truth are not checked, and are counted apart from the dropped', async () => {
    const rows = [at('ann', 1, { label: '' }), at('ann', 2, { label: 'Mixed/Unknown' }), at('ann', 20)];
    expect((await scoring(rows)).lineage).toBe('checked');
    const result = await scoring([...rows, at('bo', 3, { prediction: 'b' })], { dropTrained: true });
    expect(result).toMatchObject({
      droppedRows: { total: 1 },
      overall: { count: 1, accuracy: 1 },
      userCount: 1,
    });
    expect(result.warnings.find(({ code }) => code === 'rows_without_truth').details).toEqual({ count: 2 });
  });

  test('a regression drops its rows too', async () => {
    const rows = [
      at('ann', 1, { label: 0.5, prediction: 0.5 }),
      at('ann', 20, { label: 1.5, prediction: 3.5 }),
    ];
    expect((await scoring(rows, { dropTrained: true })).overall).toMatchObject({ count: 1, mae: 2 });
  });

  test('rows without users are compared by time with a model of one series', async () => {
    const single = { singleUser: true, holdout: undefined };
    await expect(scoring([{ timestamp: minute(3) }], {}, single)).rejects.toMatchObject({
      code: 'trained_rows',
    });
    expect((await scoring([{ timestamp: minute(14) }], {}, single)).lineage).toBe('checked');
  });

  test.each([
    ['no times', [{ user_id: 'ann' }], {}, '`time`'],
    ['an unreadable time', [at('ann', 20), { user_id: 'bo', timestamp: 'yesterday' }], {}, 'readable time'],
    ['no users', [{ timestamp: minute(3) }], {}, '`user`'],
    ['users that may be renamed', [at('u1', 3)], {}, 'knows none of these users'],
    ['renamed users called unseen', [at('u1', 9999, { unseen: true })], {}, 'knows none of these users'],
    [
      'another column of times',
      [at('ann', 20, { bucket_start_ts: minute(3) })],
      { time: 'timestamp' },
      'same `time`',
    ],
    ['another column of users', [at('ann', 3, { carer: 'cy' })], { user: 'carer' }, 'same `user`'],
    ['a respelt user', [at('Ann', 3), at('bo', 20)], {}, '"Ann" may be its "ann"'],
    ['times in another zone', [at('ann', 60)], { timezone: 'Europe/Berlin' }, '`timezone`'],
  ])('%s leave it unchecked, and a warning says why', async (_, rows, options, why) => {
    const { lineage, warnings } = await scoring(rows, options);
    expect(lineage).toBe('unchecked');
    expect(warnings[0]).toMatchObject({ code: 'lineage_unknown', message: expect.stringContaining(why) });
  });

  test.each([
    ['no users', [{ timestamp: minute(14) }], {}],
    ['other names', [at('u1', 14)], {}],
    ['another zone', [at('ann', 14 + 26 * 60)], { timezone: 'Europe/Berlin' }],
  ])('rows after all training are checked with %s', async (_, rows, options) => {
    expect((await scoring(rows, options)).lineage).toBe('checked');
  });

  test('rows before training, and new users called seen, are warnings', async () => {
    const result = await scoring([at('ann', -5, { unseen: false }), at('cy', 3, { unseen: false })]);
    expect([result.lineage, codes(result)]).toEqual([
      'checked',
      ['scored_before_training', 'seen_user_is_new'],
    ]);
  });
});

test('a snapshot whose users are another column is not checked by their names', async () => {
  const { split, record, constant, evaluate } = project();
  const rows = windows().map((row) => ({ ...row, device: `${row.user_id}-phone` }));
  await split('s', rows);
  await split('devices', rows, { user: 'device', holdout: ['ann-phone'] });
  await record('s');
  constant('p.csv', 60);
  const result = await evaluate('p.csv', { snapshot: 'devices', record: 'card' });
  expect([result.lineage, codes(result)]).toEqual(['unchecked', ['lineage_unknown']]);
});

test('a snapshot whose times are another column is not checked by them', async () => {
  const { split, record, constant, evaluate } = project();
  // Uploads came a day late and in reverse, so the last uploads are the first windows.
  const rows = windows(undefined, (i) => ({ uploaded: minute(1440 - i) }));
  await split('s', rows);
  await split('uploads', rows, { time: 'uploaded' });
  await record('s');
  constant('p.csv', 60);
  const result = await evaluate('p.csv', { snapshot: 'uploads', record: 'card' });
  expect([result.lineage, codes(result)]).toEqual(['unchecked', ['lineage_unknown']]);
});

test.each(['per-user', 'global-time'])(
  'along weekly %s extensions every earlier model is clear',
  async (strategy) => {
    const { path, split, record, constant, evaluate } = project();
    // Rows come by user, so each week renumbers them. Di joins late.
    const until = (count) =>
      ['ann', 'bo', 'cy', 'di'].flatMap((user) =>
        windowsOf(user, count, (i) => ({ label: 'ab'[i % 2], x: i % 5 })).slice(user === 'di' ? 20 : 0),
      );
    await split('week-1', until(20), { strategy });
    await split('week-2', until(40), { strategy, extend: path('week-1') });
    await split('week-3', until(60), { strategy, extend: path('week-2') });
    constant('p.csv', 220);
    const warned = [];
    for (const week of ['week-1', 'week-2']) {
      await record(week, `${week}-card`, { trainedOn: 'train+validation' });
      const result = await evaluate('p.csv', { snapshot: 'week-3', record: `${week}-card` });
      expect(result.lineage).toBe('checked');
      warned.push(codes(result));
    }
    expect(warned).toEqual([['seen_user_is_new'], []]);
  },
);

test('a file that is counted twice for its crowded scores drops its rows once', async () => {
  const { path, split, record, evaluate } = project();
  await split('s', windows());
  await record('s');
  // The 1,000 rows that trained would spoil a perfect ranking.
  await sql(`COPY (SELECT 'ann' AS user_id, TIMESTAMPTZ '2026-01-01' + to_minutes(if(range < 1000, 0, 99)) AS timestamp,
    (range >= 1100000 OR range < 1000)::INT AS label, if(range < 600000, range / 700000, 0.95 + range * 1e-15) AS p_1
    FROM range(1200000)) TO '${path('p.parquet')}'`);
  const result = await evaluate('p.parquet', { record: 'card', dropTrained: true });
  expect(result).toMatchObject({
    droppedRows: { total: 1000, trained: 1000 },
    overall: { count: 1_199_000, rocAuc: 1 },
  });
  expect([result.approximateRanks, codes(result)]).toEqual([undefined, ['trained_rows_dropped']]);
});

test.each([
  [{ againstRecord: 'card' }, 'conflicting_options'],
  [{ dropTrained: true }, 'conflicting_options'],
  [{ record: 's' }, 'not_a_record'],
  [{ record: 's/manifest.json' }, 'not_a_record'],
  [{ record: 'model.bin' }, 'not_a_record'],
])('%j is refused', async (options, code) => {
  const { split, constant, evaluate } = project();
  await split('s', windows());
  constant('p.csv', 60);
  await expect(evaluate('p.csv', { snapshot: 's', ...options })).rejects.toMatchObject({ code });
});

describe('calibrate', () => {
  /** The record's model trained on Ann and Bo, and the snapshot `other` holds Bo out. */
  async function story(recording = {}) {
    const own = project();
    await own.split('first', windows());
    await own.split('other', windows(), { holdout: ['bo'] });
    await own.record('first', 'card', recording);
    const scores = windows().map((_, row_id) => ({ row_id, p_a: 0.8, p_b: 0.2 }));
    own.write('p.csv', scores);
    const calibrate = (snapshot, options = {}) =>
      calibrateFiles({
        predictions: own.path('p.csv'),
        snapshot: own.path(snapshot),
        record: own.path('card'),
        out: own.path('out'),
        force: true,
        ...options,
      });
    return { ...own, scores, calibrate };
  }

  test('refuses or drops the test rows that leak, before and after', async () => {
    const { calibrate, path } = await story();
    expect((await calibrate('other', { record: undefined })).lineage).toBe('unchecked');
    await expect(calibrate('other')).rejects.toMatchObject({ code: 'trained_rows' });
    const result = await calibrate('other', { dropTrained: true });
    const evaluated = { lineage: 'checked', overall: { count: 6 }, unseen: null };
    expect(result).toMatchObject({
      lineage: 'checked',
      droppedRows: { total: 20 },
      before: evaluated,
      after: evaluated,
    });
    expect(codes(result).filter((code) => code === 'trained_rows_dropped')).toHaveLength(1);
    const hashOf = (name) =>
      createHash('sha256')
        .update(readFileSync(path(name)))
        .digest('hex');
    expect(result.predictions).toMatchObject([{ name: 'p.csv', sha256: hashOf('p.csv') }]);
    expect(readJson(path('out/after/provenance.json'))).toMatchObject({
      predictions: result.predictions,
      calibrators: { sha256: hashOf('out/calibrators.json') },
    });
  });

  test('fits on no validation row that trained', async () => {
    const { calibrate, write, scores, path } = await story({ trainedOn: 'train+validation' });
    for (const dropTrained of [false, true])
      await expect(calibrate('first', { dropTrained })).rejects.toThrow(
        /fitted on the validation set.*6 rows of 2 users/,
      );
    // With Bo held out, Ann's validation rows trained and Cy's did not. Hers are no longer even read.
    write(
      'p.csv',
      scores.filter(({ row_id }) => row_id < 14 || row_id > 16),
    );
    const { warnings } = await calibrate('other', { dropTrained: true });
    expect(warnings.map(({ message }) => message)).toContainEqual(
      expect.stringContaining('In the validation set: Left out 3 rows'),
    );
    expect(readJson(path('out/calibrators.json')).users).toMatchObject([{ user: 'ann' }, { user: 'cy' }]);
  });

  test('reads the stamp, which its calibrated predictions keep', async () => {
    const { calibrate, predict, evaluate, path } = await story();
    await predict('first', 'stamped.csv');
    const stamped = { predictions: path('stamped.csv'), record: undefined };
    await expect(calibrate('other', stamped)).rejects.toMatchObject({ code: 'user_not_unseen' });
    expect((await calibrate('first', stamped)).lineage).toBe('checked');
    await applyCalibratorsToFiles({
      predictions: stamped.predictions,
      calibrators: path('out/calibrators.json'),
      out: path('applied.parquet'),
    });
    expect((await evaluate('applied.parquet', { snapshot: 'first' })).lineage).toBe('checked');
  });
});

test('--force never replaces a record that is being read', async () => {
  const { split, record, constant, evaluate, path } = project();
  await split('s', windows());
  await record('s');
  constant('p.csv', 60);
  await expect(evaluate('p.csv', { snapshot: 's', record: 'card', out: path('card') })).rejects.toMatchObject(
    {
      code: 'output_exists',
    },
  );
});

test('results hold the hash of the predictions', async () => {
  const path = scratch({ 'p.csv': 'label,prediction\na,a\n', 'q.csv': 'prediction\na\n' });
  const result = await evaluateFiles({
    predictions: path('p.csv'),
    against: path('q.csv'),
    out: path('out'),
  });
  // From sha256sum.
  const hashes = {
    predictions: [
      {
        name: 'p.csv',
        bytes: 21,
        sha256: '967bd25dfb850bfc8ff20682f95f22f5086c8cb851c99674ec53b4f638e97461',
      },
    ],
    againstPredictions: [
      {
        name: 'q.csv',
        bytes: 13,
        sha256: 'da6c8dd299487a44c9f6e1d560216cb262392585118815dd14303c140cff2922',
      },
    ],
  };
  expect(result).toMatchObject(hashes);
  expect(readJson(path('out/provenance.json'))).toMatchObject(hashes);
});

describe.each([0, 3, 5, 6])('two random splits of seed %i', (seed) => {
  test('drop just the rows that a join of their assignments finds', async () => {
    const { path, record, constant, evaluate } = project();
    const pick = (salt, ...choices) => choices[(seed >> salt) % choices.length];
    const data = (name, late, order) =>
      sql(`COPY (SELECT 'u' || (hash(i, ${seed}) % 9) AS user_id, to_timestamp(1.7e9 + 30 * (hash(i, ${seed}, 1) % 400)) AS timestamp,
        CASE WHEN ${late} THEN NULL ELSE ['a', 'b'][1 + i % 2] END AS label, nullif(i % 11, 0) AS x
        FROM range(3000) rows(i) ORDER BY ${order}) TO '${path(name)}'`);
    await data('a.parquet', 'epoch(timestamp) < 1.7e9 + 9000 AND hash(user_id) % 2 = 0', 'i');
    await data('b.parquet', 'false', 'hash(i)');
    const split = (name, options) =>
      splitFiles(
        {
          inputs: [path(`${name}.parquet`)],
          out: path(name),
          policyVersion: 'own',
          critical: ['x'],
          window: pick(0, '0s', '45s'),
          ...options,
        },
        { knownVersions: [] },
      );
    await split('a', { holdout: ['u0', 'u1'] });
    await split('b', { holdout: ['u1', 'u2'], strategy: pick(1, 'per-user', 'global-time') });
    const trainedOn = pick(2, 'train', 'train+validation');
    await record('a', 'card', { trainedOn });
    constant('p.csv', 3000);
    const [expected] = await sql(`
      WITH fitted AS (FROM '${path('a/assignments.parquet')}' WHERE contains('${trainedOn}', split)),
      tested AS (
        SELECT unseen AND "user" IN (SELECT "user" FROM fitted) AS called_unseen,
          EXISTS (FROM fitted f WHERE f."user" = t."user" AND f.start <= t.start)
          AND EXISTS (FROM fitted f WHERE f."user" = t."user" AND (f.start >= t.start OR f."end" > t.start)) AS inside
        FROM '${path('b/assignments.parquet')}' t WHERE split = 'test')
      SELECT count_if(inside)::INT AS trained, count_if(called_unseen AND NOT inside)::INT AS "notUnseen",
        count_if(NOT (inside OR called_unseen))::INT AS kept FROM tested`);
    const { droppedRows, overall } = await evaluate('p.csv', {
      snapshot: 'b',
      record: 'card',
      dropTrained: true,
    });
    expect({ trained: droppedRows.trained, notUnseen: droppedRows.notUnseen, kept: overall.count }).toEqual(
      expected,
    );
    expect(droppedRows.total).toBeGreaterThan(0);
  });
});
