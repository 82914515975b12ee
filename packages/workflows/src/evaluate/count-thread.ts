import { parentPort } from 'node:worker_threads';
import { InputError } from '@chronosplit/core';
import { Engine } from '@chronosplit/io';
import { summarize } from '@chronosplit/metrics';
import { countRange } from './count-range';
import type { Reply, Request } from './counters';

const reply = (message: Reply) => parentPort?.postMessage(message);

async function answer(request: Request) {
  if ('counts' in request) return summarize(request.counts, request.options);
  return Engine.use((engine) => countRange(engine, request.job, request.range), request.scratch);
}

parentPort?.on('message', (request: Request) =>
  answer(request).then(
    (result) => reply({ result }),
    // Cloning an error keeps only its message.
    (error) => reply(error instanceof InputError ? { refusal: { ...error } } : { error }),
  ),
);
