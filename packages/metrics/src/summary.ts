import { hasInterval, metricsOfTask, pathOf, valueIn } from './registry';
import type { Intervals } from './slices';
import { type AnyEvaluation, type BySlice, SLICES } from './summarize';

type Summarized = Pick<AnyEvaluation, 'task' | 'against' | 'difference'> & BySlice<object>;

/** The headline numbers as one flat object, for DVC and MLflow. Each key is also a gate's path. */
export function flatSummary(evaluation: Summarized): Record<string, number> {
  const metrics = metricsOfTask(evaluation.task);
  const summary: Record<string, number> = {};
  const put = (key: string, value: number | null | undefined) => {
    if (typeof value === 'number') summary[key] = value;
  };
  const { against, difference } = evaluation;
  for (const [prefix, side] of [
    ['', evaluation],
    ['against.', against],
    ['difference.', difference],
  ] as const) {
    const slices = [
      ...SLICES.map((name) => [name, side?.[name]] as const),
      ...(side?.slices ?? []).map((slice) => [`slices.${slice.column}.${slice.value ?? ''}`, slice] as const),
    ];
    for (const [name, slice] of slices) {
      if (!slice) continue;
      const { count, intervals } = slice as { count?: number; intervals?: Intervals<string> | null };
      put(`${prefix}${name}.count`, count);
      for (const metric of metrics) put(`${prefix}${name}.${pathOf(metric)}`, valueIn(slice, metric));
      // Intervals of every slice of every column would bury the headlines.
      if (name.startsWith('slices.')) continue;
      for (const { name: key } of metrics.filter(hasInterval)) {
        for (const end of ['low', 'high'] as const)
          put(`${prefix}${name}.intervals.${key}.${end}`, intervals?.[key]?.[end]);
      }
    }
  }
  return summary;
}
