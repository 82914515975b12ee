import { EXCLUDED, SPLITS, type Split } from '@chronosplit/core/internal';

export type Partition = Exclude<Split, 'excluded'>;
export const PARTITIONS = SPLITS.slice(0, EXCLUDED) as Partition[];
