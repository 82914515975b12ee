import type { Options } from 'tsup';

// All but `dependencies` is bundled: resolving hundreds of modules would take longer than a small split.
export default {
  entry: ['src/main.ts'],
  format: 'esm',
  target: 'node20',
  clean: true,
  // Bundled CommonJS packages still call `require` for Node's own modules.
  banner: {
    js: "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);",
  },
} satisfies Options;
