import { calibrate, parseCalibrators } from '@chronosplit/calibration/internal';
import { seededRandom } from '@chronosplit/core/internal';
import { tableFromJSON } from 'apache-arrow';
import { describe, expect, test } from 'vitest';
import { fitCalibrator } from '../src/calibrator';
import answers from './answers/fits.json';
import { at, CLASSES, logLoss, plantedUser, withCode } from './windows';

const json = (rows, options) => JSON.stringify(calibrate(rows, options).calibrators);
const rows = [...plantedUser('bold', 3), ...plantedUser('shy', 0.4), ...plantedUser('new', 1, 100)];
const certain = (label) => Object.fromEntries(CLASSES.map((name) => [`p_${name}`, name === label ? 1 : 0]));
const change = (split, edit, from = rows) =>
  from.map((row) => (row.split === split ? { ...row, ...edit(row) } : row));

describe.each(answers.cases)('$name', (answer) => {
  const validation = answer.probabilities.map((row, i) => ({
    user_id: 'u',
    timestamp: at(i),
    split: 'validation',
    label: answer.truth[i],
    ...Object.fromEntries(row.map((p, k) => [`p_${k}`, p])),
  }));

  test.each([
    ['temperature', 'SciPy', 6],
    ['isotonic', 'scikit-learn', 9],
  ])('%s agrees with %s', (method, _source, digits) => {
    const file = calibrate(validation, { method }).calibrators.toJSON();
    const sample = {
      classCount: file.classes.length,
      probabilities: Float64Array.from(answer.probabilities.flat()),
      truth: Int32Array.from(answer.truth),
    };
    // The guard may prefer a shared curve, which scikit-learn does not have.
    const calibrator = method === 'isotonic' ? fitCalibrator(method, sample) : file.global.calibrator;
    const calibrators = parseCalibrators({ ...file, global: { calibrator, weight: 1 } });
    expect(answer.probes.map((probe) => calibrators.applyRow('u', probe))).toEqual(
      answer[method].map((row) => row.map((p) => expect.closeTo(p, digits))),
    );
  });

  test('300 copies of each row, enough to start from a subsample, give the same temperature', () => {
    const { global } = calibrate(Array(300).fill(validation).flat()).calibrators.toJSON();
    expect(global.calibrator.temperature).toBeCloseTo(answer.bestTemperature, 5);
  });
});

describe.each(['temperature', 'isotonic'])('%s', (method) => {
  test('users with different planted temperatures keep their own, which beat the global one', () => {
    const many = [...plantedUser('bold', 4, 20_000), ...plantedUser('shy', 0.4, 20_000)];
    const { calibrators } = calibrate(many, { method });
    for (const user of ['bold', 'shy']) {
      const held = many.filter((row) => row.user_id === user && row.split === 'test');
      expect(calibrators.choiceFor(user)).toMatchObject({ uses: 'own', reason: 'better' });
      expect(logLoss(held, calibrators)).toBeLessThan(logLoss(held, calibrators, () => 'stranger'));
    }
  });

  test('test labels, test probabilities and unseen users leave no trace, while validation does', () => {
    const unseen = plantedUser('unseen', 5, 50).map((row) => ({ ...row, split: 'test' }));
    const original = json(rows, { method });
    for (const edit of [() => ({ label: '0 only in test' }), () => certain('a'), () => ({ p_a: null })]) {
      expect(json([...unseen, ...change('test', edit)], { method })).toBe(original);
    }
    const relabelled = rows.with(1500, { ...rows[1500], label: rows[1500].label === 'a' ? 'b' : 'a' });
    expect(json(relabelled, { method })).not.toBe(original);
  });

  test('the order of rows and columns changes no byte, also with tied times', () => {
    const tied = rows.map((row, i) => ({ ...row, timestamp: at(Math.floor(i / 7)) }));
    const random = seededRandom('order');
    const shuffled = tied
      .map((row) => [random(), { p_c: 0, ...row }])
      .sort(([a], [b]) => a - b)
      .map(([, row]) => row);
    expect(json(shuffled, { method })).toBe(json(tied, { method }));
  });

  test('a model that gives only zeros and ones comes out with neither', () => {
    const hard = rows.map((row, i) => ({ ...row, ...certain(i % 9 || row.label === 'c' ? row.label : 'c') }));
    const { calibrators } = calibrate(hard, { method });
    for (const user of ['bold', 'stranger']) {
      for (const p of calibrators.applyRow(user, [1, 0, 0])) expect(p > 0 && p < 1).toBe(true);
    }
  });

  test.each([
    ['is empty', () => ({ split: 'excluded' })],
    ['has one class', () => ({ label: 'a' })],
    ['has no errors', (row) => certain(row.label)],
  ])('when validation %s, the global calibrator changes nothing and warns', (_name, edit) => {
    const { calibrators, warnings } = calibrate(change('validation', edit), { method });
    expect(calibrators.applyRow('stranger', [0.7, 0.3, 0])).toEqual([0.7, 0.3, 0]);
    expect(warnings).toEqual([withCode('too_little_validation')]);
  });
});

