import { temporalSplit, toRows } from '@chronosplit/temporal/internal';
import { tableFromJSON } from 'apache-arrow';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { cases, optionsOf, toTable } from './cases';
import { referenceSplit } from './slow-reference';

const split = (drawn, data = toTable(drawn.rows)) => temporalSplit(data, optionsOf(drawn));

const outcomes = (result) =>
  toRows(result.assignments).map(({ label, split, reason, unseen }) => ({ label, split, reason, unseen }));
const expected = ({ rows, blocks, mode, gap, scope }) =>
  referenceSplit(rows, blocks, { ...mode, gap, scope });

async function forAllSplits(seed, check) {
  const property = fc.property(cases, async (drawn) => {
    if (expected(drawn).some(({ split }) => split === 'train')) await check(split(drawn), drawn);
    else expect(() => split(drawn)).toThrow(/Nothing is left to train on/);
  });
  await fc.assert(property, { seed, numRuns: 300 });
}

test('every row gets the label, partition and reason that a plain reading of the rules gives', async () => {
  await forAllSplits(1, (result, drawn) => expect(outcomes(result)).toEqual(expected(drawn)));
});

test('each row lands in exactly one place, and the counts say so', async () => {
  await forAllSplits(2, ({ train, validation, test, excluded, counts }, { rows }) => {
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

test("a user's train ends before validation starts before test, and held-out users are in neither", async () => {
  await forAllSplits(3, (result, { rows, gap }) => {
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

test('shuffling the rows changes no assignment', async () => {
  await forAllSplits(4, async (result, drawn) => {
    const { length } = drawn.rows;
    const [order] = await fc.sample(fc.shuffledSubarray([...drawn.rows.keys()], { minLength: length }), {
      seed: length,
      numRuns: 1,
    });
    const shuffled = split({ ...drawn, rows: order.map((row) => drawn.rows[row]) });
    const before = outcomes(result);
    expect(outcomes(shuffled)).toEqual(order.map((row) => before[row]));
    expect(shuffled.assignmentDigest).toBe(result.assignmentDigest);
  });
});

test('an Arrow table, in one batch or several, gives what plain rows do', async () => {
  await forAllSplits(5, (result, drawn) => {
    const whole = tableFromJSON(toTable(drawn.rows));
    expect(outcomes(split(drawn, whole))).toEqual(outcomes(result));
    expect(outcomes(split(drawn, whole.slice(0, 3).concat(whole.slice(3, 20), whole.slice(20))))).toEqual(
      outcomes(result),
    );
  });
});
