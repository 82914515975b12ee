import { describeIssue, InputError, quote } from '@chronosplit/core/internal';
import * as z from 'zod';
import { FLOOR } from './probabilities';
import { TEMPERATURES } from './temperature';

export const FORMAT_VERSION = 1;

export const methodOption = z.enum(['temperature', 'isotonic']);
export type Method = z.output<typeof methodOption>;

const share = z.number().min(0).max(1);
const count = z.int().min(0);

const curve = z
  .object({ x: z.array(share).min(1), y: z.array(share) })
  .refine(
    ({ x, y }) =>
      x.length === y.length && x.every((_, i) => i === 0 || (x[i] > x[i - 1] && y[i] >= y[i - 1])),
    'x must rise, y must not fall, and both must have the same length',
  );

const calibrator = z.discriminatedUnion('type', [
  z.object({ type: z.literal('identity') }),
  z.object({
    type: z.literal('temperature'),
    temperature: z.number().min(TEMPERATURES.lowest).max(TEMPERATURES.highest),
    floor: share.min(FLOOR),
  }),
  z.object({ type: z.literal('isotonic'), curves: z.array(curve), smoothing: share.positive() }),
]);
export type Calibrator = z.output<typeof calibrator>;

const evidence = z.object({
  calibrationWindows: count,
  calibrationErrors: count,
  validationWindows: count,
  ownLogLoss: z.number().optional(),
  globalLogLoss: z.number().optional(),
});

const userChoice = z.discriminatedUnion('uses', [
  z.object({
    user: z.string(),
    uses: z.literal('own'),
    reason: z.literal('better'),
    evidence,
    weight: share,
    calibrator,
  }),
  z.object({
    user: z.string(),
    uses: z.literal('global'),
    reason: z.enum([
      'too_few_windows',
      'too_few_days',
      'too_few_classes',
      'too_few_errors',
      'too_few_validation_classes',
      'not_better',
    ]),
    evidence: evidence.optional(),
  }),
]);
export type UserChoice = z.output<typeof userChoice>;

const allDistinct = (texts: string[]) => new Set(texts).size === texts.length;

const file = z
  .object({
    formatVersion: z.literal(FORMAT_VERSION),
    method: methodOption,
    classes: z.array(z.string()).min(1).refine(allDistinct, 'a class is listed twice'),
    global: z.object({ weight: share, calibrator }),
    users: z
      .array(userChoice)
      .refine((users) => allDistinct(users.map(({ user }) => user)), 'a user is listed twice'),
  })
  .refine(
    ({ classes, global, users }) =>
      [
        global.calibrator,
        ...users.flatMap((choice) => (choice.uses === 'own' ? [choice.calibrator] : [])),
      ].every((fitted) => fitted.type !== 'isotonic' || fitted.curves.length === classes.length),
    'an isotonic calibrator needs one curve per class',
  );

/** The content of calibrators.json. */
export type CalibratorsFile = z.output<typeof file>;

/** Checks calibrators.json, given as text or as the parsed value. */
export function parseFile(json: unknown): CalibratorsFile {
  const value = typeof json === 'string' ? parseJson(json) : json;
  const newer = z.object({ formatVersion: z.int().gt(FORMAT_VERSION) }).safeParse(value);
  if (newer.success) {
    throw new InputError(
      'newer_format',
      `These calibrators are in format ${newer.data.formatVersion}, and this version reads format ${FORMAT_VERSION}.`,
      'Upgrade chronosplit or @chronosplit/calibration.',
    );
  }
  const result = file.safeParse(value, { error: describeIssue });
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw invalidFile(path.length ? `${path.join('.')}: ${message}` : message);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw invalidFile(`the text ${quote(text)} is not JSON`);
  }
}

function invalidFile(problem: string): InputError {
  return new InputError(
    'invalid_calibrators',
    `These calibrators are not valid: ${problem}.`,
    'Pass the content of a calibrators.json as it was written, or fit them again.',
  );
}