describe('the guard', () => {
  const choice = (data, user = 'bold') => calibrate(data).calibrators.choiceFor(user);
  const erring = (count) =>
    rows.map((row, i) => (i < 700 ? { ...row, ...certain('a'), label: i < count ? 'b' : 'a' } : row));

  test('finds planted temperatures, and trusts a steady gain', () => {
    expect(choice(rows).calibrator.temperature / 3).toBeCloseTo(1, 0.5);
    expect(choice(rows, 'shy').calibrator.temperature / 0.4).toBeCloseTo(1, 0.5);
    expect(choice(rows, 'shy').weight).toBeGreaterThan(0.85);
  });

  test('gives half the weight to a gain seen at one instant only', () => {
    expect(choice(change('validation', () => ({ timestamp: at(1400) }))).weight).toBe(0.5);
  });

  test('wants ten errors on the calibration set', () => {
    expect(choice(erring(9))).toMatchObject({ uses: 'global', reason: 'too_few_errors' });
    expect(choice(erring(10)).reason).not.toBe('too_few_errors');
  });

  test("wants two classes in the user's validation windows", () => {
    const data = change('validation', (row) => row.user_id === 'bold' && { label: 'a' });
    expect(choice(data)).toMatchObject({ uses: 'global', reason: 'too_few_validation_classes' });
  });

  test('drops a calibrator that validation contradicts', () => {
    const data = [...plantedUser('bold', 0.4).slice(0, 1400), ...rows.slice(1400)];
    expect(choice(data)).toMatchObject({ uses: 'global', reason: 'not_better' });
  });

  test('says when a user has too little data', () => {
    expect(choice(rows, 'new')).toEqual({ user: 'new', uses: 'global', reason: 'too_few_windows' });
  });
});

test.each([
  ['no column', {}],
  ['a column of zeros', { p_d: 0 }],
])('windows of a class with %s are left out, with a warning', (_name, column) => {
  const base = rows.map((row) => ({ ...row, ...column }));
  const { calibrators, warnings } = calibrate([...base, { ...base[1500], label: 'd' }]);
  expect(JSON.stringify(calibrators)).toBe(json(base));
  expect(warnings).toMatchObject([{ code: 'class_not_in_model', details: { classes: ['d'], count: 1 } }]);
});

describe.each([
  ['left out', (all) => all.filter((row) => row.split !== 'train')],
  ['not scored', (all) => change('train', () => ({ p_a: null, p_b: null, p_c: null }), all)],
])('with the training rows %s', (_name, withoutTraining) => {
  const bold = [...plantedUser('bold', 3), ...plantedUser('bolder', 4)];

  test('the same global calibrator is fitted alone, with a warning', () => {
    const { calibrators, warnings } = calibrate(withoutTraining(bold));
    const { global, users } = calibrators.toJSON();
    expect(global).toEqual(calibrate(bold).calibrators.toJSON().global);
    expect(users.map(({ uses }) => uses)).toEqual(['global', 'global']);
    expect(warnings).toEqual([withCode('no_training_predictions')]);
  });

  test('one probability column is enough for two classes', () => {
    const two = bold.map((row) => ({ ...row, label: row.label === 'a' ? 'a' : 'z' }));
    const one = withoutTraining(two).map(({ p_b, p_c, ...row }) => row);
    expect(calibrate(one).calibrators.classes).toEqual(['a', 'z']);
  });
});

test('training rows that no user has enough of need no scores, and get no warning', () => {
  const few = [...'abcdef'].flatMap((user) => plantedUser(user, 3, 200));
  expect(calibrate(change('train', () => ({ p_a: null, p_b: null, p_c: null }), few)).warnings).toEqual([]);
});

test('a calibration window without scores is refused when other training rows have them', () => {
  expect(() => calibrate(rows.with(5, { ...rows[5], p_a: null, p_b: null, p_c: null }))).toThrow(/row_id 5,/);
});

test('for two classes one probability column is enough', () => {
  const one = rows.map(({ p_b, p_c, ...row }) => ({ ...row, label: row.label === 'a' ? 'a' : 'z' }));
  expect(json(one)).toBe(json(one.map((row) => ({ ...row, p_z: 1 - row.p_a }))));
});

test('an Arrow table gives what plain rows give', () => {
  expect(json(tableFromJSON(rows))).toBe(json(rows));
});

test.each([
  [{ p_a: 0.2, p_b: 0.3, p_c: 0 }, /row_id 1500: The probabilities of this row sum to 0.5/],
  [{ p_b: null }, /row_id 1500, column "b", empty cell: A probability must be/],
  [{ split: 'dev' }, /row_id 1500, column "split", value "dev"/],
  [{ timestamp: null }, /row_id 1500: .* lacks/],
])('a row with %j is refused', (edit, message) => {
  expect(() => calibrate(rows.with(1500, { ...rows[1500], ...edit }))).toThrow(message);
});

test('probabilities named after none of the labels are refused', () => {
  const renamed = rows.map((row) => ({ ...row, label: row.label.toUpperCase() }));
  expect(() => calibrate(renamed)).toThrow(withCode('class_mismatch'));
});
