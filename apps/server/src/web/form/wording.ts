// What the page calls each option. Which options a form has, and of what type, comes from its schema.

export interface Wording {
  label: string;
  help?: string;
  /** What holds if the field is left empty. */
  otherwise?: string;
  /** It names columns: of the form's own file, or of the blocks. */
  columns?: 'table' | 'blocks';
  /** Words for the values of a choice, or for the parts of a value. */
  words?: Record<string, string>;
  suggestions?: () => string[];
  /** For a switch that is on unless it is turned off. */
  isOn?: boolean;
  /** For a list: what an empty one means, where that differs from giving none. */
  none?: string;
}

const column = (label: string, help?: string, otherwise = 'none'): Wording => ({
  label,
  help,
  otherwise,
  columns: 'table',
});
const blockColumn = (label: string, otherwise: string): Wording => ({ label, otherwise, columns: 'blocks' });
const TIME_FORMATS = () => [
  'day-first',
  'month-first',
  'epoch-s',
  'epoch-ms',
  'epoch-us',
  'epoch-ns',
  '%d/%m/%Y %H:%M',
];
const FORMATS = { parquet: 'Parquet', csv: 'CSV', jsonl: 'JSON Lines', arrow: 'Arrow', xlsx: 'Excel' };
const A_TIME = 'such as 2026-03-01 or 2026-03-01T08:00Z';
const VERSIONED = 'Needs a policy version of your own.';

