import { temporalSplit, toRows } from '@chronosplit/temporal';
import { tableFromJSON } from 'apache-arrow';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cases, optionsOf, toTable } from './cases';
import { referenceSplit } from './slow-reference';

const split = (drawn, data = toTable(drawn.rows)) => temporalSplit(data, optionsOf(drawn));

const outcomes = (result) =>
  toRows(result.assignments).map(({ label, split, reason, unseen }) => ({ label, split, reason, unseen }));
const expected = ({ rows, blocks, mode, gap, scope }) =>
  referenceSplit(rows, blocks, { ...mode, gap, scope });

function forAllSplits(seed, check) {
  const property = fc.property(cases, (drawn) => {
    if (expected(drawn).some(({ split }) => split === 'train')) check(split(drawn), drawn);
    else expect(() => split(drawn)).toThrow(/Nothing is left to train on/);
  });
  fc.assert(property, { seed, numRuns: 300 });
}

test('every row gets the label, partition and reason that a plain reading of the rules gives', () => {
  forAllSplits(1, (result, drawn) => expect(outcomes(result)).toEqual(expected(drawn)));
});

test('each row lands in exactly one place, and the counts say so', () => {
  forAllSplits(2, ({ train, validation, test, excluded, counts }, { rows }) => {
    expect([...train, ...validation, ...test, ...excluded].sort((a, b) => a - b)).toEqual([...rows.keys()]);
    expect(counts).toEqual({
      total: rows.length,
      train: train.length,
      validation: validation.length,
      test: test.length,
      excluded: excluded.length,
    });
  });
});

test("a user's train ends before validation starts before test, and held-out users are in neither", () => {
  forAllSplits(3, (result, { rows, gap }) => {
    const [train, validation, test] = [result.train, result.validation, result.test].map((part) =>
      Array.from(part, (row) => rows[row]),
    );
    const leaks = (earlier, later) =>
      earlier.filter((a) =>
        later.some((b) => a.user === b.user && (a.start >= b.start || a.end + gap > b.start)),
      );
    expect(leaks(train, [...validation, ...test])).toEqual([]);
    expect(leaks(validation, test)).toEqual([]);
    expect([...train, ...validation].filter(({ user }) => result.heldOutUsers.includes(user))).toEqual([]);
  });
});

test('shuffling the rows changes no assignment', () => {
  forAllSplits(4, (result, drawn) => {
    const { length } = drawn.rows;
    const [order] = fc.sample(fc.shuffledSubarray([...drawn.rows.keys()], { minLength: length }), {
      seed: length,
      numRuns: 1,
    });
    const shuffled = split({ ...drawn, rows: order.map((row) => drawn.rows[row]) });
    const before = outcomes(result);
    expect(outcomes(shuffled)).toEqual(order.map((row) => before[row]));
    expect(shuffled.assignmentDigest).toBe(result.assignmentDigest);
  });
});

test('an Arrow table, in one batch or several, gives what plain rows do', () => {
  forAllSplits(5, (result, drawn) => {
    const whole = tableFromJSON(toTable(drawn.rows));
    expect(outcomes(split(drawn, whole))).toEqual(outcomes(result));
    expect(outcomes(split(drawn, whole.slice(0, 3).concat(whole.slice(3, 20), whole.slice(20))))).toEqual(
      outcomes(result),
    );
  });
});
