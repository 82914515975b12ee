import { BlockList, isIPv6 } from 'node:net';
import {
  durationOption,
  InputError,
  machineMemory,
  msg,
  option,
  parseDuration,
  parseOptions,
  parseSize,
  quote,
  sizeOption,
} from '@chronosplit/workflows/internal';
import * as z from 'zod';

const size = sizeOption.transform(parseSize);
/** The longest that a timer can wait. */
const MAX_MS = 2 ** 31 - 1;
const milliseconds = durationOption.transform((text) => Math.min(parseDuration(text) / 1000, MAX_MS));
const count = z.coerce.number().int();

const schema = z.strictObject({
  data: z.string().min(1).default('chronosplit-data'),
  host: z.string().min(1).default('127.0.0.1'),
  port: count.min(0).max(65535).default(8420),
  token: z
    .string()
    .regex(/^[!-~]{16,}$/, { error: 'expected 16 or more ASCII characters, with no spaces' })
    .optional(),
  allowedHosts: z
    .array(z.hostname({ error: 'expected a name with no scheme or port' }).toLowerCase())
    .default([]),
  workers: count.min(1).default(2),
  queue: count.min(0).default(100),
  jobTimeout: milliseconds.prefault('1h'),
  // In a container, its limit stands for the machine's memory.
  jobMemory: size.default(() => machineMemory() / 2),
  maxUpload: size.prefault('20GB'),
  maxDecompressed: size.prefault('100GB'),
  shutdownGrace: milliseconds.prefault('8s'),
  logLevel: z.enum(['info', 'warn', 'error', 'silent']).default('info'),
});

/** Sizes are in bytes and durations in milliseconds. */
export type Settings = z.output<typeof schema>;

export function checkSettings(given: unknown): Settings {
  const settings = parseOptions(schema, given);
  if (settings.token || isLoopback(settings.host)) return settings;
  throw new InputError(
    'token_required',
    `On ${quote(settings.host)} other machines could read and delete your data.`,
    msg`Set CHRONOSPLIT_TOKEN to a secret, such as the output of \`openssl rand -hex 32\`, or leave out ${option('host')}.`,
  );
}

function isLoopback(host: string): boolean {
  const loopback = new BlockList();
  loopback.addSubnet('127.0.0.0', 8);
  loopback.addAddress('::1', 'ipv6');
  return host === 'localhost' || loopback.check(host, isIPv6(host) ? 'ipv6' : 'ipv4');
}