/** By the fold that holds them, unless a job lists them among its common ones. */
export const SECTIONS: Record<string, Record<string, Wording>> = {
  Inputs: {
    inputs: { label: 'Data', help: 'Several files are read as one table.' },
    snapshot: { label: 'Snapshot' },
    predictions: { label: 'Predictions' },
    model: { label: 'Model', words: { baseline: 'the built-in baseline' } },
    train: { label: 'Train files' },
    validation: { label: 'Validation files' },
    test: { label: 'Test files' },
    first: { label: 'First model' },
    second: { label: 'Second model' },
    earlier: { label: 'Earlier snapshot' },
    later: { label: 'Later snapshot' },
    evaluation: { label: 'Scores', help: 'An evaluation of this model on the same snapshot.' },
    calibrators: { label: 'Calibration' },
    name: { label: 'Name' },
    trainedOn: {
      label: 'Trained on',
      words: { train: 'the train rows', 'train+validation': 'the train and validation rows' },
    },
    count: { label: 'Number of folds' },
    method: {
      label: 'Method',
      words: { temperature: 'temperature', isotonic: 'isotonic (needs more data)' },
    },
  },
  'Other columns': {
    user: column('User', 'Whose row it is: a person, device or store.'),
    singleUser: { label: 'All rows are of one user' },
    userFromFilename: { label: 'Each file is one user', help: 'The user is its name, up to the first dot.' },
    time: column('Start time', 'When the row begins.'),
    end: column('End time'),
    label: column('Label', 'The true class or number.'),
    target: column('Target', 'What the models predict.', 'choose…'),
    task: {
      label: 'Task',
      otherwise: 'judged from the labels',
      words: { classification: 'classification', regression: 'regression', none: 'no label' },
    },
    session: column('Session'),
    unseen: column('Unseen user', 'True for users that the model never trained on.'),
    features: column('Features', 'What a model is given. With none ticked, all other columns.'),
    ignore: column('Ignored columns', 'Not given to a model.'),
  },
  'Columns of the predictions': {
    prediction: column('Predicted value', 'The predicted class or number.'),
    probabilities: {
      ...column('Probabilities', 'With none ticked, the columns whose names start with p_.'),
      none: 'No column holds probabilities',
    },
    confidence: column('Confidence', undefined, "the predicted class's probability"),
    rowIdColumn: column('Row number', 'Matches each prediction to its row.'),
  },
  Time: {
    timezone: {
      label: 'Time zone',
      help: 'Of times that name none.',
      otherwise: 'UTC',
      suggestions: () => Intl.supportedValuesOf('timeZone'),
    },
    timeFormat: {
      label: 'Time format',
      help: 'day-first, month-first, epoch-s, epoch-ms or a pattern such as %d/%m/%Y %H:%M.',
      otherwise: 'found by itself',
      suggestions: TIME_FORMATS,
    },
    window: {
      label: 'Window length',
      help: 'How long a row lasts if it has no end time.',
      otherwise: 'such as 60s',
    },
    sessionGap: {
      label: 'Pause between sessions',
      help: 'A pause this long starts a new session.',
      otherwise: 'such as 30m',
    },
    since: { label: 'Leave out rows before', otherwise: A_TIME },
    until: { label: 'Leave out rows from', otherwise: A_TIME },
  },
  'Rows to leave out': {
    critical: column('Critical columns', 'A row that lacks any of these does not train.'),
    rejected: column('Rejected', 'True for a row that must not train.'),
    dropInvalid: {
      label: 'Set invalid rows aside',
      help: 'Counts them and goes on, where the run would otherwise stop.',
    },
  },
  'Label blocks': {
    blocks: { label: 'Blocks file', help: 'Labelled stretches of time, in place of a label column.' },
    blockUser: blockColumn('Block user', 'as in the data, else all users'),
    blockStart: blockColumn('Block start', 'choose…'),
    blockEnd: blockColumn('Block end', 'choose…'),
    blockLabel: blockColumn('Block label', 'choose…'),
    blockTimeFormat: { label: 'Block time format', otherwise: 'as in the data', suggestions: TIME_FORMATS },
  },
  'Cuts and policy': {
    extend: {
      label: 'Snapshot to extend',
      help: 'Its held-out users stay held out, and no cut moves backwards.',
    },
    strategy: {
      label: 'Where to cut',
      otherwise: 'default: for each user',
      words: { 'per-user': 'for each user', 'global-time': 'at the same times for all' },
    },
    boundary: {
      label: 'Cut between',
      otherwise: 'default: any two rows',
      words: { window: 'any two rows', session: 'sessions only' },
    },
    cuts: {
      label: 'Cut times',
      help: `In place of the shares, ${A_TIME}.`,
      words: { 0: 'Validation begins', 1: 'Test begins' },
    },
    policy: { label: 'Policy file', help: 'JSON with a version and its settings.' },
    policyVersion: {
      label: 'Policy version',
      help: 'A name that will always stand for these settings.',
      otherwise: 'built in',
    },
    ratios: {
      label: 'Shares in percent',
      help: `70, 15 and 15 unless given. ${VERSIONED}`,
      words: { train: 'Train', validation: 'Validation', test: 'Test' },
    },
    holdout: { label: 'Held-out users', help: `They are only in test. ${VERSIONED}`, otherwise: '15' },
    gap: { label: 'Gap', help: `Time left empty before each cut. ${VERSIONED}`, otherwise: 'such as 5m' },
    seed: { label: 'Seed', help: VERSIONED, otherwise: '42' },
    minBlockDuration: {
      label: 'Shortest session',
      help: `Shorter ones do not train. ${VERSIONED}`,
      otherwise: '3m',
    },
    exclusion: {
      label: 'Keep excluded rows out of',
      help: VERSIONED,
      otherwise: 'default: train',
      words: { train: 'train', all: 'train, validation and test' },
    },
  },
  Scoring: {
    split: { label: 'Partition', otherwise: 'default: test' },
    positive: {
      label: 'Positive class',
      help: 'Of two classes, the one to detect.',
      otherwise: 'the last, such as 1 or yes',
    },
    by: column('Break down by', 'Also scores each value of these columns.'),
    gates: {
      label: 'Gates',
      help: 'Conditions to meet, one a line.',
      otherwise: 'such as unseen.macroF1>=0.6',
    },
    against: {
      label: 'Second model',
      help: 'Its predictions for the same rows, in columns of the same names.',
    },
    rankBy: {
      label: 'Rank by',
      otherwise: 'macroF1, or r2 for a regression',
      suggestions: () =>
        'macroF1 accuracy weightedF1 balancedAccuracy mcc rocAuc averagePrecision r2 mse rmse mae'.split(' '),
    },
    names: {
      label: 'Model names',
      help: 'One a line, in the order of the files.',
      otherwise: "the files' names",
    },
    globalOnly: { label: 'Use the global calibrator for all users' },
  },
  Abstaining: {
    rejectThreshold: {
      label: 'Reject threshold',
      help: 'A prediction of lower confidence is rejected.',
      otherwise: "the policy's, or 0.55",
    },
    rejectLabel: {
      label: 'Reject label',
      help: 'The label that means "no class".',
      otherwise: 'Mixed/Unknown',
    },
  },
  Folds: {
    step: { label: 'Step', help: 'From one fold to the next, such as 12h, 7d or 1mo.' },
    horizon: { label: 'Fold length', otherwise: 'the step' },
    history: { label: 'History', help: 'How much data comes before the first fold.' },
    lookback: { label: 'Train on the last', otherwise: 'all history' },
    frozen: { label: 'Fit once', help: 'On the train rows, and not again for each fold.' },
    foldsOnly: { label: 'Only write the folds', help: 'No model is checked.' },
    alertsFrom: {
      label: 'Alert from',
      help: 'Folds that end by this time raise no alert.',
      otherwise: A_TIME,
    },
    perUser: { label: "Keep each user's scores" },
  },
  'What the model trained on': {
    record: {
      label: 'Model card',
      help: 'Refuses rows that the model trained on. A model.json can be uploaded.',
    },
    againstRecord: { label: "Second model's card" },
    dropTrained: { label: 'Leave out rows that it trained on' },
  },
  'Held-out users': {
    holdoutUsers: { label: 'Held-out users', help: 'They must not be in train or validation. One a line.' },
    holdoutFrom: { label: 'Take held-out users from' },
    disjointUsers: {
      label: 'No user may be in two partitions',
      help: 'For a split by user, which needs no time.',
    },
  },
  Output: {
    format: { label: 'Format of the partitions', otherwise: 'CSV for CSV, else Parquet', words: FORMATS },
    assignmentsOnly: { label: 'Write no copy of the rows', help: "Only each row's partition is kept." },
    imbalance: {
      label: 'Class imbalance',
      otherwise: 'default: class weights',
      words: { 'class-weights': 'class weights', 'balanced-sampling': 'a balanced sample' },
    },
    featureSchema: { label: 'Version of the features', otherwise: 'derived from their names' },
    labelSchema: { label: 'Version of the labels', otherwise: 'derived from the classes' },
    independentRows: {
      label: 'The rows are independent',
      help: 'Shuffles a table although it has users and times.',
    },
  },
  'How the file is read': {
    inputFormat: { label: 'File format', otherwise: 'by its extension', words: FORMATS },
    encoding: {
      label: 'Encoding',
      otherwise: 'utf-8',
      suggestions: () => ['utf-8', 'windows-1252', 'utf-16le', 'shift_jis'],
    },
    separator: {
      label: 'Separator',
      otherwise: 'found by itself',
      suggestions: () => [',', ';', '|', 'tab', 'space'],
    },
    escape: { label: 'Quote escape', otherwise: 'another quote' },
    sheet: { label: 'Excel sheet', otherwise: 'the first' },
    header: { label: 'The first row names the columns', isOn: true },
    naValues: {
      label: 'Cells that mean missing',
      help: 'One a line.',
      otherwise: 'NA, N/A, #N/A, NaN, null and \\N',
      none: 'Only empty cells are missing',
    },
  },
};
