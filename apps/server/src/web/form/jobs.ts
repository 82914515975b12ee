// How each kind of run is presented.
import type { Options } from '../state/api';
import type { Wording } from './wording';

export interface Job {
  /** What a run of it is called, and what doing it is. */
  noun: string;
  title: string;
  about: string;
  /** The option whose file has the columns to choose from. */
  table?: string;
  /** The fields that are shown first. The rest are folded away. */
  common: string[];
  /** The kinds of run that its `snapshot` may be. */
  snapshots?: string[];
  preset?: Options;
  /** Where an option means something else here, or belongs in another fold. */
  wording?: Record<string, Partial<Wording> & { section?: string }>;
  /** Whether the workflow has no use for an option, given the others. Its field is then hidden, and not sent. */
  isIdle?(name: string, options: Options): unknown;
}

const COPIED_ROWS = {
  ignore: { help: 'Not given to a model, but still in the files that you download.' },
  rowIdColumn: {
    label: 'Name of the row number',
    help: 'This column is added to each partition.',
    otherwise: 'row_id',
    columns: undefined,
    section: 'Output',
  },
};
const NEEDED = { otherwise: 'choose…' };
const isOneOf = (name: string, names: string) => names.split(' ').includes(name);
const ANY_SNAPSHOT = ['split', 'benchmark-split'];
const READING = 'inputFormat encoding header sheet separator escape naValues';

