import { appendFileSync, writeFileSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Split, Warning } from '@chronosplit/core';
import { allFinished } from '@chronosplit/io';
import {
  type Counted,
  type Counts,
  type Evaluation,
  type SummaryOptions,
  summarize,
  summarizeUsers,
} from '@chronosplit/metrics';
import { evaluationReport, UserRanking } from '@chronosplit/report';
import { REPORT_FILE } from '../snapshot-folder';

export const METRICS_FILE = 'metrics.json';

/** What was scored. */
export interface About {
  snapshot?: { id: string; policyVersion?: string; split: Split };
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
  calibration?: 'before' | 'after';
  /** Runs `summarize` on another thread, while this one writes the users. */
  summarizeAside?: (counts: Counts, options: SummaryOptions) => Promise<Evaluation>;
}

/** `metrics.json` without its users, of whom there may be millions. */
export type EvaluationSummary = Omit<Evaluation, 'users'> & About & { userCount: number };

/** Writes `metrics.json` and `report.html` into `folder`, which is made if need be. */
export async function writeEvaluation(
  folder: string,
  { counts, against, warnings }: Counted,
  options: EvaluationOptions = {},
): Promise<EvaluationSummary> {
  await mkdir(folder, { recursive: true });
  const file = new MetricsFile(join(folder, METRICS_FILE));
  const writeHead = async () => {
    const { formatVersion, users, ...metrics } = await (options.summarizeAside ?? summarize)(counts, {
      against,
      gates: options.gates,
      users: false,
      warnings: [...(options.warnings ?? []), ...warnings],
    });
    const head = { formatVersion, ...options.about, ...metrics };
    file.begin(`${JSON.stringify(head).slice(0, -1)},"users":[`);
    return head;
  };
  const users = new UserRanking();
  const [head, userCount] = await allFinished([writeHead(), writeUsers(file, counts, users)]);
  const report = evaluationReport(
    { ...head, users: [] },
    {
      model: head.model,
      againstModel: head.againstModel,
      calibration: options.calibration,
      facts: factsOf(head),
      users,
    },
  );
  await writeFile(join(folder, REPORT_FILE), report);
  return { ...head, userCount };
}

function factsOf({ snapshot }: About): [string, string][] {
  if (!snapshot) return [];
  const facts: [string, string][] = [
    ['Snapshot', snapshot.id],
    ['Partition', snapshot.split],
  ];
  return snapshot.policyVersion ? [...facts, ['Policy version', snapshot.policyVersion]] : facts;
}

const PIECE_LENGTH = 1 << 20;

/** Writes compact JSON with a line for each user, deriving each once. Gives their number. */
async function writeUsers(file: MetricsFile, counts: Counts, ranking: UserRanking): Promise<number> {
  let count = 0;
  let piece = '';
  for (const user of summarizeUsers(counts)) {
    ranking.add(user);
    piece += (count++ ? ',\n' : '\n') + JSON.stringify(user);
    if (piece.length < PIECE_LENGTH) continue;
    file.append(piece);
    piece = '';
    // Lets the head arrive, so that pieces are held no longer than need be.
    await setImmediate();
  }
  file.append(`${piece}\n]}\n`);
  return count;
}

/** Holds back what is appended until the beginning is known. */
class MetricsFile {
  private early: Buffer[] | null = [];

  constructor(private readonly path: string) {}

  begin(text: string): void {
    writeFileSync(this.path, text);
    for (const piece of this.early ?? []) appendFileSync(this.path, piece);
    this.early = null;
  }

  append(text: string): void {
    if (this.early) this.early.push(Buffer.from(text));
    else appendFileSync(this.path, text);
  }
}
