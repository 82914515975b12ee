import { appendFileSync, writeFileSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Split, Warning } from '@chronosplit/core';
import { type Counted, type Evaluation, summarizeLazily, type UserSlice } from '@chronosplit/metrics';
import { evaluationReport } from '@chronosplit/report';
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
}

/** `metrics.json` without its users, of whom there may be millions. */
export type EvaluationSummary = Omit<Evaluation, 'users'> & About & { userCount: number };

/** Writes `metrics.json` and `report.html` into `folder`, which is made if need be. */
export async function writeEvaluation(
  folder: string,
  { counts, against, warnings }: Counted,
  options: EvaluationOptions = {},
): Promise<EvaluationSummary> {
  const { formatVersion, users, ...metrics } = summarizeLazily(counts, {
    against,
    gates: options.gates,
    warnings: [...(options.warnings ?? []), ...warnings],
  });
  const head = { formatVersion, ...options.about, ...metrics };
  await mkdir(folder, { recursive: true });
  const json = new UserWriter(join(folder, METRICS_FILE), head, users);
  const report = evaluationReport(
    { ...head, users: [] },
    { model: head.model, againstModel: head.againstModel, facts: factsOf(head), users: json },
  );
  const userCount = json.finish();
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

/** Writes compact JSON with a line for each user as the users are read, so each is derived once and none is held. */
class UserWriter implements IterableIterator<UserSlice> {
  private count = 0;
  private piece: string;

  constructor(
    private readonly path: string,
    head: object,
    private readonly users: Iterator<UserSlice>,
  ) {
    this.piece = `${JSON.stringify(head).slice(0, -1)},"users":[`;
    writeFileSync(path, '');
  }

  [Symbol.iterator]() {
    return this;
  }

  next(): IteratorResult<UserSlice> {
    const next = this.users.next();
    if (!next.done) this.piece += (this.count++ ? ',\n' : '\n') + JSON.stringify(next.value);
    if (this.piece.length >= PIECE_LENGTH) {
      appendFileSync(this.path, this.piece);
      this.piece = '';
    }
    return next;
  }

  /** Writes any users not yet read, and gives the number of all. */
  finish(): number {
    while (!this.next().done);
    appendFileSync(this.path, `${this.piece}\n]}\n`);
    return this.count;
  }
}
