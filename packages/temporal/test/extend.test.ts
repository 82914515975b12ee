import { temporalSplit } from '@chronosplit/temporal/internal';
import { expect, test } from 'vitest';
import { windowsOf } from '../../../test/support/windows';

const data = (...users) => users.flatMap((user) => windowsOf(user, 10));
const history = (heldOutUsers, neverHeldOutUsers) => ({ heldOutUsers, neverHeldOutUsers });
const codes = ({ warnings }) => warnings.map(({ code }) => code);

// By the SHA-256 of `42:<user>` (Python's hashlib), the order is f j c i a b h d e g.
test('the hold-out is topped up in hash order from users who never trained', () => {
  const everyone = data(...'abcdefghij');
  expect(temporalSplit(everyone).heldOutUsers).toEqual(['f', 'j']);
  expect(temporalSplit(everyone, { extend: history(['g'], ['f', 'j']) }).heldOutUsers).toEqual(['c', 'g']);
});

test('when everyone has trained, nobody is held out, with a warning', () => {
  const split = temporalSplit(data(...'abcde'), { extend: history([], [...'abcde']) });
  expect(split.heldOutUsers).toEqual([]);
  expect(codes(split)).toContain('held_out_share');
});

test('a held-out user stays out even among fewer than five, and absent users stay in the history', () => {
  const split = temporalSplit(data('a', 'b'), { extend: history(['a', 'y'], ['z']) });
  expect(split.history).toMatchObject(history(['a', 'y'], ['b', 'z']));
  expect(split.users).toMatchObject({ seen: 1, unseen: 1, heldOut: 1 });
});

test('a list of users adds to those held out, and cannot name one who trained', () => {
  const extend = history(['a', 'gone'], ['b']);
  expect(temporalSplit(data(...'abc'), { extend, holdout: ['c', 'gone'] }).heldOutUsers).toEqual([
    'a',
    'c',
    'gone',
  ]);
  expect(() => temporalSplit(data(...'abc'), { extend, holdout: ['b'] })).toThrow('"b" cannot be held out');
});
