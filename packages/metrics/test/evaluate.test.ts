import { evaluate } from '@chronosplit/metrics/internal';
import { describe, expect, test } from 'vitest';
import { names, pairs, refusal, toRows } from './support';

const codes = ({ warnings }) => warnings.map(({ code }) => code);

describe('scores', () => {
  test('truths [0, 1] against predictions [1, 0] score F1 0', () => {
    expect(evaluate(pairs([0, 1], [1, 0])).overall).toMatchObject({ accuracy: 0, macroF1: 0, weightedF1: 0 });
  });

  test('a perfect one-class slice scores 1 and keeps the full confusion axes', () => {
    const rows = toRows({
      label: [...'abc'],
      prediction: [...'acb'],
      unseen: [1, 0, 0],
      user_id: [...'xyy'],
    });
    const { unseen, users } = evaluate(rows);
    expect(unseen.macroF1).toBe(1);
    expect(unseen.confusion.map(String)).toEqual(['1,0,0', '0,0,0', '0,0,0']);
    expect(unseen.perClass[1]).toMatchObject({
      label: 'b',
      precision: null,
      recall: null,
      f1: null,
      support: 0,
    });
    expect(users[0]).toMatchObject({ user: 'x', unseen: true, macroF1: 1, confusion: [[0, 0, 1]] });
    expect(users[0].perClass).toHaveLength(1);
  });

  test('a class that is only predicted lowers macro F1, with a warning', () => {
    const result = evaluate(pairs([...'aaaa'], [...'aaab']));
    expect(result.overall.macroF1).toBe(3 / 7);
    expect(codes(result)).toContain('unknown_class');
  });

  test('labels foo, 101 and __proto__ work together', () => {
    const labels = ['foo', '101', '__proto__'];
    const rows = toRows({ label: labels, prediction: ['foo', 101, 'foo'], user_id: labels });
    const { classes, overall, gates } = evaluate(rows, { gates: ['overall.perClass.__proto__.support==1'] });
    expect(classes).toEqual(['101', '__proto__', 'foo']);
    expect(overall.perClass.map(({ f1 }) => f1)).toEqual([1, 0, 2 / 3]);
    expect(gates[0].passed).toBe(true);
  });

  test('an abstention is a miss, a false positive for none, and rejected', () => {
    const { overall, classes } = evaluate(pairs([...'aabb'], ['a', '', 'b', 'pass']), {
      rejectLabel: 'pass',
    });
    expect(classes).toEqual(['a', 'b']);
    expect(overall).toMatchObject({ macroF1: 2 / 3, rejectRate: 0.5, abstentions: [1, 1] });
    expect(overall.accepted).toMatchObject({ count: 2, accuracy: 1 });
  });

  test('a row abstains when the reject label is its most probable', () => {
    const { overall } = evaluate([{ label: 'a', p_a: 0.2, p_b: 0.1, 'p_Mixed/Unknown': 0.7 }]);
    expect(overall.abstentions).toEqual([1, 0]);
  });

  test('a single row is enough, and what it cannot support is null', () => {
    const result = evaluate(pairs(['a'], ['a']));
    expect(result).toMatchObject({ seen: null, unseen: null, users: [] });
    expect(result.overall).toMatchObject({
      macroF1: 1,
      rejectCurve: null,
      calibration: { ece: null, brier: null },
    });
  });

  test('a user with rows in both cohorts has one entry per cell', () => {
    const [user] = evaluate(
      toRows({ label: [...'aba'], prediction: [...'aba'], user_id: [1, 1, 1], unseen: [0, 0, 1] }),
    ).users;
    expect(user.unseen).toBeNull();
    expect(user.confusion.map(String)).toEqual(['0,0,2', '1,1,1']);
  });
});

describe('confidence', () => {
  const confident = (confidence, prediction = confidence.map(() => 'a')) =>
    toRows({ label: confidence.map(() => 'a'), prediction, confidence });

  test('a probability of 1.0 is in the last bin, 0 in the first, and an edge in the lower', () => {
    const { curve } = evaluate(confident([1, 0, 0.1, 0.30000000000000004, 0.9])).overall.calibration;
    expect(curve.map(({ count }) => count)).toEqual([2, 0, 1, 0, 0, 0, 0, 0, 1, 1]);
    expect(curve[8].meanConfidence).toBe(0.9);
  });

  test('a confidence at the threshold is accepted, in the reject rate and on its curve', () => {
    const rows = confident([0.29, 0.55, 0.57, 1], [...'baab']);
    const { rejectRate, rejectCurve } = evaluate(rows).overall;
    expect(rejectRate).toBe(0.25);
    expect([29, 30, 55, 57, 58, 100].map((at) => rejectCurve[at].rejectRate)).toEqual([
      0, 0.25, 0.25, 0.5, 0.75, 0.75,
    ]);
    expect(rejectCurve[55]).toEqual({ threshold: 0.55, rejectRate: 0.25, accuracy: 2 / 3 });
    expect(evaluate(rows, { rejectThreshold: 0.6 }).overall.rejectRate).toBe(0.75);
  });

  test('log loss floors a probability at 1e-15', () => {
    expect(evaluate([{ label: 'a', p_a: 0, p_b: 1 }]).overall.calibration.logLoss).toBeCloseTo(
      34.5387763949,
      9,
    );
  });
});

