import { MemoryTable, toWindows, windowRequests } from '@chronosplit/core/internal';
import { blockRequests, mapBlockColumns, toBlocks } from '@chronosplit/exclusion/internal';
import { countTestBefore } from '@chronosplit/split/internal';
import {
  countShardStarts,
  outcomeColumns,
  placeShard,
  splitShards,
  surveyShard,
  tallyShard,
  temporalSplit,
  toRows,
} from '@chronosplit/temporal/internal';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { cases, optionsOf, toTable } from './cases';
import { referenceSplit } from './slow-reference';

function readBlocks(options, mapping) {
  const table = new MemoryTable(options.blocks);
  const columns = mapBlockColumns(table.columnNames, options, mapping);
  return toBlocks(table.read(blockRequests(columns, 'UTC')), columns, false);
}

test('however users are dealt into shards, rows go where the rules say and the record is that of the whole', async () => {
  const dealings = fc.array(fc.nat(5), { minLength: 11, maxLength: 11 });
  const property = fc.property(cases, dealings, async (drawn, shardOfUser) => {
    const { rows, mode, gap, scope } = drawn;
    const expected = referenceSplit(rows, drawn.blocks, { ...mode, gap, scope });
    fc.pre(expected.some(({ split }) => split === 'train'));
    const options = optionsOf(drawn);
    const whole = temporalSplit(toTable(rows), options);
    const { mapping, policy } = whole;
    const blocks = options.blocks && readBlocks(options, mapping);
    const parts = [0, 1, 2, 3, 4, 5]
      .map((shard) => [...rows.keys()].filter((row) => shardOfUser[rows[row].user.slice(1)] === shard))
      .filter((part) => part.length);
    const shards = parts.map((part) => {
      const columns = new MemoryTable(toTable(part.map((row) => rows[row]))).read(windowRequests(mapping));
      return { windows: toWindows(columns, mapping), blocks, policy };
    });
    const place = (globalPlan) => shards.map((shard) => placeShard(shard, globalPlan));

    const { record, globalPlan } = await splitShards(
      {
        surveys: shards.map(surveyShard),
        warnings: [],
        blocks,
        countStarts: async (heldOut, bins) => shards.map((shard) => countShardStarts(shard, heldOut, bins)),
        tally: async (agreed) => place(agreed).map(tallyShard),
        countTestBefore: async (agreed, time) =>
          place(agreed).map(({ windows, assignment }) =>
            countTestBefore(windows.start, assignment.split, time),
          ),
      },
      { mapping, policy, options },
    );
    const placed = place(globalPlan).flatMap(({ windows, screening, assignment }) =>
      toRows({ rowCount: windows.count, columns: outcomeColumns(screening, assignment) }),
    );
    expect(placed).toEqual(parts.flat().map((row) => expected[row]));
    expect(whole).toMatchObject(record);
  });
  await fc.assert(property, { seed: 9, numRuns: 300 });
});
