import { existsSync, readFileSync } from 'node:fs';
import { evaluateFiles } from '@chronosplit/workflows/internal';
import { describe, expect, test } from 'vitest';
import { csv, readJson, scratch, sql } from '../../../test/support/files';
import { minute } from '../../../test/support/windows';

const ROWS = [
  { user_id: 'ann', unseen: false, label: 'sit', p_sit: 0.9, p_walk: 0.1 },
  { user_id: 'ann', unseen: false, label: 'walk', p_sit: 0.2, p_walk: 0.8 },
  { user_id: 'bo', unseen: true, label: 'walk', p_sit: 0.5, p_walk: 0.5 },
  { user_id: 'bo', unseen: true, label: 'sit', p_sit: 0.7, p_walk: 0.3 },
];

async function score(rows, options = {}, otherRows = undefined) {
  const path = scratch({ 'p.csv': csv(rows), ...(otherRows && { 'other.csv': csv(otherRows) }) });
  const against = otherRows && path('other.csv');
  await evaluateFiles({ predictions: path('p.csv'), out: path('out'), against, ...options });
  return readJson(path('out/metrics.json'));
}

const changed = (rows, at, change) => rows.map((row, index) => (index === at ? { ...row, ...change } : row));

describe('predictions with their own labels', () => {
  test('are scored overall, by cohort and by user', async () => {
    const { classes, overall, seen, unseen, users } = await score(ROWS);
    expect(classes).toEqual(['sit', 'walk']);
    expect(overall).toMatchObject({
      count: 4,
      accuracy: 0.75,
      rejectRate: 0.25,
      confusion: [
        [2, 0],
        [1, 1],
      ],
    });
    expect(overall.calibration.brier).toBe(0.195);
    expect([seen.accuracy, unseen.accuracy]).toEqual([1, 0.5]);
    expect(users).toMatchObject([
      { user: 'ann', unseen: false, macroF1: 1 },
      { user: 'bo', unseen: true, accuracy: 0.5 },
    ]);
  });

  test('take their reject threshold from the options', async () => {
    expect((await score(ROWS, { rejectThreshold: 0.75 })).overall.rejectRate).toBe(0.5);
  });

  test('may have labels foo, 101 and __proto__, abstain, or lack a truth', async () => {
    const pairs = [
      ['foo', 'foo'],
      ['101', '101.0'],
      ['__proto__', 'Mixed/Unknown'],
      ['', 'foo'],
    ];
    const { classes, overall, users, warnings } = await score(
      pairs.map(([label, prediction]) => ({ label, prediction })),
    );
    expect(classes).toEqual(['101', '__proto__', 'foo']);
    expect(overall).toMatchObject({ count: 3, accuracy: 2 / 3, abstentions: [0, 1, 0] });
    expect(users).toEqual([]);
    expect(warnings[0]).toMatchObject({ code: 'rows_without_truth', details: { count: 1 } });
  });

  test('give the same bytes in any row order and format', async () => {
    const path = scratch();
    const rows = `SELECT i % 7 AS user_id, i % 7 < 2 AS unseen, hash(i) % 3 AS label,
      (hash(i, 1) % 500)::DOUBLE / 1001 AS p_0, (hash(i, 2) % 500)::DOUBLE / 1001 AS p_1, 1 - p_0 - p_1 AS p_2,
      to_timestamp(1.7e9 + i * 200) AS timestamp FROM range(5000) rows(i)`;
    const outputs = [];
    for (const [name, order] of [
      ['a.parquet', 'i'],
      ['b.parquet', 'p_0'],
      ['c.csv', 'i DESC'],
      ['d.jsonl', 'p_1'],
    ]) {
      await sql(`COPY (${rows} ORDER BY ${order}) TO '${path(name)}'`);
      await evaluateFiles({ predictions: path(name), out: path(`${name}.out`) });
      const read = (file) => readFileSync(path(`${name}.out/${file}`), 'utf8');
      expect(read('report.html')).toContain(name);
      outputs.push([read('metrics.json'), read('summary.json'), read('report.html').replaceAll(name, '')]);
    }
    expect(JSON.parse(outputs[0][0]).overall.count).toBe(5000);
    for (const output of outputs.slice(1)) expect(output).toEqual(outputs[0]);
  });

  test('have no interval for a cohort of one user, whose days say nothing of other users', async () => {
    const rows = Array.from({ length: 21 }, (_, i) => ({
      user_id: i % 7,
      unseen: i % 7 === 0,
      timestamp: minute(1440 * (i % 3)),
      label: 'a',
      prediction: 'a',
    }));
    const { seen, unseen } = await score(rows);
    expect(seen.intervals).toMatchObject({ unit: 'user', units: 6 });
    expect(unseen.intervals).toBeNull();
  });

  test('list each of 20,000 users once', async () => {
    const rows = Array.from({ length: 20_000 }, (_, i) => ({
      user_id: `u${i}`,
      label: 'a',
      prediction: 'a',
    }));
    expect(new Set((await score(rows)).users.map(({ user }) => user)).size).toBe(20_000);
  });

  test('may have a space after each comma of the header', async () => {
    expect((await score([{ label: 'a', ' p_a': 0.6, ' p_b': 0.4 }])).classes).toEqual(['a', 'b']);
  });

  test('warn of a label that is spelt two ways, or has no probability', async () => {
    const { warnings } = await score(changed(ROWS, 0, { label: 'SIT' }));
    expect(warnings.slice(0, 2)).toMatchObject([
      { code: 'similar_labels', details: { labels: ['SIT', 'sit'] } },
      { code: 'class_without_probability', details: { classes: ['SIT'] } },
    ]);
  });

  test('carry the name in their column `model`', async () => {
    expect((await score(ROWS.map((row) => ({ ...row, model: 'baseline' })))).model).toBe('baseline');
  });
});

