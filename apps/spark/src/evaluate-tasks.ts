import { gather, indexAll, type MemoryTable, optionalColumn } from '@chronosplit/core';
import {
  addBatch,
  type ClassPlan,
  checkTruths,
  createCounts,
  type EvaluateOptions,
  type ModelColumns,
  modelOutput,
  readModel,
  type TruthColumns,
} from '@chronosplit/metrics';
import { timeFacts } from './times';

export interface CountSettings {
  options: EvaluateOptions;
  columns: TruthColumns;
  /** The values of all shards, which `classPlan` was made from. */
  labels: string[];
  predictions: string[];
  classPlan: ClassPlan;
}

export const textRequests = (columns: TruthColumns, model?: ModelColumns) => ({
  label: { as: 'text', column: columns.label } as const,
  user: optionalColumn('text', columns.user),
  prediction: optionalColumn('text', model?.prediction),
});

export const evaluateTasks = {
  surveyPredictions([table]: MemoryTable[], columns: TruthColumns, model: ModelColumns) {
    const { label, user, prediction } = table.read(textRequests(columns, model));
    return {
      rowCount: table.rowCount,
      labels: label.values,
      users: user?.values ?? [],
      predictions: prediction?.values ?? [],
    };
  },

  countPredictions([table]: MemoryTable[], settings: CountSettings, byDay: boolean) {
    const { options, columns, classPlan } = settings;
    const { timezone, timeFormat, rejectThreshold } = options;
    return table.locating(() => {
      const { label, user, unseen, time } = table.read({
        ...textRequests(columns),
        unseen: optionalColumn('flag', columns.unseen),
        time:
          byDay && columns.time
            ? ({ as: 'time', column: columns.time, timezone, timeFormat } as const)
            : undefined,
      });
      const model = readModel(table, options);
      const prediction =
        model.prediction && gather(indexAll(model.predictions ?? [], settings.predictions), model.prediction);
      const truthOf = gather(classPlan.truthCodes, indexAll(label.values, settings.labels));
      const truths = { truth: gather(truthOf, label.codes), user: user?.codes, unseen, start: time?.micros };
      const withoutTruth = checkTruths(truths, columns);
      const counts = createCounts({ classes: classPlan.classes, users: user?.values, rejectThreshold });
      addBatch(counts, { ...truths, ...modelOutput(classPlan.models[0], { ...model, prediction }) });
      return { counts, withoutTruth, times: timeFacts(columns.time, time) };
    });
  },
};
