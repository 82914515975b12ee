import type { Options } from 'tsup';

// All but `dependencies` is bundled: resolving hundreds of modules would take longer than a small split.
const command = {
  entry: {
    main: 'src/main.ts',
    bridge: 'src/bridge/main.ts',
    'worker-thread': '../../packages/workflows/src/thread/entry.ts',
    'server-job': '../server/src/jobs/child.ts',
    'server-watchdog': '../server/src/jobs/watchdog.ts',
  },
  format: 'esm',
  target: 'node26',
  clean: ['!web/**'],
  // Built from the packages' source, which leaves out all that a thread does not use.
  tsconfig: '../../tsconfig.json',
  minifySyntax: true,
  // Bundled CommonJS packages still call `require` for Node's own modules.
  banner: {
    js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);",
  },
} satisfies Options;

const serverPage = {
  entry: { page: '../server/src/web/page.tsx' },
  publicDir: '../server/src/web/static',
  outDir: 'dist/web',
  platform: 'browser',
  format: 'esm',
  target: 'es2022',
  tsconfig: '../../tsconfig.json',
  minify: true,
} satisfies Options;

export default [command, serverPage];
