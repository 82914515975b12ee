import {
  InputError,
  MemoryTable,
  optionalColumn,
  parseOptions,
  sampleRows,
  type TableInput,
  toWindows,
} from '@chronosplit/core/internal';
import { type Audit, auditWindows } from './audit-windows';
import { matchTables } from './equal-rows';
import { PARTITIONS } from './finding';
import { joinPartitions } from './join';
import { mapFirstPartition, mapPartition, sharedFeatures, windowReadPlan } from './mapping';
import { type AuditOptions, auditOptions } from './options';

export interface SplitTables {
  train: TableInput;
  validation?: TableInput;
  test: TableInput;
}

/** Checks a split made by any tool, given as Arrow tables or arrays of plain objects. */
export function auditSplit(data: SplitTables, given: AuditOptions = {}): Audit {
  const options = parseOptions(auditOptions, given);
  const tables = PARTITIONS.map((name, code) => {
    if (name === 'validation' && data.validation === undefined) return undefined;
    const table = withPartitionName(code, () => new MemoryTable(data[name] as TableInput));
    return table.rowCount > 0 ? table : undefined;
  });
  const first = tables.find(Boolean);
  const columns = tables.flatMap((table) => (table ? [table.columnNames] : []));
  const mapping =
    first &&
    withPartitionName(tables.indexOf(first), () => mapFirstPartition(first.columnNames, options, columns));
  const parts = tables.map((table, code) => {
    if (!table || !mapping) return undefined;
    const read = () => {
      const own = mapPartition(table.columnNames, mapping);
      const reading = windowReadPlan(own, table.rowCount);
      const { session } = table.read({ session: optionalColumn('text', own.session) });
      return { windows: toWindows(reading.complete(table.read(reading.requests)), reading.mapping), session };
    };
    return withPartitionName(code, () => table.withErrorLocation(read));
  });

  const [train, , test] = tables;
  const features = mapping?.features ?? [];
  const rows = sampleRows(train?.rowCount ?? 0);
  const shared = sharedFeatures(features, test?.columnNames ?? []);
  return auditWindows(joinPartitions(parts, mapping), {
    heldOutUsers: options.holdoutUsers,
    disjointUsers: options.disjointUsers,
    hasValidation: data.validation !== undefined,
    labelColumn: mapping?.label ?? null,
    sample: train && { features, rows, cells: train.readRows(features, rows) },
    equalRows:
      train && test && shared.train.length
        ? {
            features: shared.train,
            matches: matchTables(
              { table: train, columns: shared.train },
              { table: test, columns: shared.test },
            ),
          }
        : undefined,
  });
}

/** Adds the partition's name to any error from `work`. */
function withPartitionName<Result>(partition: number, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError ? error.at({ file: PARTITIONS[partition] }) : error;
  }
}
