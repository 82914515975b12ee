import { MISSING } from '@chronosplit/core/internal';
import type { FileTable } from '@chronosplit/io/internal';
import { type Plan, truthRequests } from '@chronosplit/metrics/internal';
import { type CheckedLineage, checkLineage, type ModelEvidence } from '@chronosplit/snapshot/internal';
import type { FileSettings } from './options';

/** Checks predictions that carry their own labels, by their own users, times and cohorts. */
export function checkFileLineage(
  table: FileTable,
  { columns, layout, classPlan }: Plan,
  models: readonly ModelEvidence[],
  { timezone, timeFormat, dropTrained }: FileSettings,
): Promise<CheckedLineage> {
  return checkLineage({
    models,
    dropTrained,
    rowCount: table.rowCount,
    async open() {
      const column = columns.time;
      const plan = await table.plan({
        ...truthRequests(columns, layout.task ?? 'classification'),
        start: column === undefined ? undefined : ({ as: 'time', column, timezone, timeFormat } as const),
      });
      const hasTruth = (label: number) =>
        classPlan ? label !== MISSING && classPlan.truthCodes[label] !== MISSING : !Number.isNaN(label);
      return {
        scope: {
          users: plan.values.user,
          userFrom: columns.user,
          timeFrom: column,
          timezone: timezone ?? 'UTC',
          columnNames: table.columnNames,
        },
        scan: (visit) =>
          table.scan(plan, ({ label, ...rows }, firstRow) => {
            const isScored = new Uint8Array(label.length).map((_, row) => +hasTruth(label[row]));
            visit({ ...rows, isScored }, firstRow);
          }),
      };
    },
  });
}