export const JOBS: Record<string, Job> = {
  split: {
    noun: 'Snapshot',
    title: 'Split by time',
    about:
      "Cuts each user's rows in order of time into train, validation and test, and holds out some users.",
    table: 'inputs',
    common: ['inputs', 'user', 'time', 'label', 'task', 'timezone', 'timeFormat', 'critical', 'ignore'],
    wording: { ...COPIED_ROWS, user: NEEDED, time: NEEDED, label: NEEDED },
    isIdle: (name, { blocks }) => /^block[A-Z]/.test(name) && !blocks,
  },
  'benchmark-split': {
    noun: 'Benchmark',
    title: 'Make a benchmark',
    about: 'Shuffles independent rows into a fixed 80% train and 20% test, to rank models on.',
    table: 'inputs',
    common: ['inputs', 'target', 'task', 'ignore'],
    wording: { ...COPIED_ROWS, independentRows: { section: 'Other columns' } },
  },
  evaluate: {
    noun: 'Scores',
    title: 'Score predictions',
    about: 'Scores a model against a snapshot or against labels in the same file, with 95% intervals.',
    table: 'predictions',
    common: ['predictions', 'snapshot', 'prediction', 'label'],
    wording: {
      snapshot: { otherwise: 'none: the file has its own labels' },
      policyVersion: {
        help: "Names a reject threshold other than the snapshot's.",
        otherwise: "the snapshot's",
        section: 'Abstaining',
      },
    },
    isIdle: (name, { snapshot, against }) =>
      (name === 'againstRecord' && !against) ||
      isOneOf(name, snapshot ? 'user unseen time timezone timeFormat' : 'split policyVersion'),
  },
  monitor: {
    noun: 'Monitoring',
    title: 'Monitor a log',
    about: "Checks a deployed model's scores, output and features from week to week, with or without labels.",
    table: 'inputs',
    common: ['inputs', 'time', 'prediction', 'user', 'label', 'step'],
    wording: {
      inputs: { label: 'Log' },
      time: NEEDED,
      ignore: { help: 'Not checked for drift.' },
      features: { help: 'Checked for drift. With none ticked, all other columns.' },
    },
  },
  audit: {
    noun: 'Audit',
    title: 'Audit a split',
    about: "Looks for leaks in a snapshot, or in any other tool's train and test files.",
    table: 'train',
    common: ['snapshot', 'train', 'validation', 'test', 'user', 'time', 'label'],
    wording: { snapshot: { otherwise: 'none: audit files' } },
    isIdle: (name, { snapshot }) =>
      snapshot && !isOneOf(name, 'snapshot holdoutUsers holdoutFrom disjointUsers'),
  },
  predict: {
    noun: 'Predictions',
    title: 'Fit the baseline',
    about: "Fits a small built-in model on a snapshot's train rows, and scores it.",
    common: ['snapshot', 'model'],
    snapshots: ANY_SNAPSHOT,
    preset: { model: 'baseline' },
  },
  compare: {
    noun: 'Comparison',
    title: 'Compare two models',
    about: 'Gives their paired difference on the same rows, and says whether it is more than chance.',
    common: ['first', 'second'],
  },
  'benchmark-compare': {
    noun: 'Ranking',
    title: 'Rank models',
    about: "Ranks models on a benchmark's test rows, and says which are worse than the best.",
    table: 'predictions',
    common: ['predictions', 'snapshot', 'prediction', 'rankBy'],
    snapshots: ['benchmark-split'],
    wording: {
      snapshot: { label: 'Benchmark' },
      predictions: { help: 'A file for each model, in columns of the same names.' },
    },
  },
  calibrate: {
    noun: 'Calibration',
    title: 'Calibrate',
    about: "Adjusts a model's probabilities so that 80% means right four times in five.",
    table: 'predictions',
    common: ['predictions', 'snapshot', 'method'],
  },
  'calibrate-apply': {
    noun: 'Calibrated predictions',
    title: 'Apply a calibration',
    about: 'Writes predictions again with calibrated probabilities.',
    table: 'predictions',
    common: ['predictions', 'calibrators', 'snapshot', 'user', 'globalOnly'],
    wording: { snapshot: { help: "Gives each row's user, if the file has none." } },
  },
  drift: {
    noun: 'Drift',
    title: 'Check for drift',
    about: 'Scores a model on one week of a snapshot after another, and alerts where it gets worse.',
    table: 'predictions',
    common: ['snapshot', 'predictions', 'model', 'frozen', 'step'],
    wording: {
      model: { label: 'Or a model to fit', otherwise: 'none' },
      gap: { help: 'Time left empty before each fold.', otherwise: "the snapshot's", section: 'Folds' },
    },
    isIdle: (name, { predictions, frozen, foldsOnly, model }) =>
      (isOneOf(name, 'model foldsOnly') && predictions) ||
      (name === 'model' && foldsOnly) ||
      (name === 'frozen' && (predictions || foldsOnly || !model)) ||
      (isOneOf(name, `${READING} rowIdColumn prediction confidence probabilities`) && !predictions) ||
      isOneOf(name, predictions || frozen ? 'lookback gap' : 'record dropTrained'),
  },
  folds: {
    noun: 'Tuning folds',
    title: 'Cut tuning folds',
    about: 'Cuts the train and validation rows into folds in order of time. No test row is in any.',
    common: ['snapshot', 'count'],
  },
  record: {
    noun: 'Model card',
    title: 'Write a model card',
    about: "Ties a model's file to the rows that it trained on and to its scores.",
    common: ['model', 'snapshot', 'evaluation', 'calibrators', 'trainedOn', 'name'],
    wording: {
      name: { label: 'Model name', otherwise: "the file's name" },
      model: { label: 'Model file', help: 'Or a folder as one archive. It is hashed, and never run.' },
    },
  },
  verify: {
    noun: 'Verification',
    title: 'Verify',
    about: 'Checks that a snapshot or a model card is unchanged, and makes the snapshot again from its data.',
    common: ['snapshot', 'inputs', 'record', 'model'],
    snapshots: ANY_SNAPSHOT,
    wording: {
      inputs: { help: 'With its data and blocks, the split is made again.' },
      record: { help: 'In place of a snapshot.' },
      model: { label: 'Model file', help: 'To check against the card.' },
    },
    isIdle: (name, { snapshot, record }) =>
      snapshot ? isOneOf(name, 'record model') : record && isOneOf(name, 'snapshot inputs'),
  },
  diff: {
    noun: 'Changes',
    title: 'Compare two snapshots',
    about: 'Says what changed, and which rows moved between partitions.',
    common: ['earlier', 'later'],
  },
};
