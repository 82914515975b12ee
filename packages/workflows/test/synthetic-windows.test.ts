import { toRows } from '@chronosplit/core/internal';
import { expect, test } from 'vitest';
import { syntheticWindows } from '../src/demo/synthetic-windows';

test('a planted sensor change moves the readings from its week on, and nothing before', () => {
  const [steady, changed] = [{}, { sensorChangeWeek: 10 }].map((options) =>
    toRows(syntheticWindows(options)),
  );
  const moved = changed
    .filter((row, i) => row.motion !== steady[i].motion)
    .map((row) => row.bucket_start_ts.toISOString())
    .sort();
  expect([moved[0], moved.at(-1)].map((time) => time.slice(0, 10))).toEqual(['2025-03-10', '2025-03-30']);
  expect(changed.map((row) => row.label)).toEqual(steady.map((row) => row.label));
});
