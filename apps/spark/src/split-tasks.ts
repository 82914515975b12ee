import { toArrow } from '@chronosplit/core/arrow';
import {
  labelSurveyRequests,
  type Mapping,
  type MemoryTable,
  MISSING,
  surveyLabels,
  toWindows,
  windowRequests,
} from '@chronosplit/core/internal';
import { type BlockMapping, blockRequests, toBlocks } from '@chronosplit/exclusion/internal';
import { type Policy, sumRowHashes } from '@chronosplit/snapshot/internal';
import { countTestBefore, measureEdges, type StartBins } from '@chronosplit/split/internal';
import {
  countShardStarts,
  digestColumns,
  type GlobalSplitPlan,
  outcomeColumns,
  placeShard,
  refuseNestedLabel,
  surveyShard,
  tallyShard,
} from '@chronosplit/temporal/internal';
import { tableToIPC } from 'apache-arrow';
import { timeFacts } from './times';

export interface SplitSettings {
  mapping: Mapping;
  blockMapping: BlockMapping | null;
  policy: Policy;
}

function readShard([table, blockTable]: MemoryTable[], { mapping, blockMapping, policy }: SplitSettings) {
  const columns = table.withErrorLocation(() => table.read(windowRequests(mapping)));
  const windows = table.withErrorLocation(() => toWindows(columns, mapping));
  const times = [...timeFacts(mapping.time, columns.start), ...timeFacts(mapping.end, columns.end)];
  if (!blockMapping) return { windows, blocks: undefined, policy, task: mapping.task, times, blockTimes: [] };
  refuseNestedLabel(blockTable, blockMapping.label);
  return blockTable.withErrorLocation(() => {
    const read = blockTable.read(blockRequests(blockMapping, mapping.timezone));
    const blockTimes = [
      ...timeFacts(blockMapping.start, read.start),
      ...timeFacts(blockMapping.end, read.end),
    ];
    return { windows, blocks: toBlocks(read, blockMapping, mapping.dropInvalid), policy, times, blockTimes };
  });
}

export const inputChanged = () =>
  new Error('The input changed while it was being split. Save it first, and split what was saved.');

export const splitTasks = {
  surveyLabels: ([table]: MemoryTable[], column: string) =>
    surveyLabels(table.read(labelSurveyRequests(column))),

  surveyWindows(tables: MemoryTable[], settings: SplitSettings) {
    const shard = readShard(tables, settings);
    const { times, blockTimes, blocks } = shard;
    const [blockUsers, invalidBlocks] = [blocks?.user?.values ?? [], blocks?.invalidCount ?? 0];
    const hasBlockForNobody = blocks?.user?.codes.includes(MISSING) ?? false;
    return { ...surveyShard(shard), times, blockTimes, blockUsers, invalidBlocks, hasBlockForNobody };
  },

  countStarts: (tables: MemoryTable[], settings: SplitSettings, heldOutUsers: string[], bins: StartBins) =>
    countShardStarts(readShard(tables, settings), heldOutUsers, bins),

  tally(tables: MemoryTable[], settings: SplitSettings, globalPlan: GlobalSplitPlan) {
    const placed = placeShard(readShard(tables, settings), globalPlan);
    const edges = measureEdges(placed.windows, placed.assignment.split, settings.policy);
    return { ...tallyShard(placed, globalPlan), edges };
  },

  countTestBefore(tables: MemoryTable[], settings: SplitSettings, globalPlan: GlobalSplitPlan, time: number) {
    const { windows, assignment } = placeShard(readShard(tables, settings), globalPlan);
    return countTestBefore(windows.start, assignment.split, time);
  },

  /** The `added` columns as Arrow. `tallied` has the row hashes of every shard as it was counted and audited. */
  placeRows(
    tables: MemoryTable[],
    settings: SplitSettings,
    globalPlan: GlobalSplitPlan,
    added: string[],
    tallied: string[],
  ) {
    const placed = placeShard(readShard(tables, settings), globalPlan);
    if (!tallied.includes(sumRowHashes(digestColumns(placed)).join())) throw inputChanged();
    const outcomes = outcomeColumns(placed.screening, placed.assignment);
    const columns = Object.fromEntries(added.map((name) => [name, outcomes[name]]));
    return tableToIPC(toArrow({ rowCount: placed.windows.count, columns }));
  },
};
