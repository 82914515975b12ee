import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { ResultTable } from '@chronosplit/core/internal';
import { RESULT_GROUP_ROWS, SpilledColumn, writeResultSlices } from '@chronosplit/io/internal';
import { balancedSampler, countTestBefore } from '@chronosplit/split/internal';
import {
  countShardStarts,
  labelsOf,
  outcomeColumns,
  placeShard,
  reviewFeatures,
  type Shard,
  type Shards,
  splitShards,
  surveyShard,
  tallyShard,
  windowColumns,
} from '@chronosplit/temporal/internal';
import { beginStage } from '../progress';
import { ASSIGNMENTS_FILE } from '../snapshot-folder';
import { runReview } from './read-inputs';
import { extentsOf, type ShardPlace, SpilledWindows } from './spilled-windows';
import {
  BALANCED_SAMPLE_FILE,
  rowIdTable,
  type SplitRun,
  type WrittenSplit,
  writeRows,
} from './write-snapshot';

/** Longer runs of rows are no quicker to work through, and fall out of the processor's cache. */
const MAX_ROWS_AT_ONCE = 8 * RESULT_GROUP_ROWS;

/** Splits a table whose key columns do not fit in memory, by shards of whole users, to the same bytes. */
export async function splitOnDisk(run: SplitRun, rowsThatFit: number): Promise<WrittenSplit> {
  const { folder, table, plan, copy, context } = run;
  // Allows for the previous step's columns not being garbage-collected yet.
  const rowsAtOnce = Math.min(Math.floor(rowsThatFit / 4), MAX_ROWS_AT_ONCE);
  const sliceRows = RESULT_GROUP_ROWS * Math.max(1, Math.floor(rowsAtOnce / RESULT_GROUP_ROWS));
  const spilled = await SpilledWindows.read(table, plan.mapping, sliceRows, beginStage(context, 'Reading'));
  const blocks = await run.readBlocks?.(spilled.users);
  const places = spilled.shards(rowsAtOnce);
  const each = <Answer>(stage: string, ask: (shard: Shard, place: ShardPlace) => Answer) =>
    mapYielding(places, beginStage(context, stage), (place) =>
      ask({ windows: spilled.readShard(place), blocks, policy: plan.policy, task: plan.mapping.task }, place),
    );
  const [split, reason, unseen] = [0, 1, 2].map(
    () => new SpilledColumn<Uint8Array>(table.engine, Uint8Array),
  );
  const truth = new SpilledColumn<Int32Array>(table.engine, Int32Array);
  const target =
    plan.mapping.task === 'regression'
      ? new SpilledColumn<Float64Array>(table.engine, Float64Array)
      : undefined;
  const shards: Shards = {
    surveys: await each('Surveying', surveyShard),
    warnings: [...table.warnings, ...spilled.warnings],
    blocks,
    countStarts: (heldOut, bins) =>
      each('Finding the cuts', (shard) => countShardStarts(shard, heldOut, bins)),
    tally: (globalPlan) =>
      each('Splitting', (shard, { extents }) => {
        const placed = placeShard(shard, globalPlan);
        split.write(extents, placed.assignment.split);
        reason.write(extents, placed.assignment.reason);
        unseen.write(extents, placed.assignment.unseen);
        truth.write(extents, placed.screening.truth.codes);
        if (placed.screening.target) target?.write(extents, placed.screening.target);
        return tallyShard(placed, globalPlan);
      }),
    countTestBefore: (_, time) =>
      mapYielding(spilled.slices, undefined, (slice) =>
        countTestBefore(spilled.readStarts(slice), split.read(extentsOf(slice)), time),
      ),
  };
  const { record, timelines } = await splitShards(shards, plan);

  // Copying the rows and sampling them take these two whole, at three bytes a row.
  const partOf = new Uint8Array(table.rowCount);
  const classOf = { values: record.classes, codes: new Int16Array(table.rowCount) };
  function* assignments(): Generator<ResultTable> {
    for (const slice of spilled.slices) {
      const { windows, inOrder } = spilled.readSlice(slice);
      const placement = { split: inOrder(split), reason: inOrder(reason), unseen: inOrder(unseen) };
      const label = { values: record.classes, codes: inOrder(truth) };
      partOf.set(placement.split, slice.from);
      classOf.codes.set(label.codes, slice.from);
      const columns = {
        ...windowColumns(windows, slice.from),
        ...outcomeColumns({ truth: label, target: target && inOrder(target) }, placement),
      };
      yield { rowCount: slice.to - slice.from, columns };
    }
  }
  const onProgress = beginStage(context, 'Writing the assignments');
  const written = await writeResultSlices(join(folder, ASSIGNMENTS_FILE), assignments(), (rows) =>
    onProgress?.(rows / table.rowCount),
  );
  const results = [{ name: ASSIGNMENTS_FILE, ...written }];
  if (record.imbalance.method === 'balanced-sampling') {
    const sizes = record.classes.map((label) => record.classDistribution.train[label]);
    const slices = sampleSlices(
      balancedSampler(record.classes, sizes, plan.policy.seed),
      classOf.codes,
      partOf,
    );
    results.push({
      name: BALANCED_SAMPLE_FILE,
      ...(await writeResultSlices(join(folder, BALANCED_SAMPLE_FILE), slices)),
    });
  }
  const labelsAt = (rows: number[]) => (target ? spilled.readRows(target, rows) : labelsOf(classOf)(rows));
  const chosen = await runReview(
    table,
    reviewFeatures(plan, { split: partOf, trainCount: record.counts.train, labelsAt }),
  );
  const partitions = copy
    ? await writeRows(folder, table, copy, partOf, classOf, beginStage(context, 'Writing'))
    : [];
  return { record, chosen, timelines, outputs: [...partitions, ...results] };
}

/** Yields to the event loop between items, so that progress shows and signals are handled. */
async function mapYielding<Item, Answer>(
  items: readonly Item[],
  onProgress: ((fraction: number) => void) | undefined,
  ask: (item: Item) => Answer,
): Promise<Answer[]> {
  const answers: Answer[] = [];
  for (const item of items) {
    answers.push(ask(item));
    onProgress?.(answers.length / items.length);
    await setImmediate();
  }
  return answers;
}

/** The balanced sample in whole row groups. */
function* sampleSlices(
  sample: ReturnType<typeof balancedSampler>,
  classOf: Int16Array,
  split: Uint8Array,
): Generator<ResultTable> {
  let rest = new Uint32Array(0);
  for (let from = 0; from < split.length; from += RESULT_GROUP_ROWS) {
    const to = from + RESULT_GROUP_ROWS;
    const more = sample(classOf.subarray(from, to), split.subarray(from, to), from);
    const rows = new Uint32Array(rest.length + more.length);
    rows.set(rest);
    rows.set(more, rest.length);
    const ready = to < split.length ? rows.length - (rows.length % RESULT_GROUP_ROWS) : rows.length;
    yield rowIdTable(rows.subarray(0, ready));
    rest = rows.subarray(ready);
  }
}
