import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Split, Warning } from '@chronosplit/core';
import { type Counted, type Evaluation, summarize, type UserSlice, userSlices } from '@chronosplit/metrics';

export const METRICS_FILE = 'metrics.json';

/** What was scored. */
export interface About {
  snapshot?: { id: string; policyVersion?: string; split: Split };
  /** The model's name, such as `baseline`. */
  model?: string;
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
  const { formatVersion, users, ...metrics } = summarize(counts, {
    against,
    gates: options.gates,
    users: false,
    warnings: [...(options.warnings ?? []), ...warnings],
  });
  const head = { formatVersion, ...options.about, ...metrics };
  let userCount = 0;
  await mkdir(folder, { recursive: true });
  await writeFile(
    join(folder, METRICS_FILE),
    jsonPieces(head, userSlices(counts), () => userCount++),
  );
  return { ...head, userCount };
}

const PIECE_LENGTH = 1 << 20;

/** Compact JSON with a line for each user, of which only one piece is ever in memory. */
function* jsonPieces(head: object, users: Iterable<UserSlice>, visit: (user: UserSlice) => void) {
  let piece = `${JSON.stringify(head).slice(0, -1)},"users":[`;
  let separator = '\n';
  for (const user of users) {
    visit(user);
    piece += separator + JSON.stringify(user);
    separator = ',\n';
    if (piece.length < PIECE_LENGTH) continue;
    yield piece;
    piece = '';
  }
  yield `${piece}\n]}\n`;
}
