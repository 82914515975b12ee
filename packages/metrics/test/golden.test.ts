import { evaluate } from '@chronosplit/metrics/internal';
import { expect, test } from 'vitest';
import golden from './answers/golden.json';
import { goldenCases } from './golden-cases';

// Never make the answers again. They leave out intervals and warnings, which may improve.
test.each(Object.entries(goldenCases()))(
  '%s scores as in release 0.1.0, to the last digit',
  (name, { rows, against }) => {
    expect(evaluate(rows, { against })).toMatchObject(golden[name]);
  },
);
