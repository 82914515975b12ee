import { parseOptions } from '@chronosplit/workflows/internal';
import * as z from 'zod';
import { id } from '../resources';
import type { Kind, Options, Reference } from './kinds';

/** Options that name no file and no command. Any other is closed to requests until it is classified here. */
const PLAIN = new Set(
  `inputFormat encoding header sheet separator escape naValues
  user singleUser userFromFilename time end label session rejected critical features ignore rowIdColumn
  window sessionGap timezone timeFormat since until dropInvalid
  blockUser blockStart blockEnd blockLabel blockTimeFormat
  policyVersion strategy boundary ratios holdout seed gap exclusion minBlockDuration rejectLabel rejectThreshold
  imbalance assignmentsOnly format featureSchema labelSchema holdoutUsers cuts disjointUsers count
  split unseen prediction confidence probabilities positive by gates method globalOnly
  trainedOn name dropTrained
  foldsOnly frozen perUser history step horizon lookback alertsFrom
  target task independentRows names rankBy`.split(/\s+/),
);
/** The server's own business, as a snapshot's `inputs` are, or of use only with a command. */
const WITHHELD = new Set(['out', 'force', 'restart', 'modelTimeout', 'memory', 'inputs']);

export const MAX_FILES = 10_000;
const REFERENCES: Record<Reference, z.ZodType> = {
  table: id.describe('A data set of one file, or a predict or calibrate-apply run.'),
  tables: z.array(id).min(1).max(MAX_FILES).describe('Data sets, or predict or calibrate-apply runs.'),
  snapshot: id.describe('A split or benchmark-split run.'),
  calibrators: id.describe('A calibrate run.'),
  calibration: id.describe('A calibrate run.'),
  evaluation: id.describe('An evaluate run.'),
  scoring: id.describe('An evaluate run.'),
  record: id.describe('A record run, or a model.json that was uploaded as a data set.'),
  model: id.describe("A model's file that was uploaded as a data set. It is hashed, and never run."),
};
const MODEL = z.literal('baseline', { error: 'expected baseline: the server runs no commands' });

function replacement({ references }: Kind, name: string): z.ZodType | undefined {
  const reference = references[name];
  // The page reads from this which data sets and runs to offer.
  if (reference) return REFERENCES[reference].meta({ 'x-reference': reference });
  return name === 'model' ? MODEL : undefined;
}

/** The workflow's own schema, with ids for its paths and no commands. */
export function requestSchema(kind: Kind): z.ZodObject {
  const shape: Record<string, z.ZodType> = {};
  for (const [name, own] of Object.entries<z.ZodType>(kind.schema.shape)) {
    const other = replacement(kind, name);
    if (other) shape[name] = own.safeParse(undefined).success ? other.optional() : other;
    else if (PLAIN.has(name)) shape[name] = own;
  }
  return z.strictObject(shape);
}

export function unclassifiedOptions(kind: Kind): string[] {
  const open = requestSchema(kind).shape;
  return Object.keys(kind.schema.shape).filter((name) => !(name in open || WITHHELD.has(name)));
}

/** Gives the options as they were sent: defaults and conversions are the workflow's to apply, once. */
export function checkRequest(kind: Kind, schema: z.ZodObject, body: unknown): Options {
  kind.check?.({ ...(body as Options), out: 'out' } as never);
  parseOptions(schema, body);
  return body as Options;
}
