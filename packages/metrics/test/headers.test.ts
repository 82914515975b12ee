import { evaluate } from '@chronosplit/metrics/internal';
import { expect, test } from 'vitest';

test('probability columns are found when their headers are written as words', () => {
  const rows = [
    { Label: 'sit', 'P Sit': 0.9, 'P Walk': 0.1 },
    { Label: 'walk', 'P Sit': 0.6, 'P Walk': 0.4 },
  ];
  expect(evaluate(rows)).toMatchObject({ classes: ['sit', 'walk'], overall: { accuracy: 0.5 } });
});
