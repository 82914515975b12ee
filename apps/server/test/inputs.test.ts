import { expect, test } from 'vitest';
import { serve, windows } from './support';

test('a snapshot without partitions is given its data sets, and takes no others', async () => {
  const server = await serve();
  const [header, ...lines] = windows(6, 240).split('\n');
  // Two files of one name.
  const ids = [];
  for (const part of [lines.slice(0, 700), lines.slice(700)])
    ids.push((await server.upload('windows.csv', [header, ...part].join('\n'))).id);
  const resultOf = async (kind, options) => {
    const { id, status, error } = await server.run(kind, options);
    expect(status, error?.detail).toBe('done');
    return { id, result: await server.get(`/runs/${id}/result`) };
  };
  const results = async (assignmentsOnly) => {
    const { id: snapshot } = await resultOf('split', { inputs: ids, assignmentsOnly });
    const { id: predictions } = await resultOf('predict', { snapshot, model: 'baseline' });
    const scores = await resultOf('evaluate', { snapshot, predictions, by: ['pulse'] });
    const drift = await resultOf('drift', { snapshot, predictions });
    const audit = await resultOf('audit', { snapshot });
    const refused = await server.call('POST', '/runs/audit', { body: { snapshot, inputs: ids } });
    expect([refused.status, refused.json.code]).toEqual([422, 'invalid_options']);
    return [scores.result.slices, drift.result.folds, drift.result.features, audit.result.checks];
  };
  expect(await results(true)).toEqual(await results(false));
}, 240_000);
