import { deserialize, serialize } from 'node:v8';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { InputErrorData } from '@chronosplit/core/internal';
import type { evaluateTasks } from './evaluate-tasks';
import type { splitTasks } from './split-tasks';

/** What an executor can be asked. Each task takes its shard's tables first. */
export type Tasks = typeof splitTasks & typeof evaluateTasks;
export type Arguments<Task extends keyof Tasks> =
  Parameters<Tasks[Task]> extends [unknown, ...infer Rest] ? Rest : never;

export interface Request {
  task: keyof Tasks;
  args: unknown[];
}

/** An InputError travels as a result: Spark would retry a failed task, and bury its message in a stack trace. */
export type Answer = { result: unknown } | { refusal: InputErrorData };

/** Spark carries these as bytes. Counts are mostly zeros, so they shrink a lot. */
export const pack = (message: Request | Answer) => gzipSync(serialize(message), { level: 1 });
export const unpack = <Message extends Request | Answer>(bytes: Uint8Array): Message =>
  deserialize(gunzipSync(bytes));
