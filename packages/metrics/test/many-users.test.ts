import { addBatch, createCounts, mergeCounts, summarize } from '@chronosplit/metrics/internal';
import { expect, test } from 'vitest';

const layout = (users) => ({ classes: ['a', 'b'], users: users.map((user) => `u${user}`) });
const rowsOf = (users) => ({
  truth: new Int32Array(users.length),
  user: Int32Array.from(users.keys()),
  unseen: Uint8Array.from(users, (user) => +(user < 1000)),
  // Half of the unseen are wrong, and a tenth of the seen.
  prediction: Int32Array.from(users, (user) => +(user % (user < 1000 ? 2 : 10) === 0)),
  confidence: Float64Array.from(users, (user) => 0.5 + (user % 50) / 100),
});
function countsOf(users, allUsers) {
  const counts = createCounts({ ...layout(users), allUsers });
  addBatch(counts, rowsOf(users));
  return counts;
}
const EVERYONE = [...Array(5000).keys()];

test.each([
  ['overall', 0.82, 0.0213],
  ['seen', 0.9, 0.0186],
  ['unseen', 0.5, 0.062],
])('with thousands of one-row users, the %s interval is the binomial one', (slice, accuracy, width) => {
  const { low, high } = summarize(countsOf(EVERYONE), { users: false })[slice].intervals.accuracy;
  expect(Math.abs((low + high) / 2 - accuracy)).toBeLessThan(0.05 * width);
  expect(Math.abs((high - low) / width - 1)).toBeLessThan(0.1);
});

test('shards that each list only their own users merge to the whole', () => {
  const shards = [0, 1, 2].map((shard) =>
    countsOf(
      EVERYONE.filter((user) => user % 3 === shard),
      layout(EVERYONE).users,
    ),
  );
  const mergeInto = (users) => shards.reduce(mergeCounts, createCounts(layout(users)));
  const merged = summarize(mergeInto(EVERYONE));
  expect(merged.users[4990]).toMatchObject({ user: 'u4990', accuracy: 0, unseen: false });
  expect(merged).toEqual(summarize(countsOf(EVERYONE)));
  expect(() => mergeInto([0, 1])).toThrow(/user whom the layout lacks/);
});
