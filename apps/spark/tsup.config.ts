import type { Options } from 'tsup';

// Each is one file with no dependencies, so that Spark can send it to a machine that has only Node.
export default {
  entry: { 'chronosplit-driver': 'src/driver.ts', 'chronosplit-executor': 'src/executor.ts' },
  publicDir: 'python',
  format: 'esm',
  outExtension: () => ({ js: '.mjs' }),
  splitting: false,
  target: 'node26',
  clean: true,
  external: ['@duckdb/node-bindings', 'lz4-napi', 'parquet-wasm'],
  tsconfig: '../../tsconfig.json',
} satisfies Options;
