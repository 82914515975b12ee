import { createHash } from 'node:crypto';
import { onTestFinished } from 'vitest';
import { csv, scratch } from '../../../test/support/files';
import { minute, windowsOf } from '../../../test/support/windows';
import { startServer } from './server.mjs';

/** A server that lasts for one test. */
export async function serve(flags = [], { data = scratch()('data'), env = {} } = {}) {
  const server = await startServer(data, flags, env);
  onTestFinished(() => server.stop());
  return { ...server, data };
}

export const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

/** Windows two hours apart, so that 400 of them span enough weeks for drift. */
export function windows(users = 6, each = 400) {
  const more = (index) => ({
    bucket_start_ts: minute(120 * index),
    label: ['sit', 'walk', 'run'][index % 3],
    pulse: 60 + 15 * (index % 3) + ((index * 37) % 41),
  });
  return csv(Array.from({ length: users }, (_, user) => windowsOf(`user-${user}`, each, more)).flat());
}
