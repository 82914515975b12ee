import { expect, test } from 'vitest';
import { exp } from '../src/exp';

test('exp agrees with Math.exp on all that a temperature can give it', () => {
  let worst = 0;
  for (let x = -170; x <= 170; x += 0.000_937) worst = Math.max(worst, Math.abs(exp(x) / Math.exp(x) - 1));
  expect(worst).toBeLessThan(5e-14);
  expect(exp(0)).toBe(1);
});
