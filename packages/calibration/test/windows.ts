import { seededRandom } from '@chronosplit/core/internal';
import { expect } from 'vitest';

export const HOUR = 3_600_000;
export const CLASSES = ['a', 'b', 'c'];
export const at = (hours) => new Date(Date.UTC(2024, 0, 1) + hours * HOUR);

function softmax(logits) {
  const weights = logits.map(Math.exp);
  return weights.map((weight) => weight / weights.reduce((a, b) => a + b));
}

/** Hourly windows, split 70/15/15, from a model that `temperature` makes calibrated for this user. */
export function plantedUser(user, temperature, count = 2000) {
  const random = seededRandom(user);
  return Array.from({ length: count }, (_, i) => {
    const logits = CLASSES.map(() => 4 * random());
    const [a, b] = softmax(logits);
    const draw = random();
    const [p_a, p_b, p_c] = softmax(logits.map((logit) => logit * temperature));
    const split = i < 0.7 * count ? 'train' : i < 0.85 * count ? 'validation' : 'test';
    const label = draw < a ? 'a' : draw < a + b ? 'b' : 'c';
    return { user_id: user, timestamp: at(i), split, label, p_a, p_b, p_c };
  });
}

export function logLoss(rows, calibrators, userOf = (row) => row.user_id) {
  const losses = rows.map((row) => {
    const calibrated = calibrators.applyRow(userOf(row), [row.p_a, row.p_b, row.p_c]);
    return -Math.log(calibrated[CLASSES.indexOf(row.label)]);
  });
  return losses.reduce((a, b) => a + b) / rows.length;
}

export const withCode = (code) => expect.objectContaining({ code });
