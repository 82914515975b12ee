import { sampleRows, seededRandom } from '@chronosplit/core/internal';
import { expect, test } from 'vitest';
import { findLeakingFeatures } from '../src/leaking-features';

test('features that give the label away are named; noise, ids and merely useful ones are not', () => {
  const random = seededRandom(1);
  const rows = sampleRows(1000);
  const codes = Int32Array.from(rows, () => Number(random() < 0.3));
  const features = {
    copy: (row) => `is ${codes[row]}`,
    threshold: (row) => codes[row] + random(),
    useful: (row) => codes[row] + 2 * random(),
    noise: () => random(),
    id: (row) => `row ${row}`,
    'label:other': () => 0,
  };
  const cells = Object.values(features).map((feature) => rows.map((row) => String(feature(row))));
  const warnings = findLeakingFeatures(
    { features: Object.keys(features), rows, cells },
    { codes, values: ['a', 'b'] },
    'label:main',
  );
  expect(warnings.map(({ code, details }) => [code, details.features])).toEqual([
    ['feature_determines_label', ['copy', 'threshold']],
    ['feature_named_like_label', ['label:other']],
  ]);
});
