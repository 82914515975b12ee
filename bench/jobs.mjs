/** Synthetic data sets, as arguments to peers/generate.py. */
export const DATA = {
  '20k': ['--rows', '20000', '--users', '50', '--csv'],
  '1m': ['--rows', '1000000', '--users', '1000', '--csv'],
  '10m': ['--rows', '10000000', '--users', '10000'],
  '10m-csv': ['--rows', '10000000', '--users', '10000', '--csv'],
  '60-columns': ['--rows', '2000000', '--users', '1000', '--columns', '60'],
  '230-columns': ['--rows', '400000', '--users', '200', '--columns', '230', '--csv'],
  '10m-random': ['--rows', '10000000', '--users', '10000', '--order', 'random', '--seed', '2'],
  '10m-by-user': ['--rows', '10000000', '--users', '5', '--order', 'user', '--seed', '3'],
  '10m-many-users': ['--rows', '10000000', '--users', '1000000', '--seed', '4'],
};

function split(data, { extension = 'parquet', flags = [], ourFlags = [], pandas = true } = {}) {
  const input = `${data}.${extension}`;
  const shared = ['--critical', 'f0,f1', ...flags];
  const peer = (script) => [script, input, 'peer', ...shared];
  return {
    data,
    ours: ['split', input, '--out', 'ours', ...shared, ...ourFlags],
    peers: { Polars: peer('split_polars.py'), ...(pandas && { pandas: peer('split_pandas.py') }) },
    agree: ['agree_split.py', 'Polars'],
  };
}

const assignments = (data, ...flags) =>
  split(data, { flags: ['--assignments-only', ...flags], pandas: data === '10m' && flags.length === 0 });

const csvToCsv = (data) => split(data, { extension: 'csv', flags: ['--format', 'csv'], pandas: false });

const evaluate = (data) => ({
  data,
  ours: ['evaluate', `${data}.pred.parquet`, '--out', 'ours'],
  peers: {
    Polars: ['evaluate_polars.py', `${data}.pred.parquet`, 'peer', '--auc'],
    'Polars without ROC AUC': ['evaluate_polars.py', `${data}.pred.parquet`, 'peer'],
    'scikit-learn': ['evaluate_sklearn.py', `${data}.pred.parquet`, 'peer'],
  },
});

const benchmark = (data) => ({
  data,
  ours: ['benchmark', 'split', `${data}.parquet`, '--target', 'label', '--independent-rows', '--out', 'ours'],
  peers: { 'scikit-learn': ['benchmark_sklearn.py', `${data}.parquet`, 'label', 'peer'] },
});

const snapshot = (out) => ['split', '10m.parquet', '--critical', 'f0,f1', '--out', out];

/** A snapshot, and predictions for all of its rows. */
const scored = (data) => ({
  [`${data}.snapshot`]: [
    'split',
    `${data}.parquet`,
    '--critical',
    'f0,f1',
    '--assignments-only',
    '--out',
    `${data}.snapshot`,
  ],
  [`${data}.scored.parquet`]: [
    'calibrate_polars.py',
    '--prepare',
    `${data}.pred.parquet`,
    `${data}.scored.parquet`,
  ],
});

const fit = (data, out) => [
  'calibrate',
  `${data}.scored.parquet`,
  '--snapshot',
  `${data}.snapshot`,
  '--out',
  out,
];

function calibrate(data) {
  const peer = ['calibrate_polars.py', `${data}.snapshot`, `${data}.scored.parquet`, 'peer'];
  return {
    data,
    needs: scored(data),
    ours: fit(data, 'ours'),
    peers: { Polars: [...peer, '--auc'], 'Polars without ROC AUC': peer },
    agree: ['agree_calibration.py', 'Polars'],
  };
}