describe('bad input', () => {
  test.each([
    ['invalid_probability', 'p_walk', 'high', 'high'],
    ['invalid_probability', 'p_walk', '', null],
    ['invalid_probability', 'p_sit', '50', '50'],
    ['invalid_flag', 'unseen', 'maybe', 'maybe'],
    ['missing_user', 'user_id', '', null],
  ])('%s names the file, row, column %s and value "%s"', async (code, column, cell, value) => {
    const place = { file: expect.stringMatching(/p\.csv$/), row: 3, column, value };
    await expect(score(changed(ROWS, 2, { [column]: cell }))).rejects.toMatchObject({ code, place });
  });

  test('a null among 32-bit floats is found deep in a file, and nothing is written', async () => {
    const path = scratch();
    await sql(
      `COPY (SELECT 'a' AS label, if(i = 4500, NULL, 0.25)::FLOAT AS p_a, 0.75::FLOAT AS p_b FROM range(5000) rows(i)) TO '${path('p.parquet')}'`,
    );
    await expect(evaluateFiles({ predictions: path('p.parquet'), out: path('out') })).rejects.toMatchObject({
      code: 'invalid_probability',
      place: { row: 4501, column: 'p_a', value: null },
    });
    expect(existsSync(path('out'))).toBe(false);
  });

  test.each([
    ['invalid_gate', { gates: ['unseen.macroF2>0'] }],
    ['conflicting_options', { gates: ['difference.overall.accuracy>0'] }],
    ['conflicting_options', { split: 'validation' }],
    ['missing_column', { label: 'truth' }],
  ])('%s for %j', async (code, options) => {
    await expect(score(ROWS, options)).rejects.toMatchObject({ code });
  });

  test('predictions with a row_id and no label ask for the snapshot', async () => {
    await expect(score([{ row_id: 0, prediction: 'a' }])).rejects.toThrow('`snapshot`');
  });
});

describe('a second model', () => {
  const first = ROWS.map((row, row_id) => ({ row_id, ...row }));
  const second = [3, 2, 1, 0].map((row_id) => ({
    row_id,
    p_sit: row_id === 0 ? 1 : 0,
    p_walk: row_id === 0 ? 0 : 1,
  }));

  test('is paired by row_id, and gates can test the difference', async () => {
    const { against, difference, gates } = await score(
      first,
      { gates: ['difference.overall.accuracy>0'] },
      second,
    );
    expect(against.overall.confusion).toEqual([
      [1, 1],
      [0, 2],
    ]);
    expect(difference.overall.rejectRate).toBe(0.25);
    expect(gates).toMatchObject([{ value: 0, passed: false }]);
  });

  test('is paired by position if either has no row_id', async () => {
    const other = ['sit', 'sit', 'sit', 'sit'].map((prediction) => ({ prediction }));
    expect((await score(first, {}, other)).difference.seen.accuracy).toBe(0.5);
  });

  test.each([
    ['invalid_probability', changed(second, 0, { p_sit: 'x' }), { row: 1, column: 'p_sit', value: 'x' }],
    [
      'label_mismatch',
      second.map((row) => ({ ...row, label: 'sit' })),
      { row: 2, column: 'label', value: 'sit' },
    ],
    ['row_mismatch', second.slice(1), {}],
  ])('has its own file named in %s', async (code, other, place) => {
    await expect(score(first, {}, other)).rejects.toMatchObject({
      code,
      place: { file: expect.stringMatching(/other\.csv$/), ...place },
    });
  });
});
