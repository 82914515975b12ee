import { availableParallelism } from 'node:os';
import { parentPort } from 'node:worker_threads';
import { InputError } from '@chronosplit/core';
import { scoreCounts } from '@chronosplit/drift';
import { Engine } from '@chronosplit/io';
import { summarize } from '@chronosplit/metrics';
import { assignmentDigest } from '@chronosplit/snapshot';
import { type FeatureScan, measureFeatures, readFeatures } from '../drift/feature-psi';
import { countRange } from '../evaluate/count-range';
import { buffersIn } from './buffers';
import type { Reply, Request } from './side-thread';

/** A task that reads files does so with an engine of its own, inside the scratch folder that it is given. */
const reading =
  <Args extends unknown[], Result>(task: (engine: Engine, ...args: Args) => Promise<Result>) =>
  (scratch: string, ...args: Args) =>
    Engine.use((engine) => task(engine, ...args), scratch);

const tasks = {
  assignmentDigest,
  summarize,
  scoreCounts,
  countRange: reading(countRange),
  readFeatures: reading(async (engine, scan: FeatureScan) => {
    // The main thread's reading is the more urgent.
    await engine.limitThreads(Math.ceil(availableParallelism() / 2));
    return readFeatures(engine, scan);
  }),
  measureFeatures,
};
export type Tasks = typeof tasks;

const reply = (message: Reply) => parentPort?.postMessage(message, buffersIn(message));

parentPort?.on('message', async ({ id, task, args }: Request) => {
  try {
    reply({ id, result: await Reflect.apply(tasks[task], undefined, args) });
  } catch (error) {
    // Cloning an error keeps only its message.
    reply(error instanceof InputError ? { id, refusal: { ...error } } : { id, error });
  }
});
