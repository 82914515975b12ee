import { formatCount, formatQuantity } from '@chronosplit/core/internal';
import type { TargetDistribution } from '@chronosplit/split/internal';
import { NO_VALUE } from '../kit/format';
import type { Html } from '../kit/html';
import { sum } from '../kit/lists';
import { columns, note, panel, section } from '../kit/page';
import { table } from '../kit/table';
import { PARTITIONS, sharesPanel } from './contents';

/** A regression label in each partition. */
export function targetSection({ edges, partitions }: TargetDistribution): Html {
  const sizes = PARTITIONS.map((name) => sum(partitions[name]?.counts ?? []));
  // Edges are round already, and rounding them again could make two alike.
  const bins = edges.slice(1).map((edge, bin) => ({
    label: `${edges[bin]} to ${edge}`,
    sizes: PARTITIONS.map((name) => partitions[name]?.counts[bin] ?? 0),
  }));
  const rows = PARTITIONS.map((name, index) => {
    const part = partitions[name];
    const values = [part?.min, part?.mean, part?.max];
    return [
      name,
      formatCount(sizes[index]),
      ...values.map((value) => (value === undefined ? NO_VALUE : formatQuantity(value))),
    ];
  });
  return section(
    'Label distribution',
    note('A label on the edge between two ranges counts in the higher one.'),
    columns(
      sharesPanel(bins, sizes),
      panel('Labels', table('lrrrr', ['', 'Windows', 'Min', 'Mean', 'Max'], rows)),
    ),
  );
}
