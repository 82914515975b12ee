import { auditSplit } from '@chronosplit/audit/internal';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { minute } from '../../../test/support/windows';

const NAMES = ['train', 'validation', 'test'];
const window = fc.record({
  part: fc.integer({ min: 0, max: 2 }),
  user: fc.constantFrom('a', 'b'),
  start: fc.integer({ min: 0, max: 9 }),
  length: fc.constantFrom(0, 0, 1, 1, 2, 6),
  session: fc.constantFrom('s', 't', 'u', null),
  label: fc.constantFrom('x', 'y', '__proto__', null),
  f: fc.constantFrom(0, 1.5, 'word', null),
  g: fc.constantFrom(0, 1),
});

function audit(windows) {
  const rows = (part) =>
    windows
      .filter((one) => one.part === part)
      .map(({ user, start, length, session, label, f, g }) => ({
        user_id: user,
        bucket_start_ts: minute(start),
        bucket_end_ts: minute(start + length),
        session_id: session,
        label,
        f,
        g,
      }));
  const { findings } = auditSplit(
    { train: rows(0), validation: rows(1), test: rows(2) },
    { holdoutUsers: ['b'] },
  );
  return (code) =>
    findings.find((finding) => finding.code === code) ?? { count: 0, details: {}, examples: [] };
}

const check = (property) =>
  fc.assert(
    fc.property(fc.array(window, { maxLength: 12, size: 'max' }), (windows) => {
      const windowOf = ({ partition, index }) =>
        windows.filter(({ part }) => NAMES[part] === partition)[index];
      property(windows, audit(windows), windowOf);
    }),
    { seed: 5, numRuns: 1000 },
  );

const isEarlierPart = (a, b) => a.user === b.user && a.part < b.part;
const isOutOfOrder = (a, b) => isEarlierPart(a, b) && a.start >= b.start;
const minutesOf = ({ start, length }) => Array.from({ length: length || 1 }, (_, i) => start + i);
const overlaps = (a, b) => isEarlierPart(a, b) && minutesOf(a).some((time) => minutesOf(b).includes(time));

test('out_of_order is the smallest set of windows that touches every pair in the wrong order', () =>
  check((windows, finding, windowOf) => {
    const pairs = windows.flatMap((a, i) =>
      windows.flatMap((b, j) => (isOutOfOrder(a, b) ? (1 << i) | (1 << j) : [])),
    );
    let fewest = windows.length;
    for (let set = 0; set < 1 << windows.length; set++) {
      if (pairs.every((pair) => pair & set))
        fewest = Math.min(fewest, set.toString(2).replaceAll('0', '').length);
    }
    const { count, details, examples } = finding('out_of_order');
    expect([count, details.pairs ?? 0, examples.length]).toEqual([fewest, pairs.length, Math.min(fewest, 5)]);
    for (const example of examples) {
      const [a, b] = [windowOf(example), windowOf(example.other)];
      expect(isOutOfOrder(a, b) || isOutOfOrder(b, a)).toBe(true);
    }
  }));

test('overlapping_windows is the windows that share a minute with one in an earlier partition', () =>
  check((windows, finding, windowOf) => {
    const { count, examples } = finding('overlapping_windows');
    expect(count).toBe(windows.filter((b) => windows.some((a) => overlaps(a, b))).length);
    for (const example of examples) expect(overlaps(windowOf(example.other), windowOf(example))).toBe(true);
  }));

test('the other counts equal those of comparing every pair of rows', () =>
  check((windows, finding) => {
    const [train, , tested] = [0, 1, 2].map((code) => windows.filter(({ part }) => part === code));
    const shared = windows.filter(
      (b) => b.session && windows.some((a) => isEarlierPart(a, b) && a.session === b.session),
    );
    const absent = windows.filter((b) => b.label && !train.some((a) => a.label === b.label));
    const testUsers = [...new Set(tested.map(({ user }) => user))];
    const expected = {
      session_in_two_partitions: new Set(shared.map(({ user, session }) => user + session)).size,
      cross_user_overlap: tested.filter((b) => train.some((a) => a.start > b.start)).length,
      class_absent_from_train:
        train.length && tested.length && new Set(absent.map(({ label }) => label)).size,
      no_unseen_user: testUsers.every((user) => train.some((a) => a.user === user)) ? testUsers.length : 0,
      duplicate_features: tested.filter((b) => train.some((a) => a.f === b.f && a.g === b.g)).length,
    };
    for (const [code, count] of Object.entries(expected)) {
      expect([code, finding(code).count, finding(code).examples.length]).toEqual([
        code,
        count,
        Math.min(count, 5),
      ]);
    }
    expect(finding('held_out_user_seen').details.windows ?? 0).toBe(
      windows.filter(({ user, part }) => user === 'b' && part < 2).length,
    );
  }));
