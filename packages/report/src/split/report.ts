import { formatCount, SPLITS } from '@chronosplit/core';
import type { Manifest } from '@chronosplit/snapshot';
import type { Timeline } from '@chronosplit/split';
import { page, tiles, warningsBlock } from '../kit/page';

export function splitReport(split: Omit<Manifest, 'outputs'>, _timelines: readonly Timeline[]): string {
  const counts = SPLITS.map((label) => ({ label, value: formatCount(split.counts[label]) }));
  return page({ title: 'Temporal split' }, tiles(counts), warningsBlock(split.warnings));
}
