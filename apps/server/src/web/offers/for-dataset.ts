import type { Preview } from '@chronosplit/workflows/internal';
import type { Dataset } from '../../resources';
import type { Options } from '../state/api';
import { nameOf } from '../state/library';
import type { Offer } from './offer';

/** What can be done with a data set. `fits` is judged from its columns, and without a preview it is no table. */
export function datasetOffers(
  dataset: Dataset,
  reading: Options,
  preview?: Preview,
): (Offer & { fits: boolean })[] {
  const { id, name, files } = dataset;
  const has = (role: keyof Preview['defaults']) => Boolean(preview?.defaults[role] ?? preview?.guesses[role]);
  const hasTime = has('time') || Boolean(preview?.columns.some(({ type }) => /^(TIMESTAMP|DATE)/.test(type)));
  const hasPredictions = has('prediction') || Boolean(preview?.probabilities.length);
  // A policy file also reads as a table of one row.
  const isPolicy =
    /\.json$/i.test(name) &&
    (!preview || (preview.rowCount === 1 && preview.columns.some((column) => column.name === 'version')));
  const isData = preview !== undefined && !hasPredictions && !isPolicy;
  const inputs = { ...reading, inputs: [id] };
  const predictions = { ...reading, predictions: id };
  const ofOneFile = [
    {
      kind: 'evaluate',
      title: 'Score against a snapshot',
      about: 'For predictions with a row_id, whose labels are in the snapshot that they were made for.',
      options: predictions,
      fits: hasPredictions && has('rowIdColumn'),
    },
    {
      kind: 'evaluate',
      title: 'Score against its own labels',
      about: 'For predictions that have the true label in the same row.',
      options: predictions,
      fits: hasPredictions && (has('label') || !(has('rowIdColumn') || hasTime)),
    },
    {
      kind: 'benchmark-compare',
      options: { ...reading, predictions: [id] },
      fits: hasPredictions && has('rowIdColumn'),
    },
    {
      kind: 'calibrate',
      options: predictions,
      fits: Boolean(preview?.probabilities.length) && has('rowIdColumn'),
    },
    { kind: 'record', options: { model: id }, fits: !preview && !isPolicy },
    {
      kind: 'split',
      title: 'Split under this policy',
      about: 'For a JSON file with a policy version and its settings.',
      options: { policy: id },
      fits: isPolicy,
    },
  ];
  return [
    { kind: 'split', options: inputs, fits: isData && hasTime },
    { kind: 'benchmark-split', options: inputs, fits: isData && !(hasTime && has('user')) },
    ...(files ? [] : ofOneFile),
    { kind: 'monitor', options: inputs, fits: hasPredictions && hasTime },
    { kind: 'audit', options: { ...reading, ...partitionsOf(files ?? [id]) }, fits: isData && has('user') },
  ];
}

/** Files go to the partitions that their names tell. Any other is taken for train, until the user moves it. */
function partitionsOf(files: string[]): Options {
  return Object.groupBy(files, (id) => {
    const name = nameOf(id);
    return /(^|[^a-z])test/i.test(name)
      ? 'test'
      : /(^|[^a-z])(val|dev)(id|[^a-z])/i.test(name)
        ? 'validation'
        : 'train';
  });
}
