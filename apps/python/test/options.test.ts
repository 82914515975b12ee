import { expect, test } from 'vitest';
import { pythonOptions } from '../scripts/options';

test('the typed options are those of the schemas (refresh them with `npx vitest run apps/python -u`)', async () => {
  await expect(pythonOptions()).toMatchFileSnapshot('../src/chronosplit/options.py');
});
