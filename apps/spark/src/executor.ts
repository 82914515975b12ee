// Answers one request, on standard input, about the shard in the Arrow files named as arguments.
import { readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { InputError, MemoryTable } from '@chronosplit/core/internal';
import { tableFromIPC } from 'apache-arrow';
import { evaluateTasks } from './evaluate-tasks';
import { pack, type Request, unpack } from './messages';
import { splitTasks } from './split-tasks';

const { task, args } = unpack<Request>(await buffer(process.stdin));
const tables = process.argv.slice(2).map((path) => new MemoryTable(tableFromIPC(readFileSync(path))));
try {
  const result = Reflect.apply({ ...splitTasks, ...evaluateTasks }[task], undefined, [tables, ...args]);
  process.stdout.write(task === 'placeRows' ? result : pack({ result }));
} catch (error) {
  if (!(error instanceof InputError) || task === 'placeRows') throw error;
  // A position within a shard would not help anyone find the row.
  process.stdout.write(pack({ refusal: error.at({ rowId: undefined }).data }));
}
