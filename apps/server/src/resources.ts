import * as z from 'zod';

export const id = z.string().regex(/^[0-9a-f]{32}$/, { error: 'expected an id that this server gave' });

export const problem = z.looseObject({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  code: z.string().describe('Stable, and the same as on the command line.'),
  detail: z.string(),
});
export type Problem = z.output<typeof problem>;

export const dataset = z.object({
  id,
  name: z.string(),
  bytes: z.int(),
  sha256: z.string(),
  created: z.iso.datetime(),
});
export type Dataset = z.output<typeof dataset>;

export const run = z.object({
  id,
  kind: z.string(),
  status: z.enum(['queued', 'running', 'done', 'failed', 'cancelled']),
  options: z.record(z.string(), z.unknown()),
  title: z.string().describe('The name of its first input.'),
  needs: z.array(id).describe('The data sets and runs that it reads.'),
  created: z.iso.datetime(),
  interruptions: z.int().describe('How often a server died while running it.'),
  progress: z.object({ stage: z.string(), fraction: z.number() }).optional(),
  seconds: z.number().optional(),
  passed: z.boolean().optional().describe('False where the command would exit with 1.'),
  figures: z.record(z.string(), z.union([z.number(), z.string(), z.null()])).optional(),
  files: z.array(z.object({ name: z.string(), bytes: z.int() })).optional(),
  error: problem.optional(),
});
export type Run = z.output<typeof run>;

export const pageOf = (item: z.ZodType) => z.object({ items: z.array(item), next: z.int().nullable() });
