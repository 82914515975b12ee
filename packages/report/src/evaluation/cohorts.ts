import type { Evaluation, Slice } from '@chronosplit/metrics/internal';
import { SLICE_COLORS } from '../kit/palette';

export interface Cohort {
  label: 'overall' | 'seen' | 'unseen';
  color: string;
  slice: Slice;
}

/** The slices that a classifier's charts set side by side: seen and unseen when there are both, else overall. */
export function cohorts(evaluation: Evaluation): Cohort[] {
  const labels: Cohort['label'][] = evaluation.seen && evaluation.unseen ? ['seen', 'unseen'] : ['overall'];
  return labels.flatMap((label) => {
    const slice = evaluation[label];
    return slice ? { label, slice, color: SLICE_COLORS[label] } : [];
  });
}
