// The content of `model.json`. It holds no clock time, host or path, so the same inputs give the same bytes.
import { command, hashJson, InputError, msg, type Task, type Warning } from '@chronosplit/core/internal';
import type { ImbalanceMethod, SplitSummary } from '@chronosplit/split/internal';
import * as z from 'zod';
import type { Lineage } from './lineage/model-check';
import { type Training, trainingSchema } from './lineage/training';
import type { FileRecord } from './manifest';
import type { Policy } from './policy';

export const RECORD_FORMAT_VERSION = 1;

/** A file, or a folder with its files. */
export interface ModelFiles extends FileRecord {
  files?: FileRecord[];
}

/** A slice's `count`, `intervals` and metrics, laid out as in `metrics.json`. */
export interface RecordedScores {
  count: number;
  intervals: { unit: 'user' | 'day' | 'row'; units: number; pooled?: true } | null;
}

/** The second model of an evaluation, usually the champion. */
export interface RecordedAgainst {
  /** From its record, or else from its predictions. */
  name: string | null;
  /** The SHA-256 in its record. */
  model: string | null;
  predictions: FileRecord[] | null;
  overall: RecordedScores;
  /** The recorded model's overall scores less these, with paired intervals. */
  difference: Pick<RecordedScores, 'intervals'>;
}

export interface RecordedEvaluation {
  /** Of `metrics.json`. */
  sha256: string;
  /** Null for an evaluation from before these were kept. */
  predictions: FileRecord[] | null;
  split: string;
  lineage: Lineage;
  task: 'classification' | 'regression';
  positive?: string;
  overall: RecordedScores;
  seen: RecordedScores | null;
  unseen: RecordedScores | null;
  /** For each `--by` column, its worst slices, worst first. */
  worstSlices: (RecordedScores & { column: string; value: string })[];
  worstClasses: {
    label: string;
    precision: number | null;
    recall: number | null;
    f1: number | null;
    support: number;
  }[];
  /** By macro F1, or MAE for a regression. */
  worstUsers: { user: string; unseen: boolean | null; count: number; macroF1?: number; mae?: number }[];
  gates: { gate: string; value: number | null; passed: boolean }[];
  against?: RecordedAgainst;
}

type CalibrationScores = Record<'macroF1' | 'logLoss' | 'ece' | 'brier', number | null>;

export interface RecordedCalibrators {
  /** Of `calibrators.json`. */
  sha256: string;
  method: string;
  /** On the test set. Null if the calibrators came without their evaluations. */
  before: CalibrationScores | null;
  after: CalibrationScores | null;
}

export interface ModelRecord {
  formatVersion: typeof RECORD_FORMAT_VERSION;
  kind: 'record';
  name: string;
  task: Task;
  model: ModelFiles;
  snapshot: Pick<SplitSummary, 'counts' | 'users' | 'timeWindow'> & {
    id: string;
    checksum: string;
    assignmentDigest: string;
    policyVersion: string;
  };
  featureSchemaVersion: string;
  labelSchemaVersion: string;
  /** These four are of the rows that the model trained on. */
  timeWindow: { start: string; end: string };
  userCount: number;
  rowCount: number;
  classDistribution: Record<string, number> | null;
  seed: number;
  imbalance: { method: ImbalanceMethod | null; weights: Record<string, number> | null };
  features: string[];
  /** With the version and reject threshold of the evaluation, if there is one. */
  policy: Policy & { version: string };
  evaluation: RecordedEvaluation | null;
  calibrators: RecordedCalibrators | null;
  warnings: Warning[];
  training: Training;
  outputs: FileRecord[];
  /** See `sealRecord`. */
  checksum: string;
}

/** The checksum is of the values and not the bytes, since registries and Git reformat what they store. */
export const sealRecord = (record: Omit<ModelRecord, 'checksum'>): ModelRecord => ({
  ...record,
  checksum: hashJson(record),
});

const fileRecord = z.object({ name: z.string(), bytes: z.int(), sha256: z.string() });
const recordOutline = z.object({
  formatVersion: z.literal(RECORD_FORMAT_VERSION),
  name: z.string(),
  model: fileRecord.extend({ files: z.array(fileRecord).optional() }),
  snapshot: z.object({ id: z.string(), assignmentDigest: z.string() }),
  training: trainingSchema,
  // File names must not point outside the folder.
  outputs: z.array(fileRecord.extend({ name: z.string().regex(/^\w[\w.-]*$/) })),
});

export const damagedRecord = () =>
  new InputError(
    'damaged_record',
    'This record was changed or damaged after it was written.',
    'Restore it from a copy, or record the model again.',
  );

export const notARecord = (problem: string) =>
  new InputError(
    'not_a_record',
    problem,
    msg`Name a folder that ${command('record')} wrote, or its model.json.`,
  );

/** Checks the parsed content of a `model.json`. */
export function parseRecord(json: Record<string, unknown>): ModelRecord {
  const { checksum, ...content } = json;
  if (json.kind !== 'record') throw notARecord("This is not one of chronosplit's records.");
  if (typeof json.formatVersion === 'number' && json.formatVersion > RECORD_FORMAT_VERSION) {
    const problem = `This record has format ${json.formatVersion}, and this chronosplit knows formats up to ${RECORD_FORMAT_VERSION}.`;
    throw new InputError('newer_format', problem, 'Upgrade chronosplit.');
  }
  if (checksum !== hashJson(content) || !recordOutline.safeParse(json).success) throw damagedRecord();
  return json as unknown as ModelRecord;
}