function applyCalibrators(data) {
  const [predictions, calibrators] = [`${data}.scored.parquet`, `${data}.calibration/calibrators.json`];
  return {
    data,
    needs: { ...scored(data), [`${data}.calibration`]: fit(data, `${data}.calibration`) },
    ours: [
      'calibrate',
      'apply',
      predictions,
      '--calibrators',
      calibrators,
      '--out',
      'ours/calibrated.parquet',
    ],
    peers: {
      Polars: ['calibrate_polars.py', '--apply', predictions, calibrators, 'peer/calibrated.parquet'],
    },
    agree: ['agree_calibration.py', 'Polars'],
  };
}

/**
 * A command is a peer's script or chronosplit's arguments. Each runs in the data folder and writes to `ours` or
 * `peer`. `needs` makes further inputs once; `agree` is a script and whom it checks against.
 */
export const JOBS = {
  'split, 10M rows, assignments only': assignments('10m'),
  'split, 10M rows, assignments only, label blocks': assignments('10m', '--blocks', '10m.blocks.parquet'),
  'split, 10M rows, assignments only, random order': assignments('10m-random'),
  'split, 10M rows, assignments only, 5 users': assignments('10m-by-user'),
  'split, 10M rows, assignments only, 1M users': assignments('10m-many-users'),
  'split, 10M rows, partitions written': split('10m'),
  'split, 1M rows, CSV to Parquet': split('1m', { extension: 'csv', ourFlags: ['--format', 'parquet'] }),
  'split, 10M rows of CSV, assignments only': split('10m-csv', {
    extension: 'csv',
    flags: ['--assignments-only'],
    pandas: false,
  }),
  'split, 1M rows, CSV to CSV': csvToCsv('1m'),
  'split, 400,000 rows of 230 columns, CSV to CSV': csvToCsv('230-columns'),
  'split, 2M rows of 60 columns, partitions written': split('60-columns', { pandas: false }),
  'split, 400,000 rows of 230 columns, partitions written': split('230-columns', { pandas: false }),
  'split, 20,000 rows, partitions written': split('20k'),
  'evaluate, 10M rows': evaluate('10m'),
  'evaluate, 20,000 rows': evaluate('20k'),
  'calibrate, 10M rows': calibrate('10m'),
  'calibrate, 10M rows, 1M users': calibrate('10m-many-users'),
  'calibrate, 20,000 rows': calibrate('20k'),
  'calibrate apply, 10M rows': applyCalibrators('10m'),
  'benchmark split, 10M rows': benchmark('10m'),
  'benchmark split, 20,000 rows': benchmark('20k'),
  'drift, 10M rows, 25 folds, frozen model': {
    data: '10m',
    needs: {
      'drift-snapshot': [...snapshot('drift-snapshot'), '--until', '2026-07-09'],
      'drift.pred.parquet': ['drift_sklearn.py', '--prepare', '10m.pred.parquet', 'drift.pred.parquet'],
    },
    ours: ['drift', '--snapshot', 'drift-snapshot', '--predictions', 'drift.pred.parquet', '--out', 'ours'],
    peers: { 'scikit-learn': ['drift_sklearn.py', 'drift-snapshot', 'drift.pred.parquet', 'peer'] },
  },
  "monitor, a year's log of 10M rows": {
    data: '10m',
    needs: { 'log.parquet': ['drift_sklearn.py', '--log', '10m', 'log.parquet'] },
    ours: ['monitor', 'log.parquet', '--out', 'ours'],
    peers: { 'scikit-learn': ['drift_sklearn.py', 'log.parquet', 'peer'] },
  },
  'audit, 10M rows': {
    data: '10m',
    needs: { snapshot: snapshot('snapshot') },
    ours: [
      'audit',
      '--out',
      'ours',
      ...['train', 'validation', 'test'].flatMap((name) => [`--${name}`, `snapshot/${name}.parquet`]),
    ],
    peers: { 'our split': snapshot('peer') },
  },
  'diff, 10M rows': {
    data: '10m',
    needs: { snapshot: snapshot('snapshot'), earlier: [...snapshot('earlier'), '--until', '2026-06-01'] },
    ours: ['diff', 'earlier', 'snapshot'],
    peers: { 'our split': snapshot('peer') },
  },
};
