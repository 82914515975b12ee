import { execFileSync } from 'node:child_process';
import { existsSync, globSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Options } from 'tsup';

/** tsup's own `dts` needs the compiler API of TypeScript 6. */
async function emitDeclarations(): Promise<void> {
  const tsc = join(process.cwd(), '../../node_modules/typescript/bin/tsc');
  const flags = '--noEmit false --declaration --emitDeclarationOnly --rootDir src --outDir dist';
  execFileSync(process.execPath, [tsc, ...flags.split(' ')], { stdio: 'inherit' });

  // A project that resolves modules as Node does finds no import without its extension.
  for (const file of globSync('dist/**/*.d.ts')) {
    const whole = (path: string) =>
      existsSync(join(dirname(file), `${path}.d.ts`)) ? `${path}.js` : `${path}/index.js`;
    const relativeImport = /(?<=(?:from |import[ (])['"])\.[^'"]*/g;
    writeFileSync(file, readFileSync(file, 'utf8').replace(relativeImport, whole));
  }
}

export const library: Options = {
  entry: ['src/index.ts', 'src/internal.ts'],
  format: 'esm',
  target: 'node26',
  clean: true,
  onSuccess: emitDeclarations,
};
