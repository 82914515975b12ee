import { auditSplit } from '@chronosplit/audit/internal';
import { temporalSplit } from '@chronosplit/temporal/internal';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { minute } from '../../../test/support/windows';

const windows = fc.array(
  fc.record({
    user: fc.integer({ min: 0, max: 6 }),
    // Few distinct starts make ties.
    start: fc.integer({ min: 0, max: 40 }),
    length: fc.constantFrom(0, 1, 1, 2, 9),
    label: fc.constantFrom('a', 'a', 'b', 'b', 'b', 'Mixed/Unknown', null),
    rejected: fc.constantFrom(false, false, false, true),
  }),
  { minLength: 20, maxLength: 150, size: 'max' },
);
const policies = fc.record({
  way: fc.constantFrom({}, { strategy: 'global-time' }, { boundary: 'session' }),
  window: fc.constantFrom('0s', '60s', '150s', undefined),
  gap: fc.constantFrom('0s', '1m', '3m'),
  scope: fc.constantFrom('train', 'all'),
  hasBlocks: fc.boolean(),
});
const blocks = [0, 8, 20, 31].map((start, i) => ({
  start_ts: minute(start),
  end_ts: minute(start + 11),
  label: `c${i % 2}`,
}));

function splitUnlessNothingTrains(rows, options) {
  try {
    return temporalSplit(rows, options);
  } catch (error) {
    if (error.code !== 'empty_training_set') throw error;
  }
}

test('no split of ours has an error, under any strategy, gap, blocks, ties or instants', async () => {
  let audited = 0;
  const property = fc.property(windows, policies, (drawn, { way, window, gap, scope, hasBlocks }) => {
    const rows = drawn.map(({ user, start, length, label, rejected }) => ({
      user_id: `u${user}`,
      bucket_start_ts: minute(start),
      ...(window ? {} : { bucket_end_ts: minute(start + length) }),
      session_id: Math.floor(start / 7),
      label,
      rejected,
    }));
    const options = {
      ...way,
      window,
      gap,
      exclusion: { scope },
      minBlockDuration: '1m',
      policyVersion: 'test',
    };
    const split = splitUnlessNothingTrains(rows, { ...options, blocks: hasBlocks ? blocks : undefined });
    if (!split) return;
    const [train, validation, test] = ['train', 'validation', 'test'].map((name) =>
      Array.from(split[name], (row) => rows[row]),
    );
    const { findings } = auditSplit(
      { train, validation, test },
      { window, holdoutUsers: split.heldOutUsers },
    );
    expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);
    const found = (code) => findings.find((finding) => finding.code === code);
    expect(found('cross_user_overlap')?.details.share ?? 0).toBe(split.crossUserOverlap);
    if (way.strategy) expect(found('cross_user_overlap')).toBeUndefined();
    if (way.boundary) expect(found('session_in_two_partitions')).toBeUndefined();
    audited++;
  });
  await fc.assert(property, { seed: 5, numRuns: 1000 });
  expect(audited).toBeGreaterThan(800);
});
