// What `evaluateDrift` and `monitorLog` share.
import { featureColumn, type MemoryTable } from '@chronosplit/core/internal';
import { type FeatureDrift, FeatureMonitor } from './features/feature-monitor';
import type { Feature } from './features/kinds';
import type { Panel } from './panel';

export function measureTable(table: MemoryTable, features: readonly Feature[], panel: Panel): FeatureDrift[] {
  const monitor = new FeatureMonitor(panel, features.length);
  return features.map(({ name, isNumeric }) =>
    monitor.measure(name, table.read({ values: featureColumn(name, isNumeric) }).values),
  );
}
