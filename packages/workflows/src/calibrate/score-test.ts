import {
  type Counts,
  countRows,
  type LabelledRows,
  type ModelValues,
  type Settings,
} from '@chronosplit/metrics/internal';
import {
  type EvaluationOptions,
  type EvaluationSummary,
  writeEvaluation,
} from '../evaluate/write-evaluation';

/** All that one evaluation of the test set needs, as plain data for any thread. */
export interface TestJob extends EvaluationOptions {
  folder: string;
  rows: LabelledRows;
  model: ModelValues;
  settings: Settings;
}

export interface ScoredTest {
  summary: EvaluationSummary;
  /** Only the users' counts, which the report compares. */
  userCounts: Counts;
}

export async function scoreTest({ folder, rows, model, settings, ...options }: TestJob): Promise<ScoredTest> {
  const counted = countRows(rows, model, settings);
  const summary = await writeEvaluation(folder, counted, { ...options, report: false });
  const { counts } = counted;
  return {
    summary,
    userCounts: { ...counts, tallies: counts.tallies && { ...counts.tallies, grouped: [], held: null } },
  };
}
