import * as workflows from '@chronosplit/workflows/internal';
import type * as z from 'zod';
import type { Run } from '../resources';

export type Options = Record<string, unknown>;

/**
 * What an id in a request stands for. A `table` is a data set of one file, or the output of a run that writes one.
 * A `scoring` is an evaluation together with all that it read.
 */
export type Reference =
  | 'table'
  | 'tables'
  | 'snapshot'
  | 'calibrators'
  | 'calibration'
  | 'evaluation'
  | 'scoring'
  | 'record'
  | 'model';

export interface Work {
  references: Record<string, Reference>;
  /** Whether it reads its snapshot's rows. If the snapshot has no copy of them, it is given the split's `inputs`. */
  readsRows?(options: Options): boolean;
  /** Where it writes: `folder`, or the name of its one file. */
  out?: string;
  run(options: never, context: workflows.SplitContext & workflows.EvaluateContext): Promise<unknown>;
  describe?(result: never): Pick<Run, 'passed' | 'figures'>;
}

export interface Kind extends Work {
  about: string;
  schema: z.ZodObject;
  /** The workflow's own check, where it refuses some options with an explanation. */
  check?(options: never): unknown;
  /** Its answer is about the disk as it is now, so it is never reused. */
  isRepeated?: boolean;
}

function kind<Result>(
  definition: Omit<Kind, 'run' | 'describe'> & {
    run(options: never, context: workflows.SplitContext): Promise<Result>;
    describe?(result: Result): Pick<Run, 'passed' | 'figures'>;
  },
): Kind {
  return definition;
}

function evaluationFigures(evaluation: workflows.AnyEvaluationSummary): Run['figures'] {
  if (evaluation.task === 'regression') {
    const { overall, seen, unseen } = evaluation;
    return {
      MAE: overall?.mae ?? null,
      'seen MAE': seen?.mae ?? null,
      'unseen MAE': unseen?.mae ?? null,
      'R²': overall?.r2 ?? null,
    };
  }
  const { overall, seen, unseen, positive } = evaluation;
  return {
    ...(positive !== undefined && { 'ROC AUC': overall?.rocAuc ?? null }),
    'macro F1': overall?.macroF1 ?? null,
    'seen macro F1': seen?.macroF1 ?? null,
    'unseen macro F1': unseen?.macroF1 ?? null,
    accuracy: overall?.accuracy ?? null,
  };
}

function describeDrift({ verdict, alertCount, folds }: workflows.DriftFile): Pick<Run, 'passed' | 'figures'> {
  return {
    passed: verdict === null || verdict === 'clear',
    figures: { folds: folds.length, alerts: alertCount, ...(verdict && { verdict }) },
  };
}

export const PREDICTIONS_FILE = 'predictions.parquet';

