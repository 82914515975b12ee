import { createReadStream, existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { command, InputError, msg } from '@chronosplit/core/internal';
import { type ReportedUser, UserRanking } from '@chronosplit/report/internal';
import * as z from 'zod';
import { PROVENANCE_FILE, type Provenance, recordFile } from '../evaluate/provenance';
import { type AnyEvaluationSummary, METRICS_FILE } from '../evaluate/write-evaluation';
import { readJsonObject } from '../json-file';
import { fileIn } from './read-record';

/** An evaluation as it lies in its folder. */
export interface StoredEvaluation {
  file: string;
  sha256: string;
  metrics: AnyEvaluationSummary;
  users: UserRanking;
  /** Absent if the evaluation is from before there was such a file. */
  provenance?: Provenance;
}

const evaluationOutline = z.object({
  formatVersion: z.literal(1),
  overall: z.object({ count: z.int() }),
  gates: z.array(z.object({})),
  warnings: z.array(z.object({ code: z.string(), message: z.string() })),
});

export async function readEvaluation(path: string): Promise<StoredEvaluation> {
  const file = fileIn(path, METRICS_FILE);
  const refuse = (problem: string, fix = msg`Name a folder that ${command('evaluate')} wrote.`) =>
    new InputError('invalid_evaluation', problem, fix, { file: path });
  if (!existsSync(file)) throw refuse(`There is no ${METRICS_FILE} here.`);
  const { sha256 } = await recordFile(file);
  const provenanceFile = join(dirname(file), PROVENANCE_FILE);
  const provenance = existsSync(provenanceFile)
    ? ((await readJsonObject(provenanceFile)) as Partial<Provenance>)
    : undefined;
  if (provenance && provenance.metrics?.sha256 !== sha256)
    throw refuse(
      `Its ${METRICS_FILE} is not the one that its ${PROVENANCE_FILE} records.`,
      'Evaluate again.',
    );
  const users = new UserRanking();
  const metrics = await readMetrics(file, users).catch((error) => {
    if (!(error instanceof SyntaxError)) throw error;
  });
  if (!evaluationOutline.safeParse(metrics).success)
    throw refuse('This is not an evaluation, or it is damaged.');
  return {
    file,
    sha256,
    metrics: metrics as AnyEvaluationSummary,
    users,
    provenance: provenance as Provenance,
  };
}

/** Each user has a line, and all of them may be too long for one string. */
async function readMetrics(file: string, users: UserRanking): Promise<unknown> {
  const input = createReadStream(file);
  try {
    let head: string | undefined;
    for await (const line of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
      if (head === undefined) head = line;
      else if (line.startsWith('{')) users.add(JSON.parse(line.replace(/,$/, '')) as ReportedUser);
      else return JSON.parse(head + line);
    }
    return undefined;
  } finally {
    input.destroy();
  }
}
