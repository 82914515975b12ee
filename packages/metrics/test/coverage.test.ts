import { expect, test } from 'vitest';
import { measureCoverage, trueScores } from '../simulation/coverage.js';

test.each([
  ['two classes', 'rocAuc'],
  ['regression', 'mae'],
])('with five users and %s, the interval of %s holds, and an equal model seldom wins', (name, metric) => {
  const { covered, falsePass } = measureCoverage(name, '5 users', trueScores(name, 200_000), 300)[metric];
  expect(covered).toBeGreaterThanOrEqual(0.92);
  expect(falsePass).toBeLessThanOrEqual(0.05);
});
