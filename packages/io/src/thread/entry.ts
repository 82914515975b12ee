import { parentPort } from 'node:worker_threads';
import { createTasks, type Reply, type Request } from './tasks';

const reply = (message: Reply) => parentPort?.postMessage(message);
const tasks = createTasks((progress) => reply({ progress }));

let previous = Promise.resolve();
parentPort?.on('message', ({ task, args }: Request) => {
  previous = previous
    .then(() => Reflect.apply(tasks[task], undefined, args))
    .then(
      (result) => reply({ result }),
      (error) => reply({ error }),
    );
});