describe('input', () => {
  test('a stray p_ column is named when it spoils the sum', () => {
    expect(() => evaluate([{ label: 'a', p_a: 0.9, p_b: 0.1, p_value: 0.3 }])).toThrow(
      'They come from "p_a", "p_b", "p_value".',
    );
  });

  test('[0.2, 0.3] is refused, not renormalised', () => {
    const error = refusal(() => evaluate([{ label: 'a', p_a: 0.2, p_b: 0.3 }]));
    expect(error).toMatchObject({ code: 'invalid_probability_sum', place: { rowId: 0 } });
  });

  test.each([
    ['invalid_probability', 'p_b', 1.5],
    ['invalid_probability', 'p_a', 'high'],
    ['invalid_confidence', 'confidence', 80],
    ['missing_user', 'user_id', null],
    ['invalid_flag', 'unseen', 'maybe'],
    ['invalid_time', 'timestamp', 'noon'],
  ])('%s names the cell in %s', (code, column, value) => {
    const row = { label: 'a', p_a: 1, p_b: 0, confidence: 1, user_id: 1, unseen: 0, timestamp: '2026-01-01' };
    const error = refusal(() => evaluate([{ label: null }, row, { ...row, [column]: value }]));
    expect(error).toMatchObject({ code, place: { rowId: 2, column, value: value && String(value) } });
  });

  test('predictions and columns match classes by value or case when only one fits', () => {
    expect(evaluate(pairs([1, true], ['1.0', 'True'])).overall.accuracy).toBe(1);
    expect(evaluate([{ label: 1, 'p_1.0': 0.9, 'p_0.0': 0.1 }]).overall.accuracy).toBe(1);
    expect(evaluate(pairs(['007', '7'], ['7.0', '7'])).classes).toEqual(['007', '7', '7.0']);
  });

  test('probability columns may be named after their classes', () => {
    const result = evaluate([{ obs: 'F', VF: 0.4, F: 0.6 }], { label: 'obs', probabilities: ['VF', 'F'] });
    expect(result.overall).toMatchObject({ accuracy: 1, calibration: { brier: 0.32 } });
  });

  test('rows with no truth are left out, with a warning', () => {
    const result = evaluate(pairs(['a', '', 'Mixed/Unknown'], [...'aaa']));
    expect(result.overall.count).toBe(1);
    expect(result.warnings[0]).toMatchObject({ code: 'rows_without_truth', details: { count: 2 } });
  });

  test.each([
    ['too_many_classes', pairs(names(2001), names(2001))],
    ['too_many_classes', pairs(Array(2001).fill('a'), names(2001))],
    ['ambiguous_column', [{ label: 1, p_1: 0.5, 'p_1.0': 0.5 }]],
    ['missing_column', [{ label: 1 }]],
    ['nothing_to_score', []],
  ])('refuses with %s', (code, rows) => {
    expect(refusal(() => evaluate(rows)).code).toBe(code);
  });
});

describe('intervals', () => {
  const rows = (userCount, dayCount) =>
    names(60).map((_, i) => ({
      label: i % 2,
      prediction: i % 7 ? i % 2 : 0,
      user_id: i % userCount,
      timestamp: `2026-01-0${1 + Math.floor((i * dayCount) / 60)}`,
    }));

  test.each([
    [5, 6, { unit: 'user', units: 5 }, []],
    [2, 6, { unit: 'user', units: 2 }, []],
    [1, 6, { unit: 'day', units: 6 }, []],
    [1, 1, { unit: 'row', units: 60 }, ['narrow_interval']],
  ])('%i users on %i days leave out one at a time of %o', (users, days, expected, warnings) => {
    const result = evaluate(rows(users, days));
    expect(result.overall.intervals).toMatchObject(expected);
    expect(codes(result)).toEqual(warnings);
  });

  test.each([
    [5, 6],
    [1, 6],
    [1, 1],
  ])('a model differs from itself by exactly 0, matched by row_id (%i users, %i days)', (users, days) => {
    const table = rows(users, days).map((row, row_id) => ({ ...row, row_id }));
    const { difference } = evaluate(table, { against: table.toReversed() });
    expect(difference.overall).toMatchObject({ macroF1: 0, intervals: { macroF1: { low: 0, high: 0 } } });
  });

  test('a second model must have the same rows and labels', () => {
    const table = toRows({ row_id: [5, 9], label: [...'ab'], prediction: [...'ab'] });
    const refuse = (against) => refusal(() => evaluate(table, { against }));
    expect(refuse([table[0], { ...table[1], row_id: 7 }]).problem).toContain(
      '1 missing row (row_id "9"); 1 unknown row (row_id "7")',
    );
    expect(refuse(pairs(['a'], ['a'])).code).toBe('row_mismatch');
    expect(refuse(pairs([...'aa'], [...'aa']))).toMatchObject({
      code: 'label_mismatch',
      place: { rowId: 1 },
    });
  });
});
