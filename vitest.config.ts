import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const packages = fileURLToPath(new URL('./packages', import.meta.url));

export default defineConfig(({ mode }) => ({
  resolve: {
    alias: [
      { find: /^@chronosplit\/([a-z]+)\/([a-z]+)$/, replacement: `${packages}/$1/src/$2.ts` },
      { find: /^@chronosplit\/([a-z]+)$/, replacement: `${packages}/$1/src/index.ts` },
    ],
  },
  test: {
    include: ['install', 'spark', 'recipes'].includes(mode)
      ? [`test/${mode}/*.test.ts`]
      : ['{packages,apps}/*/test/**/*.test.ts', 'test/*.test.ts'],
    // scikit-learn's threads wait for each other by spinning, which takes minutes on a busy machine.
    env: { OMP_NUM_THREADS: '1' },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));
