import { temporalSplit } from '@chronosplit/temporal/internal';
import { expect, test, vi } from 'vitest';
import { windowsOf } from '../../../test/support/windows';

const fault = vi.hoisted(() => ({}));
vi.mock('@chronosplit/split/internal', async (original) => {
  const real = await original();
  const splitWindows = (...given) => {
    const assignment = real.splitWindows(...given);
    fault.apply(assignment.split);
    return assignment;
  };
  return { ...real, splitWindows };
});

test.each([
  ['is out of order', (split) => split.reverse(), 'out of order'],
  ['has no test rows', (split) => split.fill(0), 'test partition has no windows'],
])('a split that %s is stopped by its own audit', (_, apply, finding) => {
  fault.apply = apply;
  expect(() => temporalSplit(windowsOf('ann', 20))).toThrow(new RegExp(`failed its own audit.*${finding}`));
});
