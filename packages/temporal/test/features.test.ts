import { seededRandom } from '@chronosplit/core/internal';
import { temporalSplit } from '@chronosplit/temporal/internal';
import { expect, test } from 'vitest';
import { windowsOf } from '../../../test/support/windows';

/** One user, whose first 70% of windows train. */
function data(count, more) {
  const random = seededRandom(3);
  return windowsOf('u', count, (i) => ({ hr: random(), ...more(i, random) }));
}
const codesOf = ({ warnings }) =>
  warnings.flatMap(({ code, details }) => (details?.features ? [[code, details.features]] : []));
const withCopy = data(100, (i) => ({ label: 'ab'[i % 2], code: i % 2 }));

test('a copy of the label is left out, unless it is listed or alone', () => {
  expect(temporalSplit(withCopy)).toMatchObject({ features: ['hr'], leftOutFeatures: ['code'] });
  expect(temporalSplit(withCopy, { features: ['*'] }).features).toEqual(['hr', 'code']);
  const alone = temporalSplit(withCopy, { ignore: ['hr'] });
  expect(alone).toMatchObject({ features: ['code'], leftOutFeatures: [] });
  expect(codesOf(alone)).toEqual([['feature_determines_label', ['code']]]);
});

test('so is a column that gives away one class: by its size, as a flag or category, or by having a value', () => {
  const rows = data(1000, (i, random) => {
    const isRare = i % 20 === 0;
    return {
      label: isRare ? 'fraud' : 'ab'[i % 2],
      refund: random() - +isRare,
      flag: isRare,
      status: isRare ? 'held' : ['paid', 'sent', 'void'][i % 3],
      note: isRare ? `case ${i}` : null,
      // Its AUC is 0.98.
      strong: random() + 0.8 * +isRare,
      id: `row ${i}`,
    };
  });
  expect(temporalSplit(rows).leftOutFeatures).toEqual(['refund', 'flag', 'status', 'note']);
});

test('a class of under ten training rows flags nothing', () => {
  const rowsWith = (rare) => data(100, (i) => ({ label: i < rare ? 'rare' : 'ab'[i % 2], x: +(i < rare) }));
  expect([9, 10].map((rare) => temporalSplit(rowsWith(rare)).leftOutFeatures)).toEqual([[], ['x']]);
});

test('only training rows are judged', () => {
  const rowsWith = (isCopy) => data(100, (i) => ({ label: 'ab'[i % 2], x: isCopy(i) ? i % 2 : 0.5 }));
  expect(temporalSplit(rowsWith((i) => i < 70)).leftOutFeatures).toEqual(['x']);
  expect(temporalSplit(rowsWith((i) => i >= 70)).leftOutFeatures).toEqual([]);
});

test('a column that is a copy only where the first sample looks stays', () => {
  // 280,000 rows train, and the first sample has the first 32,768 of each quarter.
  const rows = data(400_000, (i, random) => {
    const label = +(random() < 0.5);
    return { label, x: i % 70_000 < 32_768 ? label : 1 - label, copy: label };
  });
  expect(temporalSplit(rows).leftOutFeatures).toEqual(['copy']);
});

test('for regression, copies are left out, and the last reading of a slow series only gets a warning', () => {
  let level = 0.5;
  const rows = data(2000, (_, random) => {
    const last = level;
    level += random() - 0.4;
    return { label: level, last, fahrenheit: level * 1.8 + 32, rounded: -Math.round(level) };
  });
  const split = temporalSplit(rows);
  expect(split.features).toEqual(['hr', 'last']);
  expect(codesOf(split)).toEqual([
    ['feature_determines_label', ['fahrenheit', 'rounded']],
    ['feature_tracks_label', ['last']],
  ]);
});

test('an extension keeps both decisions, and judges only new columns', () => {
  const first = temporalSplit(withCopy);
  const swapped = data(100, (i) => ({ label: 'ab'[i % 2], hr: i % 2, code: 0, fresh: i % 2 }));
  expect(temporalSplit(swapped, { extend: first.history })).toMatchObject({
    features: ['hr'],
    leftOutFeatures: ['code', 'fresh'],
  });
});
