import type { Cells } from './counts/cells';

export const SCORES = ['accuracy', 'macroF1', 'weightedF1', 'rejectRate'] as const;
export type ScoreName = (typeof SCORES)[number];
export type Scores = Record<ScoreName, number>;

export interface ClassScores {
  label: string;
  precision: number | null;
  recall: number | null;
  f1: number | null;
  support: number;
}

// Totals are three numbers per class, then the rejected rows.
export const [HITS, SUPPORT, PREDICTED, PER_CLASS] = [0, 1, 2, 3];
export const totalsSize = (classCount: number) => PER_CLASS * classCount + 1;

export const ratio = (part: number, whole: number) => (whole ? part / whole : null);

export function addToTotals(totals: Float64Array, truth: number, outcome: number, count: number): void {
  const predicted = outcome >> 1;
  const rejectedAt = totals.length - 1;
  totals[PER_CLASS * truth + SUPPORT] += count;
  if (predicted === truth) totals[PER_CLASS * truth + HITS] += count;
  if (PER_CLASS * predicted < rejectedAt) totals[PER_CLASS * predicted + PREDICTED] += count;
  if (outcome & 1) totals[rejectedAt] += count;
}

/** `codes` must include every class that occurs in the totals. */
export function scoreTotals(totals: Float64Array, codes: readonly number[]): Scores & { count: number } {
  let count = 0;
  let hits = 0;
  let occurring = 0;
  let f1Sum = 0;
  let weightedSum = 0;
  for (let i = 0; i < codes.length; i++) {
    const at = PER_CLASS * codes[i];
    const f1 = f1At(totals, at);
    if (f1 === null) continue;
    occurring++;
    count += totals[at + SUPPORT];
    hits += totals[at + HITS];
    f1Sum += f1;
    weightedSum += f1 * totals[at + SUPPORT];
  }
  return {
    count,
    accuracy: hits / count,
    macroF1: f1Sum / occurring,
    weightedF1: weightedSum / count,
    rejectRate: totals[totals.length - 1] / count,
  };
}

function f1At(totals: Float64Array, at: number): number | null {
  return ratio(2 * totals[at + HITS], totals[at + SUPPORT] + totals[at + PREDICTED]);
}

export function scoreClass(totals: Float64Array, code: number, label: string): ClassScores {
  const at = PER_CLASS * code;
  const hits = totals[at + HITS];
  const support = totals[at + SUPPORT];
  const precision = ratio(hits, totals[at + PREDICTED]);
  return { label, precision, recall: ratio(hits, support), f1: f1At(totals, at), support };
}

export const allCodes = (classCount: number) => Array.from({ length: classCount }, (_, code) => code);

export function scoreCells({ truth, outcome, count }: Cells, classCount: number): Scores & { count: number } {
  const totals = new Float64Array(totalsSize(classCount));
  for (let i = 0; i < count.length; i++) addToTotals(totals, truth[i], outcome[i], count[i]);
  return scoreTotals(totals, allCodes(classCount));
}

export function mapScores<Value>(map: (name: ScoreName) => Value): Record<ScoreName, Value> {
  return Object.fromEntries(SCORES.map((name) => [name, map(name)])) as Record<ScoreName, Value>;
}