export const KINDS: Record<string, Kind> = {
  split: kind({
    about: 'Split windows by time into a snapshot',
    schema: workflows.splitFilesOptions,
    check: workflows.checkSplitOptions,
    references: { inputs: 'tables', blocks: 'table', policy: 'table', extend: 'snapshot' },
    out: 'folder',
    run: workflows.splitFiles,
    describe: ({ counts: { train, validation, test, excluded }, policy }) => ({
      figures: { train, validation, test, excluded, policy: policy.version },
    }),
  }),
  folds: kind({
    about: "Cut a snapshot's train and validation rows into tuning folds",
    schema: workflows.foldsFilesOptions,
    check: workflows.checkFoldsOptions,
    references: { snapshot: 'snapshot' },
    out: 'folder',
    readsRows: () => true,
    run: workflows.foldsFiles,
    describe: ({ folds, tuningCount }) => ({ figures: { folds: folds.length, rows: tuningCount } }),
  }),
  predict: kind({
    about: 'Fit the baseline on a snapshot and write its predictions',
    schema: workflows.predictFilesOptions,
    references: { snapshot: 'snapshot' },
    out: PREDICTIONS_FILE,
    readsRows: () => true,
    run: workflows.predictFiles,
    describe: ({ model, counts }) => ({ figures: { model, scored: counts.scored } }),
  }),
  evaluate: kind({
    about: 'Score predictions',
    schema: workflows.evaluateFilesOptions,
    references: {
      predictions: 'table',
      against: 'table',
      snapshot: 'snapshot',
      record: 'record',
      againstRecord: 'record',
    },
    out: 'folder',
    readsRows: ({ by }) => by !== undefined,
    run: workflows.evaluateFiles<workflows.AnyEvaluationSummary>,
    describe: (evaluation) => ({
      passed: evaluation.gates.every(({ passed }) => passed),
      figures: {
        ...evaluationFigures(evaluation),
        windows: evaluation.overall?.count ?? 0,
        lineage: evaluation.lineage,
      },
    }),
  }),
  compare: kind({
    about: 'Give the paired difference between the models of two evaluations',
    schema: workflows.compareEvaluationsOptions,
    references: { first: 'scoring', second: 'scoring' },
    out: 'folder',
    run: workflows.compareEvaluations,
    describe: (evaluation) => {
      const [leading] = workflows.judgeDifference(evaluation)?.rows ?? [];
      const { value = null, interval = null } = leading?.difference ?? {};
      return {
        figures: { [`difference in ${leading?.metric ?? 'score'}`]: value, '95% interval': interval },
      };
    },
  }),
  calibrate: kind({
    about: 'Fit calibrators, and evaluate without and with them',
    schema: workflows.calibrateFilesOptions,
    references: { predictions: 'table', snapshot: 'snapshot', record: 'record' },
    out: 'folder',
    run: workflows.calibrateFiles,
    describe: ({ method, before, after }) => ({
      figures: {
        'log loss before': before.overall?.calibration?.logLoss ?? null,
        'log loss after': after.overall?.calibration?.logLoss ?? null,
        method,
      },
    }),
  }),
  'calibrate-apply': kind({
    about: "Write predictions again with a calibrate run's calibrators applied",
    schema: workflows.applyFilesOptions,
    references: { predictions: 'table', calibrators: 'calibrators', snapshot: 'snapshot' },
    out: PREDICTIONS_FILE,
    run: workflows.applyCalibratorsToFiles,
    describe: ({ counts }) => ({ figures: { rows: counts.total } }),
  }),
  drift: kind({
    about: 'Evaluate predictions or the baseline on rolling folds',
    schema: workflows.driftFilesOptions,
    references: { snapshot: 'snapshot', predictions: 'table', record: 'record' },
    out: 'folder',
    readsRows: () => true,
    run: workflows.driftFiles,
    describe: describeDrift,
  }),
  monitor: kind({
    about: "Check a deployed model's log, with or without labels",
    schema: workflows.monitorFilesOptions,
    references: { inputs: 'tables' },
    out: 'folder',
    run: workflows.monitorFiles,
    describe: describeDrift,
  }),
  audit: kind({
    about: "Check a snapshot, or any tool's split, for leaks",
    schema: workflows.auditFilesOptions,
    references: {
      train: 'tables',
      validation: 'tables',
      test: 'tables',
      snapshot: 'snapshot',
      holdoutFrom: 'snapshot',
    },
    out: 'folder',
    readsRows: () => true,
    run: workflows.auditFiles,
    describe: ({ passed, findings }) => ({ passed, figures: { findings: findings.length } }),
  }),
  record: kind({
    about: 'Tie an uploaded model to its snapshot, and write its model card',
    schema: workflows.recordModelOptions,
    references: {
      model: 'model',
      snapshot: 'snapshot',
      evaluation: 'evaluation',
      calibrators: 'calibration',
    },
    out: 'folder',
    run: workflows.recordModel,
    describe: ({ name, training, rowCount, userCount }) => ({
      figures: { name, 'trained on': training.partitions, windows: rowCount, users: userCount },
    }),
  }),
  verify: kind({
    about: 'Check a snapshot and, given its inputs, make it again; or check a record, and a model against it',
    schema: workflows.verifyFilesOptions,
    check: workflows.checkVerifyOptions,
    references: { snapshot: 'snapshot', inputs: 'tables', record: 'record', model: 'model' },
    isRepeated: true,
    run: workflows.verifyFiles,
    describe: ({ verified, checked, differences }) => ({
      passed: verified,
      figures: { 'files checked': checked.files, differences: differences.length },
    }),
  }),
  diff: kind({
    about: 'Say what changed from one snapshot to another',
    schema: workflows.diffFoldersOptions,
    references: { earlier: 'snapshot', later: 'snapshot' },
    run: workflows.diffFolders,
    describe: ({ windows, policy }) => ({
      figures: {
        'test to train': windows.moves.test.train,
        'train to test': windows.moves.train.test,
        'policy changes': policy.length,
      },
    }),
  }),
  'benchmark-split': kind({
    about: 'Make the fixed 80/20 split of independent rows',
    schema: workflows.benchmarkSplitFilesOptions,
    check: workflows.checkBenchmarkOptions,
    references: { inputs: 'tables' },
    out: 'folder',
    run: workflows.benchmarkSplitFiles,
    describe: ({ counts: { train, test } }) => ({ figures: { train, test } }),
  }),
  'benchmark-compare': kind({
    about: "Rank models by their predictions for a benchmark's test rows",
    schema: workflows.benchmarkCompareOptions,
    references: { predictions: 'tables', snapshot: 'snapshot' },
    out: 'folder',
    run: workflows.benchmarkCompare,
    describe: ({ inputs }) => ({ figures: { models: inputs.length } }),
  }),
};

export const ASSIGNMENTS_STREAM = 'assignments.arrows';

/** Work that answers one request and is not kept. */
export const LOOKUPS: Record<string, Work> = {
  columns: { references: { inputs: 'tables' }, run: workflows.previewFiles },
  assignments: {
    references: { snapshot: 'snapshot' },
    out: ASSIGNMENTS_STREAM,
    run: workflows.exportAssignments,
  },
};
