import { InputError, parseOptions } from '@chronosplit/core/internal';
import * as z from 'zod';
import { shuffleRefusal, shufflingKeys, temporalOptions } from './options';

// A time range and given cuts belong to one run, and would need a new version every week.
const {
  policyVersion: _version,
  since: _since,
  until: _until,
  cuts: _cuts,
  ...settings
} = temporalOptions.shape;

const policyFile = z
  .strictObject({
    $schema: z.string().optional(),
    version: z.string({ error: 'expected the name of this policy as text, such as "1.1"' }).trim().min(1),
    ...settings,
    userFromFilename: z.boolean().optional(),
  })
  .refine(({ strategy, boundary }) => strategy !== 'global-time' || boundary !== 'session', {
    path: ['boundary'],
    error: 'cannot be "session" with the strategy "global-time"',
    when: () => true,
  })
  .meta({ title: 'chronosplit policy', description: 'The settings that one policy version stands for.' });
export type PolicyFile = z.input<typeof policyFile>;

/** Checks a policy file's content, reporting every problem at once, and gives the options that it sets. */
export function parsePolicyFile(content: Record<string, unknown>) {
  const refused = shufflingKeys(content);
  const rest = Object.fromEntries(Object.entries(content).filter(([name]) => !refused.includes(name)));
  let parsed: z.output<typeof policyFile>;
  try {
    parsed = parseOptions(policyFile, rest, (key) => key);
  } catch (error) {
    throw refused.length && error instanceof InputError ? shuffleRefusal(`\n${error.message}`) : error;
  }
  if (refused.length) throw shuffleRefusal();
  const { $schema: _, version, ...options } = parsed;
  return { policyVersion: version, ...options };
}

/** The JSON Schema of a policy file, for editors and other tools. */
export function policyJsonSchema(): object {
  return z.toJSONSchema(policyFile, { io: 'input', target: 'draft-7' });
}
