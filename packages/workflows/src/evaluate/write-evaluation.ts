import { appendFileSync, writeFileSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Split, Warning } from '@chronosplit/core/internal';
import {
  type AnyEvaluation,
  type Counted,
  type Counts,
  type Evaluation,
  flatSummary,
  type RegressionEvaluation,
  summarize,
  summarizeUsers,
} from '@chronosplit/metrics/internal';
import { evaluationReport, UserRanking } from '@chronosplit/report/internal';
import { describeLineage, type LineageResult } from '@chronosplit/snapshot/internal';
import { writeJson } from '../json-file';
import { REPORT_FILE } from '../snapshot-folder';
import { recordFile, type ScoredFiles, writeProvenance } from './provenance';

export const METRICS_FILE = 'metrics.json';
export const SUMMARY_FILE = 'summary.json';

/** What was scored. */
export interface About extends Partial<LineageResult> {
  snapshot?: { id: string; policyVersion?: string; split: Split };
  /** The names of the files of predictions. They are for the report, and not in `metrics.json`. */
  file?: string;
  againstFile?: string;
  /** The model's name, such as `baseline`. */
  model?: string;
  againstModel?: string;
  /** Predictions for rows of other partitions. */
  ignoredRows?: number;
}

export interface EvaluationOptions {
  gates?: readonly string[];
  /** To list before those from counting. */
  warnings?: readonly Warning[];
  about?: About;
  /** For `provenance.json`. */
  scored?: ScoredFiles;
  /** False if the caller reports on the result itself. */
  report?: boolean;
}

/** `metrics.json` without its users, of whom there may be millions. */
type SummaryOf<Whole> = Omit<Whole, 'users'> &
  About &
  LineageResult &
  Partial<ScoredFiles> & { userCount: number };
export type EvaluationSummary = SummaryOf<Evaluation>;
export type AnyEvaluationSummary = EvaluationSummary | SummaryOf<RegressionEvaluation>;

/** Writes an evaluation's files into `folder`, which is made if need be. */
export async function writeEvaluation<Summary extends AnyEvaluationSummary = EvaluationSummary>(
  folder: string,
  { counts, against, warnings }: Counted,
  options: EvaluationOptions = {},
): Promise<Summary> {
  await mkdir(folder, { recursive: true });
  const {
    formatVersion,
    users: _,
    ...metrics
  } = summarize<AnyEvaluation>(counts, {
    against,
    gates: options.gates,
    users: false,
    warnings: [...(options.warnings ?? []), ...warnings],
  });
  // The same rows give the same bytes, whatever their file is called.
  const { file, againstFile, lineage = 'unchecked', ...about } = options.about ?? {};
  const head = { formatVersion, ...about, lineage, ...metrics };
  const path = join(folder, METRICS_FILE);
  writeFileSync(path, `${JSON.stringify(head).slice(0, -1)},"users":[`);
  const users = new UserRanking();
  const userCount = await appendUsers(path, counts, users);
  if (options.scored) await writeProvenance(folder, options.scored, await recordFile(path));
  await writeJson(join(folder, SUMMARY_FILE), flatSummary(head));
  if (options.report !== false) {
    const report = evaluationReport({ ...head, users: [] } as AnyEvaluation, {
      model: head.model,
      againstModel: head.againstModel,
      file,
      againstFile,
      facts: factsOf(head),
      users,
    });
    await writeFile(join(folder, REPORT_FILE), report);
  }
  return { ...head, ...options.scored, userCount } as Summary;
}

function factsOf({ snapshot, ...checked }: About & LineageResult): [string, string][] {
  const facts: [string, string | undefined][] = [
    ['Snapshot', snapshot?.id],
    ['Partition', snapshot?.split],
    ['Policy version', snapshot?.policyVersion],
    ['Lineage', describeLineage(checked)],
  ];
  return facts.filter((fact): fact is [string, string] => fact[1] !== undefined);
}

const PIECE_LENGTH = 1 << 20;

/** Writes compact JSON with a line for each user, deriving each once. Gives their number. */
async function appendUsers(path: string, counts: Counts, ranking: UserRanking): Promise<number> {
  let count = 0;
  let piece = '';
  for (const user of summarizeUsers(counts)) {
    ranking.add(user);
    piece += (count++ ? ',\n' : '\n') + JSON.stringify(user);
    if (piece.length < PIECE_LENGTH) continue;
    appendFileSync(path, piece);
    piece = '';
    // Yields to the event loop, so that signals are handled.
    await setImmediate();
  }
  appendFileSync(path, `${piece}\n]}\n`);
  return count;
}
