import { evaluateFiles } from '@chronosplit/workflows/internal';
import { expect, test } from 'vitest';
import { scratch, sql } from '../../../test/support/files';

test('a long file whose scores crowd into one bin is read again, and ranked exactly', async () => {
  const path = scratch();
  // Half the scores are spread out below 0.9. The rest differ only in their last digits, and the highest are the positives.
  await sql(`COPY (SELECT (range >= 1100000)::INT AS label,
    if(range < 600000, range / 700000, 0.95 + range * 1e-15) AS p_1 FROM range(1200000)) TO '${path('p.parquet')}'`);
  const { overall, approximateRanks } = await evaluateFiles({
    predictions: path('p.parquet'),
    out: path('out'),
  });
  expect([overall.rocAuc, overall.averagePrecision, approximateRanks]).toEqual([1, 1, undefined]);
});
