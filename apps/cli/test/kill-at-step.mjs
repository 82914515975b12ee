// Preloaded into the CLI: sends it SIGKILL just before its KILL_AT-th change to the file system.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

let remaining = Number(process.env.KILL_AT);
const step = () => --remaining === 0 && process.kill(process.pid, 'SIGKILL');

for (const [owner, names] of [
  [fs, ['mkdirSync', 'renameSync', 'rmSync', 'unlinkSync']],
  [fs.promises, ['open', 'writeFile', 'rename']],
]) {
  for (const name of names) {
    const real = owner[name];
    owner[name] = (...given) => {
      step();
      return real(...given);
    };
  }
}
syncBuiltinESMExports();
