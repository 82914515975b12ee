import type { Run } from '../../resources';
import { fieldsOf } from '../form/fields';
import { needsOf, type SnapshotManifest } from '../form/needs';
import type { Options } from '../state/api';
import { findRun, idsIn, library } from '../state/library';
import type { Offer } from './offer';

/** The options of a benchmark's latest ranking, to which more models can be added. */
export function rankingOptions(snapshot: string): Options {
  const latest = library.runs.find(
    ({ kind, status, options }) =>
      kind === 'benchmark-compare' && status === 'done' && options.snapshot === snapshot,
  );
  return { ...latest?.options, snapshot };
}

/** The run that scores the predictions which a run has written. */
export function scoringOf({ id, name, options: { snapshot } }: Run): Offer {
  if (findRun(snapshot)?.kind !== 'benchmark-split')
    return { kind: 'evaluate', options: { snapshot, predictions: id } };
  const options = rankingOptions(snapshot as string);
  const ranked = idsIn(options.predictions);
  const added = {
    predictions: [...ranked, id],
    names: (options.names as string[] | undefined)?.concat(name),
  };
  return { kind: 'benchmark-compare', options: ranked.includes(id) ? options : { ...options, ...added } };
}

export function snapshotOffers({ id, kind, options, needs }: Run, manifest: SnapshotManifest): Offer[] {
  const snapshot = { snapshot: id };
  const needing = (kind: string, options: Options = snapshot): Offer => ({
    kind,
    options,
    about: needsOf(kind, manifest),
  });
  const baseline = { kind: 'predict', options: { ...snapshot, model: 'baseline' }, isReady: true };
  const verify = {
    kind: 'verify',
    options: { ...snapshot, inputs: needs.filter((need) => need !== options.extend) },
    isReady: true,
    about: 'Checks its files, and makes it again from its data.',
  };
  if (kind === 'benchmark-split') return [baseline, needing('benchmark-compare', rankingOptions(id)), verify];
  const scoring = [
    baseline,
    needing('evaluate'),
    needing('drift', baseline.options),
    ...(manifest.task === 'regression' ? [] : [needing('calibrate')]),
  ];
  return [
    ...(manifest.task === 'none' ? [] : scoring),
    { kind: 'folds', options: snapshot },
    {
      kind: 'split',
      title: 'Extend with new data',
      about: 'Splits again with more rows. Held-out users stay held out, and no cut moves backwards.',
      options: { ...options, extend: id },
    },
    { kind: 'record', options: snapshot },
    { kind: 'audit', options: snapshot, isReady: true, about: 'Looks for leaks between its partitions.' },
    verify,
  ];
}

const READING_SECTIONS = ['How the file is read', 'Columns of the predictions', 'What the model trained on'];

/** What follows from a run that is no snapshot. */
export function runOffers(run: Run, manifest?: SnapshotManifest): Offer[] {
  const { id, kind, options } = run;
  const { snapshot, predictions } = options;
  /** The same model, with its file read as this run read it. */
  const sameModel = (next: string): Offer => {
    const carried = fieldsOf(next, library.schemas[next]).filter(
      ({ name, section }) => name === 'positive' || READING_SECTIONS.includes(section),
    );
    const reading = Object.fromEntries(carried.map(({ name }) => [name, options[name]]));
    return { kind: next, options: { ...reading, snapshot, predictions }, about: needsOf(next, manifest) };
  };
  if (kind === 'predict' || (kind === 'calibrate-apply' && snapshot))
    return [{ ...scoringOf(run), title: 'Score these predictions', isReady: true }];
  if (kind === 'calibrate') {
    const { options: same } = sameModel('calibrate-apply');
    return [{ kind: 'calibrate-apply', options: { ...same, calibrators: id } }];
  }
  if (kind === 'record') {
    return [
      {
        kind: 'verify',
        options: { record: id, model: options.model },
        isReady: true,
        about: "Checks the card, and the model's file against it.",
      },
      {
        kind: 'evaluate',
        title: 'Score it on another snapshot',
        about: 'The card tells which rows it trained on, and those are refused.',
        options: { record: id },
      },
    ];
  }
  if (kind === 'benchmark-compare')
    return [
      {
        kind,
        title: 'Add a model',
        options,
        about: needsOf(kind, manifest),
      },
    ];
  if (kind !== 'evaluate') return [];
  const compare = { kind: 'compare', title: 'Compare with another model', options: { first: id } };
  if (!snapshot) return [compare];
  return [
    compare,
    ...(manifest?.task === 'regression' ? [] : [sameModel('calibrate')]),
    sameModel('drift'),
    { kind: 'record', options: { snapshot, evaluation: id } },
  ];
}
