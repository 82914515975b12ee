import * as z from 'zod';

export const id = z.string().regex(/^[0-9a-f]{32}$/, { error: 'expected an id that this server gave' });

const option = z.object({
  name: z.string(),
  value: z.union([z.string(), z.number(), z.boolean(), z.array(z.string()).readonly()]).optional(),
});
const parts = z
  .array(z.union([z.string(), option, z.object({ command: z.string() })]))
  .readonly()
  .optional()
  .describe('`detail` in pieces, if it names options or commands, so that a client can spell those itself.');

export const problem = z.looseObject({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  code: z.string().describe('Stable, and the same as on the command line.'),
  detail: z.string(),
  options: z.array(option).optional().describe('The options that would fix it.'),
  parts,
});
export type Problem = z.output<typeof problem>;

export const dataset = z.object({
  id,
  name: z.string(),
  bytes: z.int(),
  sha256: z.string().optional().describe('Of its one file.'),
  files: z.array(id).optional().describe('For a group: the data sets that it holds, one file each.'),
  created: z.iso.datetime(),
});
export type Dataset = z.output<typeof dataset>;

const NAME_ERROR = { error: 'expected a name of 1 to 200 characters, on one line' };
export const name = z
  .string(NAME_ERROR)
  .trim()
  .regex(/^\P{Cc}{1,200}$/u, NAME_ERROR);

const conclusion = z.object({
  tone: z
    .enum(['good', 'neutral', 'caution', 'finding'])
    .describe('`good` only if nothing was amiss, and `finding` if a check that was made failed.'),
  label: z.string(),
  detail: z.string().optional(),
  parts,
  warnings: z.int().describe('How many warnings the result has.'),
});
export type Conclusion = z.output<typeof conclusion>;

export const run = z.object({
  id,
  kind: z.string(),
  status: z.enum(['queued', 'running', 'done', 'failed', 'cancelled']),
  options: z.record(z.string(), z.unknown()),
  name: z.string().describe('What it is about, unless it was given another name.'),
  title: z.string().describe('The name of its first input.'),
  needs: z.array(id).describe('The data sets and runs that it reads.'),
  created: z.iso.datetime(),
  interruptions: z.int().describe('How often a server died while running it.'),
  progress: z.object({ stage: z.string(), fraction: z.number() }).optional(),
  seconds: z.number().optional(),
  passed: z.boolean().optional().describe('False where the command would exit with 1.'),
  conclusion: conclusion.optional().describe('What a run that is done found, in a few words.'),
  figures: z.record(z.string(), z.union([z.number(), z.string(), z.null()])).optional(),
  files: z.array(z.object({ name: z.string(), bytes: z.int() })).optional(),
  error: problem.optional(),
});
export type Run = z.output<typeof run>;

export const state = z.object({
  revision: z.string().describe('Changes whenever a data set or run does, apart from its progress.'),
  hasToken: z.boolean(),
});
export type State = z.output<typeof state>;

export const pageOf = (item: z.ZodType) => z.object({ items: z.array(item), next: z.int().nullable() });
