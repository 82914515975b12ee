import {
  type DateOrder,
  InputError,
  mergeTimeWarnings,
  settleDateOrder,
  type TimeColumn,
  type Warning,
} from '@chronosplit/core';

/** What one shard found in a column of times. */
export interface TimeFacts {
  column: string;
  order?: DateOrder;
  warnings: Warning[];
}

export function timeFacts(column: string | null | undefined, read: TimeColumn | undefined): TimeFacts[] {
  return column && read ? [{ column, order: read.order, warnings: read.warnings }] : [];
}

/** Refuses a column whose shards read their dates in different orders, and gives the warnings of the whole. */
export function reviewTimes(shards: readonly TimeFacts[][]): Warning[] {
  return shards[0].flatMap(({ column }, index) => {
    const parts = shards.map((facts) => facts[index]);
    try {
      settleDateOrder(column, Object.fromEntries(parts.flatMap(({ order }) => (order ? [[order, 0]] : []))));
    } catch (error) {
      throw error instanceof InputError ? error.at({ rowId: undefined }) : error;
    }
    return mergeTimeWarnings(parts.flatMap(({ warnings }) => warnings));
  });
}
