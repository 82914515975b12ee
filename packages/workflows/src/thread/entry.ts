import { parentPort } from 'node:worker_threads';
import { InputError } from '@chronosplit/core/internal';
import { buffersIn } from './buffers';
import { createTasks } from './tasks';
import type { Reply, Request } from './worker';

const reply = (message: Reply) => parentPort?.postMessage(message, buffersIn(message));
const tasks = createTasks((progress) => reply({ progress }));

parentPort?.on('message', async ({ id, task, args }: Request) => {
  try {
    reply({ id, result: await Reflect.apply(tasks[task], undefined, args) });
  } catch (error) {
    // Cloning an error keeps only its message.
    reply(error instanceof InputError ? { id, refusal: error.data } : { id, error });
  }
});
