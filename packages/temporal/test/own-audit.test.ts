import { temporalSplit } from '@chronosplit/temporal';
import { expect, test, vi } from 'vitest';
import { windowsOf } from '../../../test/support/windows';

vi.mock('@chronosplit/split', async (original) => {
  const real = await original();
  const splitWindows = (...given) => {
    const assignment = real.splitWindows(...given);
    assignment.split.reverse();
    return assignment;
  };
  return { ...real, splitWindows };
});

test('a faulty split is stopped by its own audit', () => {
  expect(() => temporalSplit(windowsOf('ann', 20))).toThrow('failed its own audit');
});
