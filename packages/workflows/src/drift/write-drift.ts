import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { DriftResult } from '@chronosplit/drift/internal';
import type { AnyEvaluation, Evaluation } from '@chronosplit/metrics/internal';
import { driftReport } from '@chronosplit/report/internal';
import { describeLineage, type FileRecord, type LineageResult } from '@chronosplit/snapshot/internal';
import { writeJson } from '../json-file';
import { withOutputs } from '../report-file';
import { REPORT_FILE } from '../snapshot-folder';

/** The content of `drift.json`. */
export interface DriftFile<Scores extends AnyEvaluation = Evaluation>
  extends DriftResult<Scores>,
    Partial<LineageResult> {
  /** A log has none, and `inputs` in its place. */
  snapshot?: { id: string; policyVersion: string };
  inputs?: FileRecord[];
  predictions?: FileRecord[];
  /** `baseline` or the command; null for a file of some other model's predictions, and for folds only. */
  model: string | null;
  outputs: FileRecord[];
}
export type AnyDriftFile = DriftFile<AnyEvaluation>;

export async function writeDrift<File extends AnyDriftFile>(folder: string, result: File): Promise<File> {
  await writeJson(join(folder, 'drift.json'), result);
  await writeFile(
    join(folder, REPORT_FILE),
    withOutputs(driftReport({ ...result, lineageNote: lineageNote(result) }), result.outputs),
  );
  return result;
}

/** For the summary and the report. A log and folds alone have none. */
export function lineageNote({ lineage, lineageOf }: AnyDriftFile): string | undefined {
  if (lineage === 'checked' && !lineageOf) return 'checked. The model was fitted in this run.';
  return lineage && describeLineage({ lineage, lineageOf });
}
