import { parsePolicyFile, policyJsonSchema } from '@chronosplit/temporal/internal';
import { expect, test } from 'vitest';
import published from '../policy.schema.json';

test('the published JSON Schema is current; `npm run schema` in this package writes it', () => {
  expect(published).toEqual(policyJsonSchema());
  expect(published).toMatchObject({ required: ['version'], additionalProperties: false });
});

test('a policy file gives options under their own names', () => {
  const file = { $schema: 'policy.schema.json', version: '2.0', gap: '5m', critical: ['hr'] };
  expect(parsePolicyFile(file)).toEqual({ policyVersion: '2.0', gap: '5m', critical: ['hr'] });
});

test('every problem is reported at once', () => {
  const file = {
    gapp: '5m',
    holdout: 50,
    ratios: { train: 80, validation: 15, test: 15 },
    strategy: 'global-time',
    boundary: 'session',
  };
  for (const problem of [
    'version: missing; expected',
    'gapp: no such option; did you mean gap?',
    'holdout:',
    'ratios: must add up',
    'boundary: cannot',
  ]) {
    expect(() => parsePolicyFile(file)).toThrow(problem);
  }
});

test.each([{ shuffle: true }, { kFold: 5 }, { strategy: 'random' }])(
  '%j is refused with the reason',
  (asked) => {
    expect(() => parsePolicyFile({ version: '2', ...asked })).toThrow(/near copies.*`folds`/);
    expect(() => parsePolicyFile({ version: '2', seed: 'x', ...asked })).toThrow(/near copies.*seed:/s);
  },
);
