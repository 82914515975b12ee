import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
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

const CLASSES = ['sit', 'walk', 'run'];

/** Predictions for `windows()`, 95% sure of a class that is wrong where `isWrong(index in its user)`. */
export function predictions(isWrong, column = 'prediction') {
  return csv(
    Array.from({ length: 2400 }, (_, row) => {
      const guess = CLASSES[((row % 400) + Number(isWrong(row % 400))) % 3];
      const probabilities = CLASSES.map((name) => [`p_${name}`, name === guess ? 0.95 : 0.025]);
      return { row_id: row, [column]: guess, ...Object.fromEntries(probabilities) };
    }),
  );
}

/**
 * Three models' predictions with their labels, for 10 users. `base` errs on every fifth row. `steady` mends a few
 * rows of every user, and `lucky` many rows of one.
 */
export function labelled(model, column = 'prediction') {
  const isMended = {
    base: () => false,
    steady: (user, index) => index < 20 + 5 * (user % 2),
    lucky: (user, index) => user === 0 && index < 180,
  }[model];
  return csv(
    Array.from({ length: 3000 }, (_, row) => {
      const [user, index] = [Math.floor(row / 300), row % 300];
      const isWrong = index % 5 === 0 && !isMended(user, index);
      return {
        user_id: `u${user}`,
        label: CLASSES[index % 3],
        [column]: CLASSES[(index + Number(isWrong)) % 3],
      };
    }),
  );
}

/** 100 independent rows, whose `y` is `a` for an `x` under 50. */
export const independentRows = () =>
  csv(Array.from({ length: 100 }, (_, x) => ({ x, note: `n${x % 7}`, y: x < 50 ? 'a' : 'b' })));

/** A copy of the data folder that is described in fixtures/README.md. */
export function earlierDataFolder() {
  const path = scratch();
  execFileSync('tar', ['-xzf', join(import.meta.dirname, 'fixtures/unnamed-runs.tar.gz'), '-C', path()]);
  return path('data');
}
