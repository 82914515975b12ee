import { gather, labelSurveyRequests } from '@chronosplit/core/internal';
import type { FileTable } from '@chronosplit/io/internal';
import { type GroupedRows, groupByQuartile, groupByText } from '@chronosplit/metrics/internal';
import { withFileLocation } from './read-predictions';

/** The slices of a `--by` column, for all of a table's rows or for those at `rows`. */
export function readGroups(
  table: FileTable,
  column: string,
  rows?: Int32Array | Uint32Array,
): Promise<GroupedRows> {
  const take = <Column extends Int32Array | Uint8Array | Float64Array>(values: Column) =>
    rows ? gather(values, rows) : values;
  return withFileLocation(table, async () => {
    const { numbers, missing } = await table.read(labelSurveyRequests(column));
    const ranges = groupByQuartile(column, { numbers: take(numbers), missing: take(missing) });
    if (ranges) return ranges;
    const { text } = await table.read({ text: { as: 'text', column, role: 'feature' } });
    return groupByText(column, { ...text, codes: take(text.codes) });
  });
}
