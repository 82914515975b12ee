import {
  InputError,
  mergeTimeWarnings,
  mixedEpochUnits,
  settleDateOrder,
  type TimeColumn,
  type TimeConventions,
  type Warning,
} from '@chronosplit/core/internal';

/** What one shard found in a column of times. */
export interface TimeFacts extends TimeConventions {
  column: string;
  warnings: Warning[];
}

export function timeFacts(column: string | null | undefined, read: TimeColumn | undefined): TimeFacts[] {
  return column && read ? [{ column, order: read.order, unit: read.unit, warnings: read.warnings }] : [];
}

/** Refuses a column whose shards read their dates in different orders or units, and gives the warnings of the whole. */
export function reviewTimes(shards: readonly TimeFacts[][]): Warning[] {
  return shards[0].flatMap(({ column }, index) => {
    const parts = shards.map((facts) => facts[index]);
    try {
      settleDateOrder(column, Object.fromEntries(parts.flatMap(({ order }) => (order ? [[order, 0]] : []))));
    } catch (error) {
      throw error instanceof InputError ? error.at({ rowId: undefined }) : error;
    }
    const [unit, other] = new Set(parts.flatMap((part) => part.unit ?? []));
    if (other) throw mixedEpochUnits(column, unit, other);
    return mergeTimeWarnings(parts.flatMap(({ warnings }) => warnings));
  });
}
