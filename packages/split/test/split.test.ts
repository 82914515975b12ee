import { balancedSample, chooseHeldOut, classWeights } from '@chronosplit/split/internal';
import { describe, expect, test } from 'vitest';

const users = (count) => Array.from({ length: count }, (_, index) => `u${index}`);
const holdOut = (names, holdout = 15, seed = 42) =>
  chooseHeldOut({ all: names, eligible: names }, { holdout, seed });

describe('held-out users', () => {
  test.each([
    [5, 15, 1],
    [9, 15, 1],
    [10, 15, 2],
    [11, 10, 2],
    [14, 20, 2],
    [33, 15, 5],
    [1050, 15, 158],
  ])('of %i users at %i%% are %i', (total, percent, count) => {
    expect(holdOut(users(total), percent).users).toHaveLength(count);
  });

  test('are none below five users, with a warning', () => {
    expect(holdOut(users(4))).toMatchObject({ users: [], warnings: [{ code: 'too_few_users' }] });
  });

  // From Python: sorted(users, key=lambda u: hashlib.sha256(f"{seed}:{u}".encode()).digest())[:3]
  test('are those first by the SHA-256 of seed and name, in any order', () => {
    expect(holdOut(users(20)).users).toEqual(['u18', 'u2', 'u8']);
    expect(holdOut(users(20).reverse(), 15, 7).users).toEqual(['u1', 'u4', 'u6']);
  });

  test('can be listed; a misspelt one is refused and an odd share is a warning', () => {
    expect(holdOut(users(10), [' u3 '])).toEqual({ users: ['u3'], warnings: [] });
    expect(holdOut(users(10), ['u1', 'u2', 'u3']).warnings).toMatchObject([{ code: 'held_out_share' }]);
    expect(() => holdOut(users(10), ['U3'])).toThrow(/no user "U3"/);
  });
});

test('class weights are n / (classes in train * count)', () => {
  expect(classWeights({ a: 6, b: 2, absent: 0, c: 1 })).toEqual({ a: 0.5, b: 1.5, c: 3 });
});

test('balanced sampling keeps every training row and draws only from training rows of the same class', () => {
  const truth = { values: ['a', 'b', 'c'], codes: Int32Array.of(0, 0, 0, 0, 1, 1, 1, 2) };
  const sample = [...balancedSample(truth, Uint8Array.of(0, 0, 0, 0, 0, 0, 2, 1), 42)];
  expect(sample.slice(0, 4)).toEqual([0, 1, 2, 3]);
  expect(sample).toHaveLength(8);
  expect(new Set(sample.slice(4))).toEqual(new Set([4, 5]));
});
