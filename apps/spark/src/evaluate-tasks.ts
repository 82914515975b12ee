import {
  gather,
  indexAll,
  labelSurveyRequests,
  type MemoryTable,
  optionalColumn,
} from '@chronosplit/core/internal';
import {
  countBatch,
  dayRange,
  type EvaluateOptions,
  flushCounted,
  type Plan,
  readModel,
  startCounting,
  surveyTargets,
  type TruthColumns,
  truthRequests,
} from '@chronosplit/metrics/internal';
import { timeFacts } from './times';

export interface CountSettings {
  options: EvaluateOptions;
  /** Its layout lists only enough of the users to settle their pools. */
  plan: Plan;
  /** The values of all shards, which the plan was made from. */
  labels: string[];
  predictions: string[];
  byDay: boolean;
}

const timeRequest = ({ time }: TruthColumns, { timezone, timeFormat }: EvaluateOptions) =>
  time === undefined ? undefined : ({ as: 'time', column: time, timezone, timeFormat } as const);

export const evaluateTasks = {
  surveyTargets: ([table]: MemoryTable[], column: string) =>
    surveyTargets(table.read(labelSurveyRequests(column))),

  surveyPredictions(
    [table]: MemoryTable[],
    columns: TruthColumns,
    prediction: string | undefined,
    isRegression: boolean,
  ) {
    const read = table.read({
      label: optionalColumn('text', isRegression ? undefined : columns.label),
      user: optionalColumn('text', columns.user),
      prediction: optionalColumn('text', isRegression ? undefined : prediction),
    });
    const [labels, users, predictions] = [read.label, read.user, read.prediction].map(
      (text) => text?.values ?? [],
    );
    return { rowCount: table.rowCount, labels, users, predictions };
  },

  surveyDays([table]: MemoryTable[], columns: TruthColumns, options: EvaluateOptions) {
    const { time } = table.withErrorLocation(() => table.read({ time: timeRequest(columns, options) }));
    return { days: dayRange(time?.micros ?? new Float64Array(0)), times: timeFacts(columns.time, time) };
  },

  countPredictions([table]: MemoryTable[], { options, plan, labels, predictions, byDay }: CountSettings) {
    const { columns, layout } = plan;
    return table.withErrorLocation(() => {
      const { label, user, unseen, time } = table.read({
        ...truthRequests(columns, layout.task ?? 'classification'),
        time: byDay ? timeRequest(columns, options) : undefined,
      });
      const model = readModel(table, options);
      const prediction =
        model.prediction && gather(indexAll(model.predictions ?? [], predictions), model.prediction);
      const counted = startCounting(plan, { users: user?.values, allUsers: layout.users });
      countBatch(plan, counted, {
        label: label instanceof Float64Array ? label : gather(indexAll(label.values, labels), label.codes),
        user: user?.codes,
        unseen,
        start: time?.micros,
        models: [{ ...model, prediction }],
      });
      return flushCounted(counted);
    });
  },
};
