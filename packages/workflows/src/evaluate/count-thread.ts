import { parentPort } from 'node:worker_threads';
import { InputError } from '@chronosplit/core';
import { Engine } from '@chronosplit/io';
import { countRange } from './count-range';
import type { Reply, Request } from './counters';

const reply = (message: Reply) => parentPort?.postMessage(message);

parentPort?.on('message', ({ job, range, scratch }: Request) =>
  Engine.use((engine) => countRange(engine, job, range), scratch).then(
    (result) => reply({ result }),
    // Cloning an error keeps only its message.
    (error) => reply(error instanceof InputError ? { refusal: { ...error } } : { error }),
  ),
);
