import { monitorLog } from '@chronosplit/drift';
import { expect, test } from 'vitest';
import { driftReport } from '../src/internal';

/** Eight weeks of 30 features, with each fold's PSI replaced. */
async function reportWith(psiOf) {
  const log = Array.from({ length: 4 * 24 * 56 }, (_, i) => ({
    user_id: `u${i % 4}`,
    timestamp: new Date(Date.UTC(2026, 0, 1, Math.floor(i / 4))),
    prediction: i % 3 ? 'sit' : 'walk',
    ...Object.fromEntries(Array.from({ length: 30 }, (_, k) => [`f${k}`, (i * 7 + k) % 11])),
  }));
  const result = await monitorLog(log);
  result.folds.forEach((fold, week) => {
    const features = result.features.map(({ name }) => psiOf(name, week));
    const marked = result.features.filter((_, k) => features[k] > 0.2).map(({ name }) => name);
    fold.psi = { ...fold.psi, features, marked };
  });
  return driftReport(result);
}

const openedAt = (page) => /class="open"><span>([^<]*)/.exec(page)[1];

test('the heat map leads with a feature that moved for one week, and opens on that week', async () => {
  const page = await reportWith((name, week) => (name === 'f29' ? (week === 2 ? 0.6 : 0) : 0.15));
  expect(/scope="row">(f\d+)/.exec(page)[1]).toBe('f29');
  expect(openedAt(page)).toBe('2026-01-15');
});

test('if nothing moved, it opens on the last week', async () => {
  expect(openedAt(await reportWith(() => 0.01))).toBe('2026-02-19');
});
