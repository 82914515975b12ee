// Preloaded into the CLI: appends a line to the file DISK_LOG for each flush that ends, rename and deletion.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const log = (...words) => fs.appendFileSync(process.env.DISK_LOG, `${words.join(' ')}\n`);

const { renameSync, rmSync } = fs;
const { open } = fs.promises;
fs.renameSync = (from, to) => {
  log('rename', from, to);
  renameSync(from, to);
};
fs.rmSync = (path, options) => {
  log('remove', path);
  rmSync(path, options);
};
fs.promises.open = async (path, ...rest) => {
  const handle = await open(path, ...rest);
  const sync = handle.sync.bind(handle);
  return Object.assign(handle, { sync: () => sync().then(() => log('flush', path)) });
};
syncBuiltinESMExports();
